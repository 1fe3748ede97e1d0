//! What keeps a clean release build short. docs/development.md says how to measure one.

use std::process::Command;

/// Each takes ten seconds or more to optimise fully.
const HEAVY: [&str; 7] = [
    "arrow-array",
    "arrow-cmp",
    "arrow-ipc",
    "arrow-select",
    "clap_builder",
    "minijinja",
    "parquet",
];

/// Each crate of the default build, as a line with its name, version and features.
fn default_build() -> String {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--frozen", "--edges=normal,build", "--prefix=none", "--format={p} {f}"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn find<'a>(build: &'a str, name: &str) -> Option<&'a str> {
    build.lines().find(|line| line.split(' ').next() == Some(name))
}

#[test]
fn heavy_dependencies_have_an_opt_level_of_their_own() {
    let (_, rest) = include_str!("../Cargo.toml").split_once("[profile.release.package]").unwrap();
    let entries: Vec<_> = rest.lines().take_while(|line| !line.starts_with('[')).collect();
    for name in HEAVY {
        let key = format!("{name}.opt-level");
        assert!(entries.iter().any(|entry| entry.starts_with(&key)), "no {key}");
    }
}

#[test]
fn the_default_build_leaves_out_heavy_code_that_is_never_called() {
    let build = default_build();
    for name in ["arrow", "arrow-arith", "arrow-cast", "arrow-ord", "arrow-string"] {
        assert_eq!(find(&build, name), None);
    }
    let zstd = find(&build, "zstd-sys").unwrap();
    assert!(!zstd.contains("legacy") && !zstd.contains("zdict_builder"), "{zstd}");
}
