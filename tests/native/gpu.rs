//! `bench --gpu`, on whatever adapter there is. `cargo xtask test` installs a software adapter.

use tilesaver_lab::gpu::Gpu;

use crate::cli::{assert_refused, command, json_of, run, words};

#[test]
fn signatures_equal_those_of_the_unpruned_search() {
    let ending = "--games 1 --board 1d2c3b4a59687001";
    for batch in [
        "--depth 1 --games 9",
        "--depth 2 --games 2",
        &format!("--depth 4 {ending}"),
        &format!("--depth 5 {ending}"),
    ] {
        let [gpu, cpu] = ["--gpu", "--unpruned"]
            .map(|way| json_of(&words(&format!("bench --seed gpu {batch} {way}"))));
        assert_eq!(
            (&gpu["signature"], &gpu["mean_score"]),
            (&cpu["signature"], &cpu["mean_score"]),
            "{batch}"
        );
        assert!(
            gpu["adapter"].as_str().is_some_and(|name| !name.is_empty())
                && cpu["adapter"].is_null()
        );
    }
    let text = String::from_utf8(run(&words(&format!("bench --gpu {ending}"))).stdout).unwrap();
    assert_eq!(text.contains("software"), Gpu::open().unwrap().is_software, "{text}");
}

#[test]
fn what_the_gpu_cannot_do_is_an_error_and_never_the_cpu() {
    for (flags, cause) in [
        ("--game threes", "not threes"),
        ("--player learned", "not the learned"),
        ("--depth auto", "not depth auto"),
        ("--depth 6", "depths 1-5"),
    ] {
        assert_refused(&words(&format!("bench --gpu {flags}")), cause);
    }
    // The build has no OpenGL backend, so asking for that one is like having no driver.
    let output = command().args(["bench", "--gpu"]).env("WGPU_BACKEND", "gl").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("no GPU adapter"));
}
