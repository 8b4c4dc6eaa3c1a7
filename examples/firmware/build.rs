//! Gives the linker its scripts.

use std::env::{VarError, var};

fn main() -> Result<(), VarError> {
    println!("cargo::rerun-if-changed=memory");
    if var("CARGO_CFG_TARGET_OS")? == "none" {
        let architecture = var("CARGO_CFG_TARGET_ARCH")?;
        println!("cargo::rustc-link-search={}/memory/{architecture}", var("CARGO_MANIFEST_DIR")?);
        if architecture == "riscv32" {
            println!("cargo::rustc-link-arg=-Tmemory.x");
        }
        println!("cargo::rustc-link-arg=-Tlink.x");
        if cfg!(feature = "log") {
            println!("cargo::rustc-link-arg=-Tdefmt.x");
        }
    }
    Ok(())
}
