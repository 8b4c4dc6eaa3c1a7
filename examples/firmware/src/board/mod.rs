//! All that differs between targets. Each has a `clock`, the `instructions` in a span of it, and its `deepest_stack`.

#[cfg_attr(all(target_os = "none", target_arch = "arm"), path = "arm.rs")]
#[cfg_attr(all(target_os = "none", target_arch = "riscv32"), path = "riscv32.rs")]
#[cfg_attr(not(target_os = "none"), path = "hosted.rs")]
mod target;

#[cfg(not(target_os = "none"))]
pub use std::process::exit;

#[cfg(all(target_os = "none", feature = "probe"))]
use defmt_rtt as _;
#[cfg(all(target_os = "none", feature = "qemu"))]
use defmt_semihosting as _;
#[cfg(target_os = "none")]
pub use semihosting::process::exit;
pub use target::{clock, deepest_stack, instructions};

#[cfg(all(feature = "qemu", feature = "probe"))]
compile_error!("`probe` replaces the default feature `qemu`: add --no-default-features");

#[cfg(all(target_os = "none", feature = "panic-handler"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(101)
}

/// Calls a function that does not exist, so that the firmware links only if nothing leads here.
#[cfg(all(target_os = "none", not(feature = "panic-handler")))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
