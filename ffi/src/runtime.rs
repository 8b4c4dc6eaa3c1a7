//! What a finished library needs from Rust's runtime. No input is meant to reach a panic handler.

#[cfg(not(any(feature = "standalone", target_os = "none", target_os = "unknown")))]
extern crate std;

#[cfg(any(feature = "standalone", target_os = "none", target_os = "unknown"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    #[cfg(target_arch = "wasm32")]
    core::arch::wasm32::unreachable();

    #[cfg(all(target_os = "none", not(target_arch = "wasm32")))]
    loop {
        core::hint::spin_loop();
    }

    #[cfg(not(any(target_os = "none", target_arch = "wasm32")))]
    {
        unsafe extern "C" {
            safe fn abort() -> !;
        }
        abort()
    }
}
