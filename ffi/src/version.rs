//! Checking the library against the header.

use crate::status::{GW_ERROR_VERSION, GW_OK, gw_status};

/// The header's major version.
pub const GW_VERSION_MAJOR: u32 = 0;
/// The header's minor version. Structs may change with it.
pub const GW_VERSION_MINOR: u32 = 1;
/// The header's patch version.
pub const GW_VERSION_PATCH: u32 = 0;
/// All three in one number.
pub const GW_VERSION: u32 = GW_VERSION_MAJOR * 1_000_000 + GW_VERSION_MINOR * 1000 + GW_VERSION_PATCH;

/// The `GW_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn gw_version() -> u32 {
    GW_VERSION
}

/// Call `gw_check_version(GW_VERSION)` once. It refuses a library of another major or minor version.
#[unsafe(no_mangle)]
pub extern "C" fn gw_check_version(header_version: u32) -> gw_status {
    if header_version / 1000 == GW_VERSION / 1000 { GW_OK } else { GW_ERROR_VERSION }
}
