//! Any sequence of calls to the C interface, with any arguments that its contract allows. None may panic, hang or touch
//! memory that it was not given, a refusal changes nothing, and units never share a tile.

#![no_main]

mod arguments;
mod callbacks;
mod host;

use std::collections::HashSet;

use giveway_ffi::*;

use self::host::Host;

macro_rules! plain {
    ($host:ident, $function:ident, $($argument:ident,)*) => {{
        $(let $argument = $host.any();)*
        unsafe { std::hint::black_box($function($($argument),*)) };
    }};
}

macro_rules! checked {
    ($host:ident, $function:ident, $($argument:ident,)*) => {{
        $(let $argument = $host.any();)*
        let before = state($host);
        let status = unsafe { $function($($argument),*) };
        assert!(status >= 0 || state($host) == before, "{} refuses, but changes something", stringify!($function));
    }};
}

#[allow(unused_unsafe, unused_variables)]
const CALLS: &[(&str, fn(&mut Host))] = include!(concat!(env!("OUT_DIR"), "/calls.rs"));

/// It takes many of these to get traffic going.
const FAVOURITES: [&str; 6] =
    ["gw_crowd_step", "gw_crowd_step", "gw_crowd_step", "gw_crowd_add", "gw_crowd_order", "gw_grid_set_wall"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut host = Host::new(bytes);
    while host.has_bytes() {
        let choice = usize::from(host.byte());
        let favourite = || CALLS.iter().find(|(name, _)| *name == FAVOURITES[choice % FAVOURITES.len()]);
        let (name, call) = CALLS.get(choice).or_else(favourite).unwrap();
        call(&mut host);
        if name.starts_with("gw_crowd") {
            check_units(host.latest());
        }
    }
});

fn state(host: &Host) -> (u64, u64) {
    unsafe { (gw_crowd_hash(host.latest()), gw_grid_version(host.latest())) }
}

fn check_units(crowd: *const gw_crowd) {
    let (mut units, mut count) = (Vec::with_capacity(unsafe { gw_crowd_count(crowd) }), 0);
    if !crowd.is_null() {
        assert_eq!(unsafe { gw_crowd_units(crowd, units.as_mut_ptr(), units.capacity(), &mut count) }, GW_OK);
        unsafe { units.set_len(count) };
    }
    let body = |unit: &gw_unit_info| giveway::Rect::square(unit.tile.into(), unit.walker.size.into()).tiles();
    let mut taken = HashSet::new();
    assert!(units.iter().flat_map(body).all(|tile| taken.insert(tile)), "two units share a tile");
}
