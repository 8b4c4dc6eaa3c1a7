//! Goals and extra costs, which trips and floods share.

use core::ffi::c_void;
use core::ptr;

use bytemuck::must_cast_slice;
use giveway::{Goal, Tile};

use crate::pointer::array;
use crate::status::{GW_ERROR_BAD_ENUM, GW_ERROR_NULL, Refusal, Result};
use crate::tile::{gw_rect, gw_tile};

/// Which fields of a goal count: one of `GW_GOAL_*`.
pub type gw_goal_kind = u8;
/// The top left tile of `area`.
pub const GW_GOAL_TILE: gw_goal_kind = 0;
/// Any of `tiles`.
pub const GW_GOAL_ANY_OF: gw_goal_kind = 1;
/// Within `range` of `area`.
pub const GW_GOAL_WITHIN: gw_goal_kind = 2;
/// Next to `area`.
pub const GW_GOAL_BESIDE: gw_goal_kind = 3;
/// Wherever `accepts` says.
pub const GW_GOAL_WHERE: gw_goal_kind = 4;

/// The extra cost that bars a tile.
pub const GW_BARRED: u16 = 0xFFFF;

/// Says yes or no to a tile.
pub type gw_tile_test = Option<unsafe extern "C" fn(user: *mut c_void, tile: gw_tile) -> bool>;

/// Where a path may end. Make one with a `gw_goal_*` function.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_goal {
    /// Which of the other fields count.
    pub kind: gw_goal_kind,
    /// In tiles.
    pub range: u16,
    /// The tile or the target.
    pub area: gw_rect,
    /// The tiles to choose from.
    pub tiles: *const gw_tile,
    /// How many there are.
    pub tile_count: usize,
    /// The test.
    pub accepts: gw_tile_test,
    /// Its first argument.
    pub user: *mut c_void,
}

impl gw_goal {
    fn of(kind: gw_goal_kind, area: gw_rect) -> Self {
        Self { kind, range: 0, area, tiles: ptr::null(), tile_count: 0, accepts: None, user: ptr::null_mut() }
    }

    /// The goal's callback, which `view` borrows.
    pub(crate) unsafe fn function(self) -> Option<impl Fn(Tile) -> bool> {
        let accepts = self.accepts.filter(|_| self.kind == GW_GOAL_WHERE)?;
        Some(move |tile: Tile| unsafe { accepts(self.user, tile.into()) })
    }

    pub(crate) unsafe fn view(self, function: Option<&impl Fn(Tile) -> bool>) -> Result<Goal<'_>> {
        Ok(match self.kind {
            GW_GOAL_TILE => Goal::Tile(Tile::new(self.area.x, self.area.y)),
            GW_GOAL_ANY_OF => Goal::AnyOf(must_cast_slice(unsafe { array(self.tiles, self.tile_count) }?)),
            GW_GOAL_WITHIN => Goal::Within { target: self.area.into(), range: self.range },
            GW_GOAL_BESIDE => Goal::Beside(self.area.into()),
            GW_GOAL_WHERE => Goal::Where(function.ok_or(Refusal(GW_ERROR_NULL))?),
            _ => return Err(Refusal(GW_ERROR_BAD_ENUM)),
        })
    }
}

/// What entering each tile costs on top of the map's price.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_extra_cost {
    /// Optional: gives the cost in straight steps, or `GW_BARRED`.
    pub of: Option<unsafe extern "C" fn(user: *mut c_void, tile: gw_tile) -> u16>,
    /// Its first argument.
    pub user: *mut c_void,
}

impl gw_extra_cost {
    pub(crate) const NONE: Self = Self { of: None, user: ptr::null_mut() };

    pub(crate) unsafe fn function(self) -> Option<impl Fn(Tile) -> u16> {
        self.of.map(|of| move |tile: Tile| unsafe { of(self.user, tile.into()) })
    }
}

/// With the walker's top left tile on this one.
#[unsafe(no_mangle)]
pub extern "C" fn gw_goal_tile(tile: gw_tile) -> gw_goal {
    gw_goal::of(GW_GOAL_TILE, gw_rect { x: tile.x, y: tile.y, width: 1, height: 1 })
}

/// On whichever of these tiles is cheapest to walk to. The goal points at the array.
#[unsafe(no_mangle)]
pub extern "C" fn gw_goal_any_of(tiles: *const gw_tile, tile_count: usize) -> gw_goal {
    gw_goal { tiles, tile_count, ..gw_goal::of(GW_GOAL_ANY_OF, gw_rect::default()) }
}

/// At most `range` tiles from `target`, by straight line and through any walls.
#[unsafe(no_mangle)]
pub extern "C" fn gw_goal_within(target: gw_rect, range: u16) -> gw_goal {
    gw_goal { range, ..gw_goal::of(GW_GOAL_WITHIN, target) }
}

/// Next to a wall or a building, and not on it.
#[unsafe(no_mangle)]
pub extern "C" fn gw_goal_beside(target: gw_rect) -> gw_goal {
    gw_goal::of(GW_GOAL_BESIDE, target)
}

/// Wherever `accepts` says. Nothing steers this search, so it spreads evenly.
#[unsafe(no_mangle)]
pub extern "C" fn gw_goal_where(accepts: gw_tile_test, user: *mut c_void) -> gw_goal {
    gw_goal { accepts, user, ..gw_goal::of(GW_GOAL_WHERE, gw_rect::default()) }
}
