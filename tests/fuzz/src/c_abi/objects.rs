//! The library's objects, each made when it is first needed and with something in it.

use std::ptr;

use giveway_ffi::*;

use crate::host::{Any, Host};

macro_rules! objects {
    ($($object:ident: $size:ident, $init:ident $(, $fill:ident)?;)*) => {$(
        impl Any for *mut $object {
            fn any(host: &mut Host) -> Self {
                host.handle(|host| {
                    let (def, mut bytes, mut handle) = (host.any(), 0, ptr::null_mut());
                    let is_sound = unsafe { $size(&def, &mut bytes) } == GW_OK;
                    let (memory, given) = host.memory(bytes);
                    let status = unsafe { $init(&def, memory, given, &mut handle) };
                    assert_eq!(status == GW_OK, is_sound && given >= bytes, "size and init disagree");
                    $($fill(host, handle);)?
                    handle
                })
            }
        }

        impl Any for *const $object {
            fn any(host: &mut Host) -> Self {
                host.any::<*mut $object>().cast_const()
            }
        }
    )*};
}

objects! {
    gw_crowd: gw_crowd_size, gw_crowd_init, populate;
    gw_field: gw_field_size, gw_field_init;
    gw_finder: gw_finder_size, gw_finder_init;
    gw_graph: gw_graph_size, gw_graph_init, connect;
    gw_grid: gw_grid_size, gw_grid_init, build_walls;
    gw_maze: gw_maze_size, gw_maze_init;
    gw_regions: gw_regions_size, gw_regions_init;
    gw_solver: gw_solver_size, gw_solver_init;
}

fn build_walls(host: &mut Host, grid: *mut gw_grid) {
    for _ in 0..host.byte() % 24 {
        unsafe { gw_grid_set_wall(grid, host.any(), true) };
    }
}

fn connect(host: &mut Host, graph: *mut gw_graph) {
    for _ in 0..host.byte() % 24 {
        unsafe { gw_graph_add_edge(graph, host.any(), host.any(), host.any()) };
    }
}

fn populate(host: &mut Host, crowd: *mut gw_crowd) {
    let mut unit = gw_unit { index: 0, generation: 0 };
    for _ in 0..host.byte() % 24 {
        if unsafe { gw_crowd_add(crowd, host.any(), host.any(), &mut unit) } == GW_OK {
            unsafe { gw_crowd_go_to(crowd, unit, host.any()) };
        }
    }
}

pub fn units(crowd: *const gw_crowd) -> Vec<gw_unit_info> {
    let (mut units, mut count) = (Vec::with_capacity(unsafe { gw_crowd_count(crowd) }), 0);
    if !crowd.is_null() {
        assert_eq!(unsafe { gw_crowd_units(crowd, units.as_mut_ptr(), units.capacity(), &mut count) }, GW_OK);
        unsafe { units.set_len(count) };
    }
    units
}
