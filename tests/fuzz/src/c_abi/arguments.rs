//! A value of each type that the header's functions take. Most are valid, so that calls get past the checks.

use std::ffi::c_void;
use std::mem::{self, MaybeUninit};
use std::ptr;

use giveway_ffi::*;

use crate::callbacks::*;
use crate::host::{Any, Host};
use crate::objects;

macro_rules! values {
    ($host:ident: $($type:ty => $value:expr,)*) => {$(
        impl Any for $type {
            #[allow(unused_variables)]
            fn any($host: &mut Host) -> Self {
                $value
            }
        }
    )*};
}

/// Pointers to arrays of at most so many made-up values.
macro_rules! inputs {
    ($($most:literal: $($type:ty),*;)*) => {
        values!(host: $($(*const $type => host.array($most, Host::any::<$type>).cast_const(),)*)*);
    };
}

macro_rules! outputs {
    ($($type:ty),*) => {
        values!(host: $(*mut $type => host.array(12, |_| MaybeUninit::<$type>::uninit()).cast(),)*);
    };
}

macro_rules! requests {
    ($($type:ty),*) => {
        values!(host: $(*const $type => host.request(),)*);
    };
}

inputs! {
    1: gw_crowd_def, gw_extra_cost, gw_field_def, gw_finder_def, gw_graph_def, gw_grid_def, gw_maze_def, gw_order;
    1: gw_path, gw_query, gw_regions_def, gw_solver_def, gw_unit_def, gw_unit_info;
    4: gw_tile;
    2: gw_unit;
    6: gw_edge;
}

requests!(gw_delegate, gw_flood, gw_search, gw_trip);

outputs!(u32, u64, usize, gw_crowd_def, gw_edge, gw_grid_def, gw_leg, gw_node_cost, gw_path, gw_progress);
outputs!(gw_tile, gw_tile_cost, gw_unit, gw_unit_info);

values! { host:
    bool => host.byte() % 2 == 1,
    u8 => host.number(4) as u8,
    u16 => host.number(6) as u16,
    u32 => host.number(12),
    i32 => i32::from(host.byte() as i8),
    u64 => u64::from(host.byte()).pow(2) / 32,
    usize => host.len,
    f64 => float(host.byte().into()),
    f32 => host.any::<f64>() as f32,
    *mut c_void => ptr::without_provenance_mut(host.byte().into()),
    *const gw_position => {
        let positions = (0..if host.byte() < 200 { 12 } else { host.byte() % 14 }).map(|_| host.any()).collect();
        host.keep::<gw_position>(positions).cast_const()
    },
    *const u8 => {
        let bytes = bytes(host);
        host.keep(bytes).cast_const()
    },
    *mut u8 => {
        let room = Box::<[u8]>::new_uninit_slice(usize::from(host.byte()).pow(2) / 4).into_vec();
        host.keep(room).cast()
    },
    gw_tile_test => sometimes(host, few_tiles as _),

    gw_tile => tile(host),
    gw_rect => {
        let gw_tile { x, y } = host.any();
        let (width, height) = (host.number(3).wrapping_add(1) as u16, host.number(3).wrapping_add(1) as u16);
        host.area = usize::from(width) * usize::from(height);
        gw_rect { x, y, width, height }
    },
    gw_walker => match host.byte() {
        ..200 => gw_default_walker(),
        _ => gw_walker { movement_class: host.number(2) as u8, size: host.number(4).wrapping_add(1) as u8 },
    },
    gw_grid_def => match (host.grid, host.rarely()) {
        (Some(def), false) => def,
        _ => {
            let def = grid_def(host);
            if def.width.max(def.height) <= 80 && unsafe { gw_grid_size(&def, &mut 0) } == GW_OK {
                host.grid.get_or_insert(def);
            }
            def
        }
    },
    gw_finder_def => {
        let def = gw_default_finder_def(host.any());
        let (max_nodes, compact_frontier) = (or_less(host, def.max_nodes), or_less(host, def.compact_frontier));
        gw_finder_def { max_nodes, compact_frontier, ..def }
    },
    gw_query => gw_query { start: host.any(), goal: host.any(), walker: host.any(), tile_by_tile: host.any() },
    gw_path => gw_path { turns: host.any(), turn_count: host.any(), cost: host.any() },
    gw_delegate => gw_delegate {
        user: host.any(),
        is_valid: sometimes(host, most_tiles as _),
        is_destination: host.any(),
        step_cost: sometimes(host, tile_cost as _),
        estimate: sometimes(host, tile_estimate as _),
    },
    gw_extra_cost => gw_extra_cost { of: sometimes(host, extra_cost as _), user: host.any() },
    gw_goal => gw_goal {
        kind: host.number(5) as u8,
        range: host.any(),
        area: host.any(),
        tiles: host.any(),
        tile_count: host.any(),
        accepts: host.any(),
        user: host.any(),
    },
    gw_trip => gw_trip {
        start: host.any(),
        walker: host.any(),
        or_nearest: host.any(),
        goal: host.any(),
        extra_cost: host.any(),
        regions: if host.any() { host.any() } else { ptr::null() },
    },
    gw_regions_def => gw_regions_def { grid: host.any(), walker: host.any() },
    gw_field_def => {
        let def = gw_default_field_def(host.any());
        gw_field_def { wide: host.any(), max_frontier: or_less(host, def.max_frontier), ..def }
    },
    gw_flood => gw_flood {
        sources: host.any(),
        extra_cost: host.any(),
        max_cost: if host.any() { host.any::<u64>() * 16 } else { GW_UNLIMITED },
        walker: host.any(),
        outward: host.any(),
    },

    gw_maze_def => gw_maze_def {
        width: host.number(17) as u8,
        height: host.number(17) as u8,
        forward_cost: host.any(),
        turn_cost: host.any(),
        turn_back_cost: host.any(),
    },
    gw_pose => gw_pose { cell: host.any(), heading: host.any() },
    gw_graph_def => {
        let nodes = if host.byte() < 200 { 12 } else { host.any() };
        gw_graph_def { nodes, max_edges: host.number(60), directed: host.any(), positions: host.any() }
    },
    gw_edge => gw_edge { from: host.any(), to: host.any(), cost: host.any() },
    gw_position => gw_position { x: host.any(), y: host.any(), z: host.any() },
    gw_solver_def => gw_solver_def { nodes: host.number(250).wrapping_mul(4) },
    gw_search => search(host),

    gw_crowd_def => crowd_def(host),
    gw_unit_def => {
        let pace = host.number(3).wrapping_add(1) as u16;
        gw_unit_def { at: host.any(), pace, walker: host.any(), team: host.byte() / 200 }
    },
    gw_unit => match objects::units(host.latest()) {
        units if units.is_empty() || host.rarely() => gw_unit { index: host.number(8), generation: host.number(3) },
        units => units[usize::from(host.byte()) % units.len()].id,
    },
    gw_unit_info => {
        gw_unit_info { tile: host.any(), duration: host.any(), elapsed: host.any(), ..unsafe { mem::zeroed() } }
    },
    gw_order => gw_order {
        kind: host.number(7) as u8,
        range: host.any(),
        tile: host.any(),
        area: host.any(),
        leader: host.any(),
        tiles: host.any(),
        tile_count: host.any(),
    },
}

fn sometimes<T>(host: &mut Host, value: T) -> Option<T> {
    host.any::<bool>().then_some(value)
}

fn or_less(host: &mut Host, usual: u32) -> u32 {
    if host.byte() < 235 { usual } else { host.number(70) }
}

/// What one of the functions that take bytes would like, with a byte changed now and then.
fn bytes(host: &mut Host) -> Vec<u8> {
    let (mut bytes, mut len, has_area) = (vec![0; 1 << 15], 0, host.area > 0);
    let kind = if has_area { 3 } else { host.byte() % 3 };
    let (start, room) = (bytes.as_mut_ptr(), bytes.len());
    let status = match kind {
        0 => unsafe { gw_crowd_checkpoint(host.latest(), host.latest(), start, room, &mut len) },
        1 => unsafe { gw_crowd_save(host.latest(), host.latest(), start, room, &mut len) },
        2 => unsafe { gw_maze_save_walls(host.latest(), start, room, &mut len) },
        _ => GW_IDLE,
    };
    if status != GW_OK {
        return (0..host.area.min(64)).map(|_| host.number(2) as u8).collect();
    }
    bytes.truncate(len);
    if let Some(place) = host.byte().checked_sub(200).map(|_| usize::from(host.byte()) * len / 256) {
        bytes[place] = host.byte();
        // Only a save must withstand forgery.
        if kind == 1 {
            giveway_tests::forge::reseal(&mut bytes);
        }
    }
    // A save or a checkpoint is put back later, over another state.
    if kind < 2 && host.any() { mem::replace(&mut host.earlier, bytes) } else { bytes }
}

fn tile(host: &mut Host) -> gw_tile {
    let side = |tiles: u16| tiles.clamp(1, 250) as u8;
    let (width, height) = host.grid.map_or((8, 8), |grid| (side(grid.width), side(grid.height)));
    gw_tile { x: host.number(width) as u16, y: host.number(height) as u16 }
}

fn grid_def(host: &mut Host) -> gw_grid_def {
    let most = if host.byte() < 220 { 12 } else { 80 };
    let mut side = || host.number(most).wrapping_add(1) as u16;
    gw_grid_def {
        width: side(),
        height: side(),
        terrain_kinds: host.number(4).wrapping_add(1) as u16,
        classes: host.number(2).wrapping_add(1) as u8,
        diagonals: host.any(),
        corners: host.number(3) as u8,
        diagonal_cost: host.number(2) as u8,
        compact: host.byte() >= 200,
        indexed: host.byte() >= 180,
    }
}

fn search(host: &mut Host) -> gw_search {
    let (kind, width) = (host.byte() % 8, host.grid.map_or(0, |grid| u64::from(grid.width)));
    let mut node = || match host.any::<gw_tile>() {
        gw_tile { x, y } if kind < 3 => u64::from(y) * width + u64::from(x),
        gw_tile { x, .. } => x.into(),
    };
    gw_search {
        start: node(),
        goal: node(),
        depth_limit: host.any(),
        weight_percent: (host.number(9) as u16).wrapping_mul(50),
        walker: host.any(),
        algorithm: host.number(9) as u8,
        grid: if kind < 3 { host.any() } else { ptr::null() },
        graph: if (2..6).contains(&kind) { host.any() } else { ptr::null() },
        callbacks: gw_callbacks {
            user: host.any(),
            successors: (kind >= 5).then_some(successors as _),
            is_valid: sometimes(host, most_nodes as _),
            is_destination: sometimes(host, few_nodes as _),
            step_cost: sometimes(host, node_cost as _),
            estimate: sometimes(host, node_estimate as _),
        },
    }
}

fn crowd_def(host: &mut Host) -> gw_crowd_def {
    let (grid, units) = (host.any(), host.number(40).wrapping_add(1));
    let def = if host.any() { gw_compact_crowd_def(grid, units) } else { gw_default_crowd_def(grid, units) };
    let mut capacity = gw_capacity { knot_states: def.capacity.knot_states.min(512), ..def.capacity };
    let gw_capacity { waypoints, route_pieces, group_fields, bit_fields, jump_points, frontier, .. } = &mut capacity;
    for table in [waypoints, route_pieces, group_fields, bit_fields, jump_points, frontier] {
        *table = or_less(host, *table);
    }
    let gw_capacity { flow_fields, nearby_tiles, knot_tiles, knot_states, knots, knot_steps, .. } = &mut capacity;
    for table in [flow_fields, nearby_tiles, knot_tiles, knot_states, knots, knot_steps] {
        *table = or_less(host, *table);
    }
    capacity.clearance_maps = host.number(9);
    gw_crowd_def {
        preset: host.number(2) as u8,
        spacing: host.number(2) as u8,
        confirmed_steps: host.byte() >= 200,
        occupied_penalty: host.number(12) as u8,
        budget: or_less(host, def.budget).saturating_add(128),
        capacity,
        ..def
    }
}
