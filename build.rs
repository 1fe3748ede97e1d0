//! Sets `cfg(unoptimized)` at opt-level 0, which is what a dependent's debug build gets.
//!
//! There every inlined copy of a function keeps stack slots of its own, and the kernel would take
//! several megabytes. So its larger steps are inlined only in other builds.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}
