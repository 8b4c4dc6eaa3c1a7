//! Callbacks whose answers are noise, seeded by their `user` pointer. Some try to edit the map under the search.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

use giveway_ffi::*;

thread_local!(static GRID: Cell<*mut gw_grid> = const { Cell::new(ptr::null_mut()) });

pub fn meddle_with(grid: *mut gw_grid) {
    GRID.set(grid);
}

fn noise(user: *mut c_void, key: u64) -> u64 {
    let noise = (key + 1).wrapping_add((user.addr() as u64) << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    if user.addr() % 8 == 7 {
        unsafe { gw_grid_set_wall(GRID.get(), gw_tile { x: noise as u16 % 4, y: 0 }, noise & 4 == 0) };
    }
    noise
}

fn of_tile(user: *mut c_void, tile: gw_tile) -> u64 {
    noise(user, u64::from(tile.x) << 16 | u64::from(tile.y))
}

fn of_node(user: *mut c_void, node: gw_node) -> u64 {
    noise(user, node >> 1)
}

/// Mostly small, and now and then the largest of any type.
fn amount(noise: u64) -> u64 {
    if noise.is_multiple_of(61) { u64::MAX } else { noise % 9 }
}

pub fn float(noise: u64) -> f64 {
    [f64::NAN, f64::INFINITY, -1.0, f64::MAX, 1e-300]
        .get(250usize.wrapping_sub(noise as usize % 251))
        .copied()
        .unwrap_or((noise % 9) as f64)
}

pub extern "C" fn most_tiles(user: *mut c_void, tile: gw_tile) -> bool {
    !of_tile(user, tile).is_multiple_of(8)
}

pub extern "C" fn few_tiles(user: *mut c_void, tile: gw_tile) -> bool {
    of_tile(user, tile) % 23 == 1
}

pub extern "C" fn extra_cost(user: *mut c_void, tile: gw_tile) -> u16 {
    amount(of_tile(user, tile)) as u16
}

pub extern "C" fn tile_cost(user: *mut c_void, _: gw_tile, to: gw_tile, _: u32) -> u32 {
    amount(of_tile(user, to)) as u32
}

pub extern "C" fn tile_estimate(user: *mut c_void, tile: gw_tile) -> u64 {
    amount(of_tile(user, tile))
}

pub extern "C" fn successors(user: *mut c_void, node: gw_node, steps: *mut gw_steps) {
    for branch in 0..of_node(user, node) % 4 {
        let noise = noise(user, (node >> 2) + branch);
        unsafe { gw_steps_add(steps, if noise.is_multiple_of(61) { u64::MAX } else { noise % 50 }, float(noise >> 8)) };
    }
}

pub extern "C" fn most_nodes(user: *mut c_void, node: gw_node) -> bool {
    !of_node(user, node).is_multiple_of(8)
}

pub extern "C" fn few_nodes(user: *mut c_void, node: gw_node) -> bool {
    of_node(user, node) % 23 == 1
}

pub extern "C" fn node_cost(user: *mut c_void, _: gw_node, to: gw_node, _: f64) -> f64 {
    float(of_node(user, to))
}

pub extern "C" fn node_estimate(user: *mut c_void, node: gw_node) -> f64 {
    float(of_node(user, node))
}
