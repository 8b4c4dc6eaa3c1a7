//! Cortex-M. Under `qemu -icount` time passes by the instruction, so SysTick counts instructions.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{ExceptionFrame, STACK_PAINT_VALUE, exception};

/// SysTick counts down through 24 bits.
const PERIOD: u32 = 1 << 24;

static WRAPS: AtomicU32 = AtomicU32::new(0);

#[exception]
fn SysTick() {
    WRAPS.store(WRAPS.load(Relaxed).wrapping_add(1), Relaxed);
}

#[exception]
unsafe fn HardFault(_: &ExceptionFrame) -> ! {
    super::exit(102)
}

/// SysTick's ticks since the first call, which starts it. It wraps.
pub fn clock() -> u32 {
    if let Some(cortex_m::Peripherals { SYST: mut timer, .. }) = cortex_m::Peripherals::take() {
        timer.set_clock_source(SystClkSource::Core);
        timer.set_reload(PERIOD - 1);
        timer.clear_current();
        timer.enable_interrupt();
        timer.enable_counter();
    }
    loop {
        let (wraps, remaining) = (WRAPS.load(Relaxed), SYST::get_current());
        if remaining != 0 && wraps == WRAPS.load(Relaxed) {
            return wraps.wrapping_mul(PERIOD).wrapping_sub(remaining);
        }
    }
}

/// The instructions in a span of the [`clock`], whose rate is found by timing a loop of known length.
pub fn instructions(span: u32) -> u32 {
    const LAPS: u32 = 500_000;
    let start = clock();
    // SAFETY: it changes only its own register and the flags.
    unsafe { core::arch::asm!("1: subs {0}, #1", "bne 1b", inout(reg) LAPS => _, options(nostack)) };
    let ticks = clock().wrapping_sub(start);
    (u64::from(span) * u64::from(2 * LAPS)).checked_div(ticks.into()).map_or(u32::MAX, |count| count as u32)
}

/// The most bytes of stack used so far: all but what still has the paint that cortex-m-rt put on at reset.
pub fn deepest_stack() -> Option<usize> {
    unsafe extern "C" {
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let (mut word, top) = (&raw const _stack_end, &raw const _stack_start);
    // SAFETY: the linker script makes all between the two symbols aligned RAM.
    while word < top && unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    Some(top.addr() - word.addr())
}
