//! The orders that a host gives.

use super::*;

/// The most tiles that [`Order::Nearest`] may choose from.
pub const MAX_CHOICES: usize = 64;

/// What a unit is to do. A large unit is placed by its top left tile, and is in range if any of its tiles is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Order<'a> {
    /// Go to a tile. Units whose last goal is the same tile are a group, and each takes a place of its own round it.
    GoTo(Tile),
    /// Go to the nearest free tile within `range` tiles of `tile`, by straight line.
    Within {
        /// The middle of the range. It may be a wall, or taken.
        tile: Tile,
        /// In tiles.
        range: u16,
    },
    /// Go to whichever of up to [`MAX_CHOICES`] tiles is the nearest by walking. Each takes a waypoint's room.
    Nearest(&'a [Tile]),
    /// Keep within `range` tiles of another unit, or beside it, until that is removed.
    Follow {
        /// Whom to follow.
        unit: UnitId,
        /// In tiles.
        range: u16,
    },
    /// Go to the nearest free tile outside an area.
    Leave(Rect),
    /// Drop every order and become idle, at the end of any step under way.
    Stop,
    /// The same, and make way for nobody until the next order.
    Hold,
}

impl Order<'_> {
    pub(super) fn terms(self) -> Terms {
        let none = Terms::of(Task::Idle, Pose::default());
        match self {
            Self::GoTo(tile) => Terms::of(Task::GoTo, Pose::of(tile)),
            Self::Hold => Terms { task: Task::Hold, ..none },
            Self::Stop => none,
            _ if !HAS_ORDERS => none,
            Self::Within { tile, range } => Terms { range, ..Terms::of(Task::Within, Pose::of(tile)) },
            Self::Nearest(tiles) => Terms { task: Task::Nearest, range: tiles.len() as u16, ..none },
            Self::Follow { unit, range } => Terms { task: Task::Follow, range, leader: unit, ..none },
            Self::Leave(area) => Terms { task: Task::Leave, poses: area_of(area), ..none },
        }
    }

    pub(super) fn choices(&self) -> &[[u16; 2]] {
        if let (true, Self::Nearest(tiles)) = (HAS_ORDERS, self) { bytemuck::must_cast_slice(tiles) } else { &[] }
    }

    /// Checks all but whom it is to follow.
    pub(super) fn check(self, bounds: Rect) -> Result<(), Error> {
        let on_map = |is_on_map: bool| is_on_map.ok_or(Error::OffMap);
        match self {
            Self::Stop | Self::Hold => Ok(()),
            Self::GoTo(tile) => on_map(bounds.contains(tile)),
            _ if !HAS_ORDERS => Err(Error::BadOrder),
            Self::Follow { .. } => Ok(()),
            Self::Within { tile, .. } => on_map(bounds.contains(tile)),
            Self::Nearest(tiles) if tiles.is_empty() || tiles.len() > MAX_CHOICES => Err(Error::BadOrder),
            Self::Nearest(tiles) => on_map(tiles.iter().all(|&tile| bounds.contains(tile))),
            Self::Leave(area) if area.width == 0 || area.height == 0 => Err(Error::BadOrder),
            Self::Leave(area) => on_map(area.intersection(bounds) == area),
        }
    }
}
