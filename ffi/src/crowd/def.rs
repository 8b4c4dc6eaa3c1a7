//! Making a crowd.

use core::ffi::c_void;

use giveway::GridConfig;
use giveway::crowd::{Capacity, Crowd, CrowdConfig, Preset, Spacing};

use crate::grid::gw_grid_def;
use crate::object::{Block, Object, init, read, size, write};
use crate::pointer::Output;
use crate::status::{Result, answer, choose, gw_status};

/// How units weigh up each other: one of `GW_PRESET_*`.
pub type gw_preset = u8;
/// Units walk direct lines, react to what is near and disturb idle friends as little as they can.
pub const GW_PRESET_GAME: gw_preset = 0;
/// Units keep to lanes and take any of the shortest ways, to get the most through.
pub const GW_PRESET_FLEET: gw_preset = 1;

/// How closely one unit may follow another: one of `GW_SPACING_*`.
pub type gw_spacing = u8;
/// A unit may start into a tile whose occupant has started out, and will be out no later than it is in.
pub const GW_SPACING_CLOSE: gw_spacing = 0;
/// A unit starts into a tile only once the occupant is out, and a diagonal needs both its corners empty.
pub const GW_SPACING_STRICT: gw_spacing = 1;

/// The sizes of a crowd's tables. Apart from `waypoints`, a full one slows units down and loses no order.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_capacity {
    /// Queued goals of all units together, at 8 bytes each.
    pub waypoints: u32,
    /// Pieces of route, at 8 bytes for 13 steps.
    pub route_pieces: u32,
    /// Distance fields that groups share, at 2 bytes a tile each.
    pub group_fields: u32,
    /// Distance fields of single units, at a bit a tile each. Only a four-way fleet has them.
    pub bit_fields: u32,
    /// Fields that lead a fleet round traffic.
    pub flow_fields: u32,
    /// Jump points that the search for a route may reach. With none, routes are found tile by tile.
    pub jump_points: u32,
    /// Frontier entries of a tile-by-tile search across the map, at 8 bytes each. At least 16.
    pub frontier: u32,
    /// Tiles that a search near a unit may reach. At least 16.
    pub nearby_tiles: u32,
    /// Tiles round a deadlock that its joint search may use, from 8 to 250.
    pub knot_tiles: u32,
    /// Joint positions that it may reach. At least 8.
    pub knot_states: u32,
    /// Deadlocks that may be coming undone at once. At least 1.
    pub knots: u32,
    /// Steps that it may take to undo one, at a byte each.
    pub knot_steps: u32,
    // New fields go last and allow zero, so that initialisers written for earlier releases keep their meaning.
    /// Sorts of large unit, by size and class, that search by jump points too. At most 8. Others search tile by tile.
    pub clearance_maps: u32,
}

/// Copies the fields that two structs share, both ways.
macro_rules! mirror {
    ($one:ident, $other:ident: $($field:ident),*) => {
        impl From<$one> for $other {
            fn from($one { $($field),* }: $one) -> Self {
                Self { $($field),* }
            }
        }

        impl From<$other> for $one {
            fn from($other { $($field),* }: $other) -> Self {
                Self { $($field),* }
            }
        }
    };
}

mirror!(gw_capacity, Capacity: waypoints, route_pieces, group_fields, bit_fields, flow_fields, jump_points,
    frontier, nearby_tiles, knot_tiles, knot_states, knots, knot_steps, clearance_maps);

/// The fixed settings of a crowd. Start from `gw_default_crowd_def` or `gw_compact_crowd_def`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_crowd_def {
    /// The map that it walks on.
    pub grid: gw_grid_def,
    /// The most units at once.
    pub units: u32,
    /// How units weigh up each other.
    pub preset: gw_preset,
    /// How closely they follow.
    pub spacing: gw_spacing,
    /// Whether a step lasts until `gw_crowd_confirm`. Spacing is then always strict.
    pub confirmed_steps: bool,
    /// A unit walks round a standing friend if that adds fewer than this many steps.
    pub occupied_penalty: u8,
    /// The most planning in one tick, in units of about one search node. At least 128.
    pub budget: u32,
    /// The sizes of the tables.
    pub capacity: gw_capacity,
}

impl gw_crowd_def {
    /// A bad `grid` is kept, to be refused by the call that can say why.
    fn of(grid: gw_grid_def, config: impl FnOnce(GridConfig) -> CrowdConfig) -> Self {
        Self { grid, ..config(grid.config().unwrap_or(GridConfig::new(1, 1))).into() }
    }

    pub(super) fn config(self) -> Result<CrowdConfig> {
        let Self { grid, units, preset, spacing, confirmed_steps, occupied_penalty, budget, capacity } = self;
        let (grid, capacity) = (grid.config()?, capacity.into());
        let preset = choose(&[Preset::Game, Preset::Fleet], preset)?;
        let spacing = choose(&[Spacing::Close, Spacing::Strict], spacing)?;
        let config = CrowdConfig { grid, units, preset, spacing, confirmed_steps, occupied_penalty, budget, capacity };
        config.check()?;
        Ok(config)
    }
}

impl From<CrowdConfig> for gw_crowd_def {
    fn from(config: CrowdConfig) -> Self {
        let CrowdConfig { grid, units, preset, spacing, confirmed_steps, occupied_penalty, budget, capacity } = config;
        let (grid, preset, spacing, capacity) = (grid.into(), preset as u8, spacing as u8, capacity.into());
        Self { grid, units, preset, spacing, confirmed_steps, occupied_penalty, budget, capacity }
    }
}

/// Units that share a map. Pass the same map to every call: edits to it are noticed on the next step.
pub struct gw_crowd(pub(crate) Crowd<Block>);

impl Object for gw_crowd {
    type Def = gw_crowd_def;
    const TAG: [u8; 4] = *b"crwd";

    fn words(def: &gw_crowd_def) -> Result<usize> {
        Ok(def.config()?.words())
    }

    fn build(def: &gw_crowd_def, block: Block) -> Result<Self> {
        Ok(Self(Crowd::new_in(def.config()?, block)?))
    }
}

/// A game's crowd of up to `units` units, with capacities for a desktop.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_crowd_def(grid: gw_grid_def, units: u32) -> gw_crowd_def {
    gw_crowd_def::of(grid, |grid| CrowdConfig::new(grid, units))
}

/// The same in the least memory that still moves a crowd well, for small chips. Intricate deadlocks may not fit.
#[unsafe(no_mangle)]
pub extern "C" fn gw_compact_crowd_def(grid: gw_grid_def, units: u32) -> gw_crowd_def {
    gw_crowd_def::of(grid, |grid| CrowdConfig::compact(grid, units))
}

/// The bytes that `gw_crowd_init` needs for `def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_size(def: *const gw_crowd_def, bytes: *mut usize) -> gw_status {
    unsafe { size::<gw_crowd>(def, bytes) }
}

/// Makes an empty crowd in `memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_init(
    def: *const gw_crowd_def,
    memory: *mut c_void,
    bytes: usize,
    crowd: *mut *mut gw_crowd,
) -> gw_status {
    unsafe { init(def, memory, bytes, crowd) }
}

/// The settings that the crowd was made with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_get_def(crowd: *const gw_crowd, def: *mut gw_crowd_def) -> gw_status {
    answer(|| unsafe {
        Output::new(def)?.set((*read(crowd)?.0.config()).into());
        Ok(())
    })
}

/// Makes it as new: no units, no parking rules, and tick zero. Earlier ids may come to name new units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_clear(crowd: *mut gw_crowd) -> gw_status {
    answer(|| unsafe { write(crowd) }.map(|crowd| crowd.0.clear()))
}
