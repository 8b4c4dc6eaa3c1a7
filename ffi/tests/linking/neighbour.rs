//! Another Rust static library, with all of `std`: it allocates, and catches a panic.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_sum(count: u32) -> u32 {
    std::panic::set_hook(Box::new(|_| {}));
    let numbers: Vec<u32> = (1..=count).collect();
    std::panic::catch_unwind(|| numbers[count as usize]).unwrap_or(numbers.iter().sum())
}
