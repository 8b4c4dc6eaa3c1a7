//! `giveway size`: the bytes of the C library's objects, for static buffers.

use std::ffi::CStr;
use std::io::Write;

use clap::{Args, ValueEnum};
use giveway_cli::{Error, Result};
use giveway_ffi::*;

use super::{Moves, Outcome};
use crate::output;

/// Print the memory that the C library's objects need, as #defines for static buffers
///
/// The sizes are enough for every target whose pointers are no wider than this machine's.
#[derive(Args)]
pub struct Options {
    /// The map's columns
    width: u16,
    /// The map's rows
    height: u16,
    /// How many ways a step may go
    #[arg(long, value_enum, default_value = "8")]
    moves: Moves,
    /// Kinds of terrain
    #[arg(long, value_name = "KINDS", default_value_t = 1)]
    terrain: u16,
    /// Movement classes
    #[arg(long, default_value_t = 1)]
    classes: u8,
    /// The map, the finder and the crowd for small chips
    #[arg(long)]
    compact: bool,
    /// Room for the map's index
    #[arg(long, conflicts_with = "compact")]
    indexed: bool,
    /// Also a crowd of so many units
    #[arg(long)]
    units: Option<u32>,
    /// The crowd's preset
    #[arg(long, value_enum, default_value = "game", requires = "units")]
    preset: Preset,
    /// A field of the crowd's gw_capacity that you change, such as waypoints=64. May be repeated
    #[arg(long, value_name = "FIELD=NUMBER", value_parser = setting, requires = "units")]
    capacity: Vec<(Table, u32)>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Preset {
    Game = GW_PRESET_GAME as isize,
    Fleet = GW_PRESET_FLEET as isize,
}

type Table = fn(&mut gw_capacity) -> &mut u32;

macro_rules! tables {
    ($($field:ident),*) => { [$((stringify!($field), (|capacity| &mut capacity.$field) as Table)),*] };
}

fn setting(text: &str) -> std::result::Result<(Table, u32), String> {
    #[rustfmt::skip]
    let tables = tables!(waypoints, route_pieces, group_fields, bit_fields, flow_fields, jump_points, frontier, nearby_tiles,
        knot_tiles, knot_states, knots, knot_steps, clearance_maps);
    let (name, number) = text.split_once('=').ok_or("expected a field, '=' and a number")?;
    let Some(&(_, table)) = tables.iter().find(|&&(known, _)| known == name) else {
        return Err(format!("the fields are {}", tables.map(|(name, _)| name).join(", ")));
    };
    Ok((table, number.parse().map_err(|error| format!("{error}"))?))
}

/// Asks the C library itself, so that the two cannot differ.
fn bytes<Def>(size: unsafe extern "C" fn(*const Def, *mut usize) -> gw_status, def: Def) -> Result<usize> {
    let mut bytes = 0;
    // SAFETY: both pointers are references, and every status has a text.
    match unsafe { size(&def, &mut bytes) } {
        GW_OK => Ok(bytes),
        status => Err(Error::new(unsafe { CStr::from_ptr(gw_status_text(status)) }.to_string_lossy())),
    }
}

pub fn main(options: &Options) -> Result<Outcome> {
    let &Options { width, height, terrain: terrain_kinds, classes, compact, indexed, .. } = options;
    let diagonals = options.moves == Moves::Eight;
    let grid =
        gw_grid_def { terrain_kinds, classes, diagonals, compact, indexed, ..gw_default_grid_def(width, height) };
    let mut sizes = vec![
        ("GRID", bytes(gw_grid_size, grid)?),
        ("FINDER", bytes(gw_finder_size, gw_default_finder_def(grid))?),
        ("FIELD", bytes(gw_field_size, gw_default_field_def(grid))?),
        ("REGIONS", bytes(gw_regions_size, gw_default_regions_def(grid))?),
        ("SOLVER", bytes(gw_solver_size, gw_default_solver_def(u32::from(width) * u32::from(height)))?),
    ];
    if let Some(units) = options.units {
        let mut crowd = if compact { gw_compact_crowd_def(grid, units) } else { gw_default_crowd_def(grid, units) };
        crowd.preset = options.preset as gw_preset;
        for &(table, number) in &options.capacity {
            *table(&mut crowd.capacity) = number;
        }
        sizes.push(("CROWD", bytes(gw_crowd_size, crowd)?));
    }

    let mut out = output::stdout();
    writeln!(out, "/* For giveway {}. Each is a multiple of sizeof(uint64_t). */", env!("CARGO_PKG_VERSION"))?;
    for (name, bytes) in sizes {
        writeln!(out, "#define GIVEWAY_{name}_BYTES {bytes}")?;
    }
    out.flush()?;
    Ok(Outcome::Solved)
}
