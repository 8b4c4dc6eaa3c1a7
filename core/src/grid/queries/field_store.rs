//! The distance field store, in which a flood's search keeps its nodes: a cost and a mark for every tile.

use super::Zone;
use crate::grid::geometry::{Direction, Tile};
use crate::search::{Cost, Full, Reached, Revisit, Store, Unsigned};

/// A tile's mark is zero until it is reached. Its low three bits are then the direction that it was reached from.
#[derive(Clone, Copy)]
pub(super) struct Mark(pub u8);

impl Mark {
    const SOURCE: u8 = 8;
    const REACHED: u8 = 16;
    const CLOSED: u8 = 32;

    #[inline]
    pub const fn is_closed(self) -> bool {
        self.0 & Self::CLOSED != 0
    }

    #[inline]
    pub fn direction(self) -> Option<Direction> {
        (self.0 & (Self::REACHED | Self::SOURCE) == Self::REACHED).then(|| Direction::from_index(self.0))
    }
}

/// A tile's id is its two coordinates in one word, which spares a division.
pub(super) struct FieldStore<'a, C> {
    pub width: u16,
    /// Paths that cost more than this are dropped.
    pub limit: C,
    /// A bounding box of every tile with a mark.
    pub touched: &'a mut Zone,
    pub marks: &'a mut [u8],
    pub costs: &'a mut [C],
}

#[inline]
const fn id_of(tile: Tile) -> u32 {
    (tile.y as u32) << 16 | tile.x as u32
}

#[inline]
const fn tile_of(id: u32) -> Tile {
    Tile::new(id as u16, (id >> 16) as u16)
}

impl<C: Unsigned> FieldStore<'_, C> {
    #[inline]
    fn index(&self, id: u32) -> usize {
        (id >> 16) as usize * usize::from(self.width) + (id & 0xFFFF) as usize
    }

    #[inline]
    fn mark_of(&self, id: u32) -> Mark {
        Mark(self.marks.get(self.index(id)).copied().unwrap_or(0))
    }
}

impl<C: Cost<Bits = C> + Unsigned> Store for FieldStore<'_, C> {
    type Node = Tile;
    type Cost = C;
    type Entry = [C; 2];

    /// The field wipes the marks beforehand, within its budget.
    fn clear(&mut self) {}

    fn mark(&self) -> u32 {
        0
    }

    fn restore(&mut self, _mark: u32) {}

    #[inline(always)]
    fn offer(
        &mut self,
        tile: Tile,
        cost: C,
        from: Option<Reached<Tile, C>>,
        _: Revisit,
    ) -> Result<Option<[C; 2]>, Full> {
        let index = self.index(id_of(tile));
        let (mark, known) = self.marks.get_mut(index).zip(self.costs.get_mut(index)).ok_or(Full)?;
        if (*mark != 0 && cost >= *known) || cost > self.limit {
            return Ok(None);
        }
        let link = from.and_then(|from| tile.direction_to(from.node));
        (*mark, *known) = (Mark::REACHED | link.map_or(Mark::SOURCE, |direction| direction as u8), cost);
        *self.touched = self.touched.union(Zone::at(tile));
        Ok(Some([C::truncate(id_of(tile).into()), C::ZERO]))
    }

    #[inline]
    fn read(&self, [id, _]: [C; 2]) -> Option<Reached<Tile, C>> {
        // A bucket may give up a tile's stale entry before its best.
        let id = id.widen() as u32;
        Some(Reached { id, node: tile_of(id), cost: self.cost(id)? })
    }

    #[inline]
    fn close(&mut self, [id, _]: [C; 2]) -> bool {
        let mark = self.marks.get_mut(self.index(id.widen() as u32));
        mark.is_some_and(|mark| !Mark(core::mem::replace(mark, *mark | Mark::CLOSED)).is_closed())
    }

    fn reopen(&mut self, [id, _]: [C; 2]) {
        if let Some(mark) = self.marks.get_mut(self.index(id.widen() as u32)) {
            *mark &= !Mark::CLOSED;
        }
    }

    fn is_closed(&self, id: u32) -> bool {
        self.mark_of(id).is_closed()
    }

    fn find(&self, tile: Tile) -> Option<u32> {
        Some(id_of(tile)).filter(|&id| self.mark_of(id).0 != 0)
    }

    fn ids(&self) -> impl Iterator<Item = u32> {
        self.touched.rect().tiles().filter_map(|tile| self.find(tile))
    }

    #[inline]
    fn node(&self, id: u32) -> Option<Tile> {
        Some(tile_of(id))
    }

    #[inline]
    fn cost(&self, id: u32) -> Option<C> {
        self.costs.get(self.index(id)).copied()
    }

    #[inline]
    fn parent(&self, id: u32) -> Option<u32> {
        Some(id_of(tile_of(id).step(self.mark_of(id).direction()?)))
    }
}
