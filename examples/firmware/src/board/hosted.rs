//! Under an operating system, nothing is measured.

/// Stands still.
pub fn clock() -> u32 {
    0
}

/// The instructions in a span of the [`clock`].
pub fn instructions(span: u32) -> u32 {
    span
}

/// Not known.
pub fn deepest_stack() -> Option<usize> {
    None
}
