//! Exact distance fields in a bit a node, where every step costs the same and changes the node's parity.
//!
//! Neighbours there differ by exactly one step, and the lowest bit of a distance follows from the parity. So its second
//! bit says which neighbours are nearer. A word holds a page.

use super::*;

/// Whether fields leave out the pages that have no floor, so that more of them fit.
pub const fn is_packed(sizes: &Sizes) -> bool {
    HAS_FAST && sizes.bit_fields > 0 && sizes.bit_fields < sizes.units
}

tables! {
    pub struct Shape {
        pub pool: Pool,
        /// The words of a field.
        pub len: u32,
    }

    pub struct BitFields(Shape) for sizes, this {
        /// One for each field in use.
        pool: [u64; if is_packed(sizes) { sizes.units } else { sizes.bit_fields }] keeps first(this.state.pool.touched),
        /// For each page, one more than its place in a field, or zero. Empty if all are kept.
        pub packing: [u32; if is_packed(sizes) { sizes.pages } else { 0 }] as zeroed keeps first(this.packing.len() as u32),
        words: [u64; sizes.bit_fields.saturating_mul(sizes.pages)] keeps (0..this.state.pool.touched as usize)
            .filter(|&field| read(&this.pool, field) % (1 << LINK_SHIFT) != 0)
            .map(|field| field * this.state.len as usize..(field + 1) * this.state.len as usize),
    }
}

#[derive(Clone, Copy)]
pub struct BitField<'a> {
    words: &'a [u64],
    packing: &'a [u32],
}

impl BitField<'_> {
    /// The second bit of a node's distance.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn bit(&self, node: usize) -> u8 {
        let packed = self.packing.get(node / PAGE).filter(|_| HAS_FAST);
        let place = packed.map_or(node / PAGE, |&place| (place as usize).wrapping_sub(1));
        (read(self.words, place) >> (node % PAGE)) as u8 & 1
    }
}

impl<A: Access> BitFields<'_, A> {
    pub fn get(&self, field: u32) -> BitField<'_> {
        let len = self.state.len as usize;
        BitField { words: part(&self.words, field as usize * len, len), packing: &self.packing }
    }

    pub fn capacity(&self) -> usize {
        self.pool.len().min(self.words.len().checked_div(self.state.len as usize).unwrap_or(usize::MAX))
    }
}

impl BitFields<'_> {
    /// A new field, if there is room: its number, its words, and where each page goes in them.
    pub fn create(&mut self) -> Option<(u32, &mut [u64], &[u32])> {
        let len = ((self.state.pool.taken as usize) < self.capacity()).then_some(self.state.len as usize)?;
        let field = Links { words: self.pool, pool: &mut self.state.pool }.put(1)? - 1;
        Some((field, part_mut(self.words, field as usize * len, len), self.packing))
    }

    pub fn free(&mut self, field: u32) {
        Links { words: self.pool, pool: &mut self.state.pool }.take(field + 1);
    }
}
