//! A crowd's settings and capacities.

use super::*;

/// The most units of a crowd.
pub const MAX_UNITS: u32 = 1 << 23;

/// How units weigh up each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Preset {
    /// Units walk direct lines, react to what is near and disturb idle friends as little as they can.
    #[default]
    Game,
    /// Units keep to lanes and take any of the shortest ways, to get the most through.
    Fleet,
}

/// How closely one unit may follow another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Spacing {
    /// A unit may start into a tile whose occupant has started out, and will be out no later than it is in.
    #[default]
    Close,
    /// A unit starts into a tile only once the occupant is out, and a diagonal needs both its corners empty.
    Strict,
}

/// The sizes of a crowd's tables. Apart from `waypoints`, a full one slows units down and loses no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Capacity {
    /// Queued goals of all units together, at 8 bytes each.
    pub waypoints: u32,
    /// Pieces of route, at 8 bytes for 13 steps. Each unit holds one more of its own.
    pub route_pieces: u32,
    /// Distance fields that groups share, at 2 bytes a tile each. One that covers less of the map leaves room for more.
    pub group_fields: u32,
    /// Distance fields of single units, at a bit a tile each. Only a four-way [`Preset::Fleet`] has them. If this is
    /// fewer than the units, fields leave out the map's solid blocks of 8 x 8 tiles, so that more of them fit.
    pub bit_fields: u32,
    /// Fields that lead a [`Preset::Fleet`] round traffic, at 2 bytes for each of up to 32,768 tiles, and a sixteenth of a
    /// byte for each tile of the map. With none, a fleet keeps to shortest ways.
    pub flow_fields: u32,
    /// Jump points, or tiles, that the search for a route may reach, at 34 to 66 bytes each. A route that needs more is
    /// found by the slower search that uses `frontier`.
    pub jump_points: u32,
    /// Sorts of large unit, by size and class, that search by jump points too, at about the size of a grid each. At most 8.
    pub clearance_maps: u32,
    /// Frontier entries of a tile-by-tile search across the map, at 8 bytes each.
    pub frontier: u32,
    /// Tiles that a search near a unit may reach, at about 36 bytes each. At least 16.
    pub nearby_tiles: u32,
    /// Tiles round a deadlock that its joint search may use, from 8 to 250.
    pub knot_tiles: u32,
    /// Joint positions that it may reach, at about 36 bytes each. At least 8.
    pub knot_states: u32,
    /// Deadlocks that may be coming undone at once. At least 1.
    pub knots: u32,
    /// Steps that it may take to undo one, at a byte each.
    pub knot_steps: u32,
}

/// The fixed settings of a [`Crowd`](crate::crowd::Crowd).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub struct CrowdConfig {
    /// The settings of the map that the crowd walks on.
    pub grid: GridConfig,
    /// The most units at once, from 1 to [`MAX_UNITS`].
    pub units: u32,
    /// How units weigh up each other.
    pub preset: Preset,
    /// How closely they follow.
    pub spacing: Spacing,
    /// Whether a step lasts until the host [confirms](crate::crowd::Crowd::confirm) it. Spacing is then always strict.
    pub confirmed_steps: bool,
    /// A unit walks round a standing friend if that adds fewer than this many steps.
    pub occupied_penalty: u8,
    /// The most planning in one tick, in units of about one search node. At least [`MIN_BUDGET`](Self::MIN_BUDGET).
    pub budget: u32,
    /// The sizes of the tables.
    pub capacity: Capacity,
}

const fn clamp(value: u64, least: u64, most: u64) -> u32 {
    let value = if value > most { most } else { value };
    (if value < least { least } else { value }) as u32
}

impl CrowdConfig {
    /// The smallest [`budget`](Self::budget).
    pub const MIN_BUDGET: u32 = 128;

    /// A game's crowd of up to `units` units, with capacities for a desktop.
    pub const fn new(grid: GridConfig, units: u32) -> Self {
        let (count, tiles, sides) = (units as u64, grid.tiles() as u64 + 1, grid.width as u64 + grid.height as u64);
        let capacity = Capacity {
            waypoints: clamp(16 * count, 1024, MAX_LINKS as u64),
            route_pieces: clamp(count * (sides + 40) / 20 + tiles / 24, 256, MAX_LINKS as u64),
            group_fields: clamp(count / 8, 0, clamp((1 << 19) / tiles, 1, 4) as u64),
            bit_fields: clamp((1 << 25) / (bit_field_words(grid) as u64 + 1), 0, count),
            flow_fields: clamp((1 << 31) / tiles, 0, count),
            jump_points: clamp(tiles, 1, clamp(tiles / 16, 1 << 15, 1 << 22) as u64),
            clearance_maps: clamp((1 << 19) / tiles, 1, clamp(3 * grid.classes as u64, 0, 6) as u64),
            frontier: clamp(4 * tiles, 16, 16 * sides),
            nearby_tiles: 1024,
            knot_tiles: clamp(tiles, 8, MAX_SPOTS as u64),
            knot_states: clamp(tiles.saturating_pow(units), 8, 40_000),
            knots: 16,
            knot_steps: 2048,
        };
        Self {
            grid,
            units,
            preset: Preset::Game,
            spacing: Spacing::Close,
            confirmed_steps: false,
            occupied_penalty: 6,
            // At most about what it takes to move every unit a step.
            budget: clamp(6 * units as u64, 24_000, u32::MAX as u64),
            capacity,
        }
    }

    /// As [`new`](Self::new), in the least memory that still moves a crowd well. Intricate knots may not fit.
    pub const fn compact(grid: GridConfig, units: u32) -> Self {
        let (count, sides) = (units as u64, grid.width as u64 + grid.height as u64);
        let capacity = Capacity {
            waypoints: 16,
            route_pieces: clamp(count + sides / 4, 16, MAX_LINKS as u64),
            group_fields: 0,
            bit_fields: units,
            flow_fields: 0,
            jump_points: 0,
            clearance_maps: 0,
            frontier: clamp(2 * sides, 16, u32::MAX as u64),
            nearby_tiles: clamp(count, 48, 128),
            knot_tiles: clamp(count, 24, 64),
            knot_states: clamp(2 * count, 64, 2048),
            knots: 1,
            knot_steps: clamp(count, 48, 256),
        };
        Self { capacity, ..Self::new(grid, units) }
    }

    /// With another preset.
    pub const fn with_preset(self, preset: Preset) -> Self {
        Self { preset, ..self }
    }

    /// With another spacing.
    pub const fn with_spacing(self, spacing: Spacing) -> Self {
        Self { spacing, ..self }
    }

    /// With steps that last until the host confirms them.
    pub const fn with_confirmed_steps(self) -> Self {
        Self { confirmed_steps: true, ..self }
    }

    /// With another [`occupied_penalty`](Self::occupied_penalty).
    pub const fn with_occupied_penalty(self, steps: u8) -> Self {
        Self { occupied_penalty: steps, ..self }
    }

    /// With another [`budget`](Self::budget). `u32::MAX` plans everything at once.
    pub const fn with_budget(self, budget: u32) -> Self {
        Self { budget, ..self }
    }

    /// With other sizes of tables.
    pub const fn with_capacity(self, capacity: Capacity) -> Self {
        Self { capacity, ..self }
    }

    /// With room for this many queued goals in all.
    pub const fn with_waypoints(self, waypoints: u32) -> Self {
        self.with_capacity(Capacity { waypoints, ..self.capacity })
    }

    /// With only as much room for [`bit_fields`](Capacity::bit_fields) as gives one to each unit on `map`. If much solid
    /// ground is opened later, some units will follow routes instead.
    pub fn with_fields_fitted_to(self, map: Map<'_>) -> Self {
        let (floor, all) = (floor_blocks(map) as u64, bit_field_words(self.grid) as u64);
        // Packing has tables of its own, so a small saving is none.
        let packed = (u64::from(self.units) * floor).div_ceil(all.max(1)) as u32;
        let bit_fields = if HAS_FAST && 8 * floor < 7 * all { packed } else { self.units };
        self.with_capacity(Capacity { bit_fields, ..self.capacity })
    }

    /// Checks every setting against its range.
    ///
    /// # Errors
    /// [`Error::BadMapSize`] or [`Error::BadConfig`]. On bare metal, [`Error::NeedsFastFeature`] for jump points,
    /// group fields or flow fields without the feature `fast`.
    pub const fn check(self) -> Result<(), Error> {
        let capacity = &self.capacity;
        if !HAS_FAST && capacity.jump_points | capacity.group_fields | capacity.flow_fields > 0 {
            return Err(Error::NeedsFastFeature);
        }
        let is_in_range = matches!((self.units, self.budget), (1..=MAX_UNITS, Self::MIN_BUDGET..))
            && matches!(capacity, Capacity { waypoints: ..=MAX_LINKS, route_pieces: ..=MAX_LINKS, frontier: 16.., .. })
            && matches!(capacity, Capacity { nearby_tiles: 16.., knot_states: 8.., knots: 1.., .. })
            && matches!(capacity.knot_tiles as usize, 8..=MAX_SPOTS)
            && capacity.clearance_maps as usize <= MOST_CLEARANCES;
        if is_in_range { self.grid.check() } else { Err(Error::BadConfig) }
    }

    pub(super) const fn is_strict(&self) -> bool {
        self.confirmed_steps || matches!(self.spacing, Spacing::Strict)
    }

    pub(super) const fn is_fleet(&self) -> bool {
        matches!(self.preset, Preset::Fleet)
    }

    pub(super) const fn bit_fields(&self) -> usize {
        if self.is_fleet() && !self.grid.rules.diagonals { self.capacity.bit_fields as usize } else { 0 }
    }

    pub(super) const fn finder(&self) -> Option<FinderConfig> {
        match self.capacity.jump_points {
            nodes @ 1.. if HAS_FAST => Some(FinderConfig::limited(self.grid, nodes)),
            _ => None,
        }
    }

    pub(super) const fn clearance_grid(&self) -> GridConfig {
        GridConfig::new(self.grid.width, self.grid.height).with_rules(self.grid.rules)
    }

    pub(super) const fn clearances(&self) -> usize {
        // A large unit that cuts a corner has steps that no small one has.
        let can_jump = self.grid.can_jump() && self.finder().is_some() && !self.grid.rules.cuts_corners();
        if can_jump && Walker::MAX_SIZE > 1 { self.capacity.clearance_maps as usize } else { 0 }
    }

    pub(super) const fn clearance_words(&self) -> usize {
        self.clearances().saturating_mul(self.clearance_grid().words())
    }

    pub(super) const fn settings(&self) -> Settings {
        let Self { confirmed_steps, occupied_penalty, budget, .. } = *self;
        let policy = if self.is_fleet() { &Policy::FLEET } else { &Policy::GAME };
        Settings { policy, is_strict: self.is_strict(), confirmed_steps, occupied_penalty, budget }
    }

    pub(super) const fn sizes(&self) -> Sizes {
        let (capacity, pages) = (self.capacity, bit_field_words(self.grid));
        let shared = if HAS_FAST { capacity.group_fields as u64 } else { 0 };
        // One more than the units can use, for a renewal that has yet to replace its forerunner.
        let tolled = match clamp(capacity.flow_fields as u64, 0, self.units as u64) {
            fields @ 1.. if HAS_FAST && self.is_fleet() => fields as u64 + 1,
            _ => 0,
        };
        let tolled_pages = clamp(tolled * clamp(pages as u64, 0, 512) as u64, 0, 1 << 20) as u64;
        Sizes {
            units: self.units as usize,
            cells: self.grid.tiles(),
            pages,
            waypoints: capacity.waypoints as usize,
            route_pieces: capacity.route_pieces as usize,
            bit_fields: self.bit_fields(),
            fields: clamp(8 * shared + tolled, 0, MAX_LINKS as u64) as usize,
            field_pages: clamp(shared * pages as u64 + tolled_pages, 0, MAX_LINKS as u64) as usize,
            has_tolls: tolled > 0,
            frontier: clamp(capacity.frontier as u64, 0, MAX_LINKS as u64) as usize,
            nearby: capacity.nearby_tiles as usize,
            spots: capacity.knot_tiles as usize,
            joint_states: capacity.knot_states as usize,
            plans: capacity.knots as usize,
            plan_steps: capacity.knot_steps as usize,
        }
    }

    /// The length of the block that a crowd needs.
    pub const fn words(self) -> usize {
        engine_words(&self.sizes())[0].saturating_add(total(&router_words(&self)))
    }
}
