//! A bit for each tile, row by row, readable a word at a time from any tile.

use super::Tile;

/// Spare bits before the first row and after the last, so that a word can be read round any tile.
const MARGIN: u32 = 128;

/// So many bits from any place on lie within eight bytes.
pub(in crate::grid) const STRETCH: u16 = 56;

/// The geometry of bit rows. A border of spare bits surrounds the map: a row above, a row below, and at least one bit
/// between each row and the next.
#[derive(Clone, Copy, Debug)]
pub(in crate::grid) struct Shape {
    pub width: u16,
    pub height: u16,
    /// Bits from one row to the next, a whole number of bytes.
    pub stride: u32,
}

impl Shape {
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height, stride: (width as u32 / 8 + 1) * 8 }
    }

    pub const fn bytes(self) -> usize {
        (self.stride / 8 * (self.height as u32 + 2) + MARGIN / 4) as usize
    }

    /// The place of a tile's bit.
    #[inline]
    pub const fn place(self, tile: Tile) -> u32 {
        (tile.y as u32 + 1).wrapping_mul(self.stride).wrapping_add(tile.x as u32 + MARGIN)
    }

    #[inline]
    pub const fn contains(self, tile: Tile) -> bool {
        tile.x < self.width && tile.y < self.height
    }

    /// Sets the bit of every tile.
    pub fn fill(self, bytes: &mut [u8]) {
        for y in 0..self.height {
            let start = self.place(Tile::new(0, y)) as usize / 8;
            if let Some([whole @ .., last]) = bytes.get_mut(start..start + self.stride as usize / 8) {
                whole.fill(u8::MAX);
                *last = (1 << (self.width % 8)) - 1;
            }
        }
    }
}

/// A bit for each tile of a map, such as whether it is open to a class. Everything off the map reads as zero.
#[derive(Clone, Copy, Debug)]
pub struct BitRows<'a> {
    pub(in crate::grid) bytes: &'a [u8],
    pub(in crate::grid) shape: Shape,
}

impl BitRows<'_> {
    /// The bit of `tile`.
    #[inline]
    pub fn get(self, tile: Tile) -> bool {
        self.shape.contains(tile) && self.few(self.shape.place(tile)) & 1 != 0
    }

    /// The bits of the 64 tiles from `first` eastward, `first` in the lowest.
    #[inline]
    pub fn word(self, first: Tile) -> u64 {
        if !self.shape.contains(first) {
            return 0;
        }
        let place = self.shape.place(first);
        let bits = self.many(place) | self.many(place + 56) << 56;
        bits & u64::MAX >> 64u16.saturating_sub(self.shape.width - first.x)
    }

    /// At least 9 bits from `place` on, lowest first.
    #[inline]
    pub(in crate::grid) fn few(self, place: u32) -> u32 {
        u32::from(u16::from_le_bytes(self.chunk(place))) >> (place % 8)
    }

    /// At least 57 bits from `place` on, lowest first.
    #[inline]
    pub(in crate::grid) fn many(self, place: u32) -> u64 {
        u64::from_le_bytes(self.chunk(place)) >> (place % 8)
    }

    #[inline]
    fn chunk<const N: usize>(self, place: u32) -> [u8; N] {
        let start = place as usize / 8;
        self.bytes.get(start..start + N).and_then(|bytes| bytes.try_into().ok()).unwrap_or([0; N])
    }

    /// The bits of the eight neighbours of a tile on the map, as a mask of directions.
    #[inline]
    pub(in crate::grid) fn around(self, tile: Tile) -> u8 {
        let (west, stride) = (self.shape.place(tile) - 1, self.shape.stride);
        directions([self.few(west - stride), self.few(west), self.few(west + stride)])
    }

    /// The same for squares of `size`, each of which counts if all its bits are set. The one at `tile` is on the map.
    #[inline(never)]
    pub(in crate::grid) fn around_square(self, tile: Tile, size: u8) -> u8 {
        let (corner, size) = (self.shape.place(tile) - 1 - self.shape.stride, u32::from(size));
        let row = |row: u32| self.few(corner + row * self.shape.stride);
        let (shared, second, last) = ((2..size).fold(u32::MAX, |bits, index| bits & row(index)), row(1), row(size));
        let columns = [row(0) & second & shared, second & shared & last, shared & last & row(size + 1)];
        directions(columns.map(|bits| (1..size).fold(bits, |square, shift| square & bits >> shift)))
    }
}

/// The mask of directions for the lowest three bits of three rows.
#[inline]
fn directions([above, level, below]: [u32; 3]) -> u8 {
    // Each table spreads one row's three bits, west to east, over their directions' bits.
    const ABOVE: [u8; 8] = [0x00, 0x80, 0x01, 0x81, 0x10, 0x90, 0x11, 0x91];
    const LEVEL: [u8; 8] = [0x00, 0x08, 0x00, 0x08, 0x02, 0x0A, 0x02, 0x0A];
    const BELOW: [u8; 8] = [0x00, 0x40, 0x04, 0x44, 0x20, 0x60, 0x24, 0x64];
    let spread = |table: &[u8; 8], bits| table.get(bits as usize & 7).copied().unwrap_or(0);
    spread(&ABOVE, above) | spread(&LEVEL, level) | spread(&BELOW, below)
}

/// Sets or clears the bit at `place` of the rows that begin at byte `start`.
#[inline]
pub(in crate::grid) fn put(bytes: &mut [u8], start: usize, place: u32, bit: bool) {
    if let Some(byte) = bytes.get_mut(start + place as usize / 8) {
        *byte = *byte & !(1 << (place % 8)) | u8::from(bit) << (place % 8);
    }
}

/// Inverts some of the [`STRETCH`] bits from `place` on, in the rows that begin at byte `start`.
#[inline]
pub(in crate::grid) fn flip(bytes: &mut [u8], start: usize, place: u32, bits: u64) {
    if let Some(chunk) = bytes.get_mut(start + place as usize / 8..).and_then(<[u8]>::first_chunk_mut) {
        *chunk = (u64::from_le_bytes(*chunk) ^ bits << (place % 8)).to_le_bytes();
    }
}
