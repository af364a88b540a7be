//! Writing a file whole or not at all. tests/hosts/install.test.js adds kills and a full disk.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use tilesaver_os::{create_file, draft_of, replace_file};

#[test]
fn links_and_permissions_are_kept_and_an_old_draft_goes() {
    let folder = tempfile::tempdir().unwrap();
    let [outer, inner, real] = ["outer", "sub/inner", "real"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("sub")).unwrap();
    symlink("sub/inner", &outer).and_then(|()| symlink("../real", &inner)).unwrap();
    replace_file(&outer, b"through dangling links").unwrap();
    assert_eq!(fs::read(&real).unwrap(), b"through dangling links");

    fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
    fs::write(draft_of(&outer), "left by a kill").unwrap();
    replace_file(&outer, b"new").unwrap();
    assert!(outer.is_symlink() && inner.is_symlink() && fs::read(&real).unwrap() == b"new");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_failed_write_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [circle, taken] = ["circle", "taken"].map(|name| folder.path().join(name));
    symlink("circle", &circle).unwrap();
    assert!(replace_file(&circle, b"bytes").is_err() && circle.is_symlink());
    create_file(&taken, b"first").unwrap();
    assert!(create_file(&taken, b"second").is_err());
    assert_eq!(fs::read(&taken).unwrap(), b"first");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(feature = "screen")]
#[test]
fn standard_output_is_written_in_place() {
    let output = crate::screen::User::new().run("screen --snapshot /dev/stdout --size 8x8");
    assert!(output.stdout.starts_with(b"\x89PNG"), "{output:?}");
}
