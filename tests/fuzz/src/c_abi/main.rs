//! Any sequence of calls to the C interface, with any arguments that its contract allows. None may panic, hang or touch
//! memory that it was not given, a refusal changes nothing, and units never share a tile.
//!
//! Each four bytes of an input choose a function and seed its arguments. Now and then the run names the functions that
//! are refused most often, to show how deep it gets.

#![no_main]

mod arguments;
mod callbacks;
mod host;
mod objects;

use std::collections::HashSet;
use std::mem;
use std::sync::{LazyLock, Mutex};

use giveway_ffi::*;

use self::host::Host;

macro_rules! plain {
    ($host:ident, $function:ident, $($argument:ident,)*) => {{
        $(let $argument = $host.any();)*
        unsafe { std::hint::black_box($function($($argument),*)) };
        true
    }};
}

macro_rules! checked {
    ($host:ident, $function:ident, $($argument:ident,)*) => {{
        $(let $argument = $host.any();)*
        let before = state($host);
        let status = unsafe { $function($($argument),*) };
        assert!(status >= 0 || state($host) == before, "{} refuses, but changes something", stringify!($function));
        status >= 0
    }};
}

/// Makes a call, and says whether it was accepted.
type Call = fn(&mut Host) -> bool;

#[allow(unused_unsafe, unused_variables)]
const CALLS: &[(&str, Call)] = include!(concat!(env!("OUT_DIR"), "/calls.rs"));

/// It takes many of these to get traffic going.
static FAVOURITES: LazyLock<[usize; 6]> = LazyLock::new(|| {
    ["gw_crowd_step", "gw_crowd_step", "gw_crowd_step", "gw_crowd_add", "gw_crowd_order", "gw_grid_set_wall"]
        .map(|name| CALLS.iter().position(|call| call.0 == name).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut host, mut checked) = (Host::new(), (0, 0));
    for &chunk in bytes.as_chunks().0 {
        host.seed(u32::from_le_bytes(chunk));
        let choice = usize::from(chunk[0]);
        let place = if choice < CALLS.len() { choice } else { FAVOURITES[choice % FAVOURITES.len()] };
        tally(place, CALLS[place].1(&mut host));
        if mem::replace(&mut checked, state(&host)) != checked {
            check_units(host.latest());
        }
    }
});

fn tally(place: usize, is_accepted: bool) {
    static TALLY: Mutex<(u64, [[u64; 2]; CALLS.len()])> = Mutex::new((0, [[0; 2]; CALLS.len()]));
    let (total, counts) = &mut *TALLY.lock().unwrap();
    *total += 1;
    counts[place] = [counts[place][0] + u64::from(is_accepted), counts[place][1] + 1];
    if total.is_power_of_two() && *total >= 1 << 17 {
        let percent = |[accepted, calls]: [u64; 2]| 100 * accepted / calls.max(1);
        let mut shares: Vec<_> = counts.iter().zip(CALLS).map(|(&count, call)| (percent(count), call.0)).collect();
        shares.sort();
        let accepted = counts.iter().map(|count| count[0]).sum();
        eprintln!("{}% of {total} calls were accepted, and fewest of {:?}", percent([accepted, *total]), &shares[..16]);
    }
}

/// With no budget, iterative deepening may rightly run for years. So the search is first tried in a slice, and the
/// whole one must then agree with it.
unsafe fn gw_solver_solve(solver: *mut gw_solver, search: *const gw_search) -> gw_status {
    let sliced = match unsafe { gw_solver_begin(solver, search) } {
        GW_OK => unsafe { gw_solver_resume(solver, search, 2000) },
        refusal => refusal,
    };
    assert!(sliced == GW_IN_PROGRESS || sliced == unsafe { giveway_ffi::gw_solver_solve(solver, search) });
    sliced
}

fn state(host: &Host) -> (u64, u64) {
    unsafe { (gw_crowd_hash(host.latest()), gw_grid_version(host.latest())) }
}

fn check_units(crowd: *const gw_crowd) {
    let body = |unit: &gw_unit_info| giveway::Rect::square(unit.tile.into(), unit.walker.size.into()).tiles();
    let mut taken = HashSet::new();
    assert!(objects::units(crowd).iter().flat_map(body).all(|tile| taken.insert(tile)), "two units share a tile");
}
