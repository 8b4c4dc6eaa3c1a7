//! Firmware that calls the library with arguments of which the compiler knows nothing. It is linked, never run.
//!
//! Its panic handler needs a symbol that does not exist, so it links only if no call can reach a panic. It has no
//! allocator either. `.ci/no-panic` builds it; on a desktop it is an empty program that keeps the calls compiling.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod crowd;
mod graph;
mod grid;
mod queries;
mod search;

use core::hint::black_box;

/// Memory that the caller owns.
type Block = &'static mut [u64];

/// Any value of the type at all.
fn any<T>() -> T {
    black_box(None::<fn() -> T>).map_or_else(|| halt(), |make| make())
}

fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// Keeps each call, and its result, from being optimised away.
macro_rules! keep {
    ($($call:expr),+ $(,)?) => {
        { $(let _ = core::hint::black_box($call);)+ }
    };
}
use keep;

/// Keeps every step of an iterator.
fn drain(items: impl Iterator) {
    items.for_each(|item| drop(black_box(item)));
}

fn everything() {
    search::calls();
    graph::calls();
    grid::calls();
    queries::calls();
    crowd::calls();
    if cfg!(feature = "planted") {
        keep!(any::<&[u8]>()[any::<usize>()]);
    }
}

#[cfg(not(target_os = "none"))]
fn main() {
    black_box(everything as fn());
}

#[cfg(target_os = "none")]
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    everything();
    halt()
}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
