//! RISC-V, which counts its own instructions.

/// The instructions run so far. It wraps.
pub fn clock() -> u32 {
    riscv::register::minstret::read() as u32
}

/// The instructions in a span of the [`clock`].
pub fn instructions(span: u32) -> u32 {
    span
}

/// Not known, since riscv-rt does not paint the stack.
pub fn deepest_stack() -> Option<usize> {
    None
}
