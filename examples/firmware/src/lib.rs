//! What the robots in `src/bin` share: a board to run on, a log, and measurements.
//!
//! A robot is a function that returns `Result<(), Fault>`, handed to [`firmware!`]. It runs unchanged on Cortex-M, on
//! RISC-V and under an operating system, and logs the same lines on each, apart from those that begin with `measured`.

#![cfg_attr(target_os = "none", no_std)]

pub mod board;
mod fault;
mod measure;

pub use fault::{Fault, ensure};
pub use measure::{Hash, Meter};

/// Logs a line: through defmt on a chip, and to standard output elsewhere. Without the feature `log` it costs nothing.
#[macro_export]
macro_rules! log {
    ($format:literal $(, $value:expr)* $(,)?) => {{
        #[cfg(all(feature = "log", target_os = "none"))]
        defmt::info!($format $(, $value)*);
        #[cfg(all(feature = "log", not(target_os = "none")))]
        println!($format $(, $value)*);
        #[cfg(not(feature = "log"))]
        let _ = || { $(let _ = &$value;)* };
    }};
}

/// Logs a figure that depends on the target. `.ci/firmware` holds it to the budget of that name.
#[macro_export]
macro_rules! measured {
    ($name:literal, $value:expr) => {
        $crate::log!("measured {} {}", $name, $value)
    };
}

/// Makes a robot's function the whole program.
#[macro_export]
macro_rules! firmware {
    ($robot:path) => {
        #[cfg_attr(all(target_os = "none", target_arch = "arm"), cortex_m_rt::entry)]
        #[cfg_attr(all(target_os = "none", target_arch = "riscv32"), riscv_rt::entry)]
        fn main() -> ! {
            $crate::run($robot)
        }
    };
}

/// Runs a robot, and exits with 0 if it did its job.
pub fn run(robot: impl FnOnce() -> Result<(), Fault>) -> ! {
    if cfg!(feature = "planted") {
        use core::hint::black_box;
        black_box([1.5f32; 2][black_box(0)] * black_box(3.0));
    }
    finish(robot())
}

/// Out of line, so that the logger's buffers are not on the stack while the robot runs.
#[inline(never)]
fn finish(outcome: Result<(), Fault>) -> ! {
    match outcome {
        Ok(()) => log!("passed"),
        Err(fault) => log!("failed: {:?}", fault),
    }
    if let Some(bytes) = board::deepest_stack() {
        measured!("stack", bytes);
    }
    board::exit(outcome.is_err().into())
}
