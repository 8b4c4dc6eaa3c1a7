//! The move rules, and who moves under them.

use super::{Direction, Tile};

/// When a diagonal step may pass the two tiles beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Corners {
    /// Only if both are open.
    #[default]
    NeverCut,
    /// If at least one is open.
    CutOne,
    /// Always, even between two walls.
    CutAny,
}

/// What a diagonal step costs beside a straight one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum DiagonalCost {
    /// 3363 to 2378, which is √2 to seven digits.
    #[default]
    Sqrt2,
    /// 3 to 2. The small numbers suit narrow cost types.
    OneAndAHalf,
}

/// Which steps there are and what they cost. The default is [`Rules::EIGHT_WAY`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rules {
    /// Whether diagonal steps are allowed.
    pub diagonals: bool,
    /// When they may pass a wall's corner.
    pub corners: Corners,
    /// What they cost. This also sets the cost of a straight step, with or without diagonals.
    pub diagonal_cost: DiagonalCost,
}

impl Default for Rules {
    fn default() -> Self {
        Self::EIGHT_WAY
    }
}

impl Rules {
    /// Straight and diagonal steps; diagonals cost √2 and never cut a corner.
    pub const EIGHT_WAY: Self =
        Self { diagonals: true, corners: Corners::NeverCut, diagonal_cost: DiagonalCost::Sqrt2 };

    /// Straight steps only.
    pub const FOUR_WAY: Self = Self { diagonals: false, ..Self::EIGHT_WAY };

    /// The same rules with another corner rule.
    #[must_use]
    pub const fn with_corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// The same rules with another diagonal cost.
    #[must_use]
    pub const fn with_diagonal_cost(self, diagonal_cost: DiagonalCost) -> Self {
        Self { diagonal_cost, ..self }
    }

    /// The cost of a straight step onto ground of weight 1. Divide a cost by it to get tiles.
    #[inline]
    pub const fn straight(self) -> u32 {
        match self.diagonal_cost {
            DiagonalCost::Sqrt2 => 2378,
            DiagonalCost::OneAndAHalf => 2,
        }
    }

    /// The cost of a diagonal step onto ground of weight 1.
    #[inline]
    pub const fn diagonal(self) -> u32 {
        match self.diagonal_cost {
            DiagonalCost::Sqrt2 => 3363,
            DiagonalCost::OneAndAHalf => 3,
        }
    }

    /// The cost of a step onto ground of weight 1.
    #[inline]
    pub const fn step_cost(self, direction: Direction) -> u32 {
        if direction.is_diagonal() { self.diagonal() } else { self.straight() }
    }

    /// The cost of a shortest path across open ground of weight 1.
    #[inline]
    pub fn distance(self, from: Tile, to: Tile) -> u32 {
        let (dx, dy) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
        let corner = if self.diagonals { self.diagonal() } else { 2 * self.straight() };
        dx.max(dy) * self.straight() + dx.min(dy) * (corner - self.straight())
    }

    /// Whether a diagonal step may pass the corner of a wall.
    #[inline]
    pub(crate) const fn cuts_corners(self) -> bool {
        self.diagonals && !matches!(self.corners, Corners::NeverCut)
    }

    /// The diagonals allowed past two corners each. Bit `d` of each mask belongs to diagonal `4 + d`.
    #[inline]
    pub(in crate::grid) const fn past_corners(self, one_open: u8, other_open: u8) -> u8 {
        match self.corners {
            _ if !self.diagonals => 0,
            Corners::NeverCut => one_open & other_open,
            Corners::CutOne => one_open | other_open,
            Corners::CutAny => 15,
        }
    }

    /// The legal steps of a one-tile walker whose open neighbours are `open`.
    #[inline]
    pub(in crate::grid) const fn moves(self, open: u8) -> u8 {
        let straight = open & 15;
        open & (15 | self.past_corners(straight, straight >> 1 | (straight & 1) << 3) << 4)
    }
}

/// What moves: a square of tiles, placed by its top left one, with a movement class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Walker {
    /// Which of the map's movement classes prices its steps.
    pub class: u8,
    /// Its side in tiles, from 1 to [`MAX_SIZE`](Self::MAX_SIZE).
    pub size: u8,
}

impl Walker {
    /// The largest side: 4, or 1 without the feature `large-walkers`.
    pub const MAX_SIZE: u8 = if cfg!(feature = "large-walkers") { 4 } else { 1 };

    /// One tile, class 0.
    pub const DEFAULT: Self = Self { class: 0, size: 1 };

    /// Whether a walker that has been checked covers several tiles.
    #[inline]
    pub(in crate::grid) const fn is_large(self) -> bool {
        Self::MAX_SIZE > 1 && self.size != 1
    }
}

impl Default for Walker {
    fn default() -> Self {
        Self::DEFAULT
    }
}
