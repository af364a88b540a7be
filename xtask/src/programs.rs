//! The archives of the native program in dist/programs, one for each system and processor.
//!
//! A build for one target replaces the bare program of the last, but not its archive. So the
//! archives are the record of all that has been built, here or on other machines.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use flate2::read::GzDecoder;
use object::{Architecture, BinaryFormat, Object, ObjectSection};
use xshell::Shell;

use crate::archive::{self, Entry};

pub const FOLDER: &str = "dist/programs";
/// The systems, as the archives' names spell them.
pub const SYSTEMS: [&str; 3] = ["windows", "macos", "linux"];

/// An archive that is named `tilesaver-SYSTEM-PROCESSOR`, and ends in `.zip` or `.tar.gz`. The
/// `.scr` file beside a zip counts as one too.
pub struct Archive {
    pub path: PathBuf,
    pub processor: String,
}

/// Packs each bare program of [`FOLDER`] into its archive.
pub fn pack_all(sh: &Shell) -> Result<()> {
    for name in ["tilesaver", "tilesaver.exe"] {
        let program = Path::new(FOLDER).join(name);
        if program.exists() {
            pack(sh, &program).with_context(|| {
                format!("could not pack {}; build it again, or remove it", program.display())
            })?;
        }
    }
    Ok(())
}

/// Packs a program with its licences, into an archive beside it.
/// Its system and processor are read from its own header.
fn pack(sh: &Shell, program: &Path) -> Result<()> {
    let bytes = sh.read_binary_file(program)?;
    let header = object::File::parse(&*bytes).context("it is not a program")?;
    let system = match header.format() {
        BinaryFormat::Pe => "windows",
        BinaryFormat::MachO => "macos",
        BinaryFormat::Elf => "linux",
        other => bail!("its format is {other:?}"),
    };
    let processor = match header.architecture() {
        Architecture::Aarch64 => "arm64".into(),
        other => format!("{other:?}").to_lowercase(),
    };
    let licences = [sh.read_file("LICENSE")?, sh.read_file("www/font/OFL.txt")?].join("\n\n");
    let licences = Entry::new("tilesaver-licences.txt", licences);
    let write = |ending, bytes| {
        let name = format!("tilesaver-{system}-{processor}.{ending}");
        Ok(sh.write_file(program.with_file_name(name), bytes)?)
    };
    if system == "windows" {
        // The zip would be twice as large with the `.scr` file in it, and `install` needs none.
        write("scr", tilesaver_scr::without_console(bytes.clone()).context("it is damaged")?)?;
        write("zip", archive::zip(&[Entry::new("tilesaver.exe", bytes), licences])?)
    } else {
        let entries = [Entry::new("tilesaver", bytes), licences];
        write("tar.gz", archive::tar_gz(&entries, |entry| entry.name == "tilesaver")?)
    }
}

/// The archives for one of [`SYSTEMS`], with the commonest processor first.
pub fn archives_for(system: &str) -> Result<Vec<Archive>> {
    let start = format!("tilesaver-{system}-");
    let mut archives = Vec::new();
    for path in glob::glob(&format!("{FOLDER}/{start}*"))? {
        let path = path?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some((processor, "zip" | "tar.gz" | "scr")) = name[start.len()..].split_once('.') {
            archives.push(Archive { processor: processor.into(), path: path.clone() });
        }
    }
    let commonest = if system == "macos" { "arm64" } else { "x86_64" };
    archives.sort_by_key(|Archive { path, processor }| {
        (processor != commonest, path.extension().is_some_and(|ending| ending == "scr"))
    });
    Ok(archives)
}

/// The oldest glibc on which the program in a Linux archive starts, such as `2.35`. That is the
/// newest symbol version that it names, and depends on the system that built it. A static program
/// names none.
pub fn glibc_needed(archive: &Path) -> Result<Option<String>> {
    let mut tar = tar::Archive::new(GzDecoder::new(File::open(archive)?));
    let mut bytes = Vec::new();
    tar.entries()?.next().context("it is empty")??.read_to_end(&mut bytes)?;
    let program = object::File::parse(&*bytes)?;
    let Some(names) = program.section_by_name(".dynstr") else { return Ok(None) };
    Ok(newest_glibc(&String::from_utf8_lossy(names.data()?)).map(String::from))
}

/// The newest version of glibc in an ELF string table.
fn newest_glibc(names: &str) -> Option<&str> {
    let numbers =
        |version: &str| version.split('.').map(str::parse).collect::<Result<Vec<u32>, _>>();
    let versions = names.split('\0').filter_map(|name| name.strip_prefix("GLIBC_"));
    Some(versions.filter_map(|version| Some((numbers(version).ok()?, version))).max()?.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The program is the system's own `true`, which is small and needs glibc.
    #[cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
    #[test]
    fn an_archive_unpacks_to_a_program_that_runs() -> Result<()> {
        let (sh, folder) = (Shell::new()?, tempfile::tempdir()?);
        sh.change_dir(crate::shell::root());
        let program = folder.path().join("built");
        sh.write_file(&program, sh.read_binary_file(which::which("true")?)?)?;
        pack(&sh, &program)?;
        sh.change_dir(folder.path());
        let archive = folder.path().join("tilesaver-linux-x86_64.tar.gz");
        xshell::cmd!(sh, "tar -xf {archive}").run()?;
        xshell::cmd!(sh, "bash -c 'exec -a true ./tilesaver'").run()?;
        assert!(glibc_needed(&archive)?.is_some_and(|version| version.starts_with("2.")));
        Ok(())
    }

    #[test]
    fn versions_of_glibc_are_compared_as_numbers() {
        let names = "\0libc.so.6\0GLIBC_2.9\0GLIBC_2.35\0GLIBC_2.2.5\0GLIBC_PRIVATE\0GCC_4.2.0\0";
        assert_eq!(newest_glibc(names), Some("2.35"));
        assert_eq!(newest_glibc("\0libc.so\0"), None);
    }
}
