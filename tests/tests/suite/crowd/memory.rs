//! Default memory follows need.

use giveway::{CrowdConfig, GridConfig};

fn bytes(side: u16, units: u32) -> usize {
    CrowdConfig::new(GridConfig::new(side, side), units).words() * size_of::<u64>()
}

#[test]
fn a_hundred_units_on_a_small_map_take_two_megabytes_at_most() {
    assert!(bytes(32, 100) <= 2_000_000, "{} bytes", bytes(32, 100));
}

#[test]
fn a_thousand_on_a_large_one_take_eight() {
    assert!(bytes(512, 1000) <= 8_000_000, "{} bytes", bytes(512, 1000));
}
