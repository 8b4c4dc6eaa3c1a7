//! Where a robot is, and which way it faces.

use crate::grid::{Direction, Tile};

/// The way a robot faces. North is up: y falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Heading {
    /// y falls.
    North,
    /// x grows.
    East,
    /// y grows.
    South,
    /// x falls.
    West,
}

/// A turn on the spot, numbered in quarters clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Turn {
    /// No turn.
    Straight,
    /// A quarter clockwise.
    Right,
    /// A half turn.
    Back,
    /// A quarter anticlockwise.
    Left,
}

impl Heading {
    /// All four, clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The heading numbered by the low two bits of `index`.
    pub const fn from_index(index: u8) -> Self {
        match index & 3 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    /// The heading after `turn`.
    #[must_use]
    pub const fn turned(self, turn: Turn) -> Self {
        Self::from_index(self as u8 + turn as u8)
    }

    /// The turn that leads to `other`.
    pub const fn turn_to(self, other: Self) -> Turn {
        match (other as u8).wrapping_sub(self as u8) & 3 {
            0 => Turn::Straight,
            1 => Turn::Right,
            2 => Turn::Back,
            _ => Turn::Left,
        }
    }

    /// The same way, as a direction on a map.
    pub const fn direction(self) -> Direction {
        Direction::from_index(self as u8)
    }
}

/// A robot's cell and heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pose {
    /// Where it is.
    pub cell: Tile,
    /// Which way it faces.
    pub heading: Heading,
}

impl Pose {
    /// A robot on `cell`, facing `heading`.
    pub const fn new(cell: Tile, heading: Heading) -> Self {
        Self { cell, heading }
    }

    /// The pose after facing `heading` and driving one cell.
    #[must_use]
    pub const fn step(self, heading: Heading) -> Self {
        Self::new(self.cell.step(heading.direction()), heading)
    }
}

/// A part of a route: a turn on the spot, then a straight run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Leg {
    /// The turn. Only the first leg may have [`Turn::Straight`] or [`Turn::Back`].
    pub turn: Turn,
    /// The heading after it.
    pub heading: Heading,
    /// The length of the run.
    pub cells: u8,
}
