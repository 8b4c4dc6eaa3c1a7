//! Distance fields, stored in pages so that each takes room only for the ground that it covers.

use super::*;

/// A cell is zero until it is reached. It then holds the low bits of its cost, which are enough to compare neighbours.
pub const REACHED: u16 = 1 << 15;
pub const CLOSED: u16 = 1 << 14;
pub const COST: u16 = CLOSED - 1;

/// How much more `to` costs than `from`, a cell at most three steps away.
pub const fn rise(from: u16, to: u16) -> i32 {
    ((to.wrapping_sub(from) << 2) as i16 >> 2) as i32
}

tables! {
    /// What is known of one field. It is free when it has no users.
    pub struct Header {
        pub goal: Pose,
        pub users: u32,
        /// The stretch of the space's pages that its directory describes.
        first_page: u32,
        pages: u32,
        pub body: Body,
        /// Whether it is a group's, and whether an edit has touched it.
        pub is_shared: Flag,
        pub is_spoilt: Flag,
    }

    pub struct Pools {
        headers: Pool,
        pages: Pool,
        /// The length of a directory.
        pub stride: u64,
    }

    pub struct Fields(Pools) for sizes, this if HAS_FAST {
        header_pool: [u64; sizes.fields] keeps first(this.state.headers.touched),
        page_pool: [u64; sizes.field_pages] keeps first(this.state.pages.touched),
        pub headers: [Header; sizes.fields] keeps first(this.state.headers.touched),
        /// For each field and page of the space, one more than the page's place in `cells`, or zero.
        directories: [u32; sizes.fields.saturating_mul(sizes.pages)] keeps this.in_use().map(|field| this.span(field)),
        cells: [[u16; PAGE]; sizes.field_pages] keeps this.in_use().flat_map(|field| this.stored(field)),
    }
}

pub struct Field<'a> {
    directory: &'a [u32],
    first_page: usize,
    cells: &'a [[u16; PAGE]],
}

impl Field<'_> {
    /// The cell of a node that it covers.
    pub fn cell(&self, node: usize) -> Option<u16> {
        let place = *self.directory.get((node / PAGE).wrapping_sub(self.first_page))?;
        self.cells.get((place as usize).wrapping_sub(1))?.get(node % PAGE).copied().filter(|cell| cell & CLOSED != 0)
    }
}

impl<A: Access> Fields<'_, A> {
    pub fn header(&self, field: u32) -> Header {
        read(&self.headers, field as usize)
    }

    pub fn in_use(&self) -> impl Iterator<Item = u32> {
        (0..self.state.headers.touched).filter(|&field| self.header(field).users > 0)
    }

    fn span(&self, field: u32) -> Span {
        let start = field as usize * self.state.stride as usize;
        start..start + self.header(field).pages as usize
    }

    fn stored(&self, field: u32) -> impl Iterator<Item = Span> {
        self.get(field).directory.iter().filter(|&&place| place > 0).map(|&place| place as usize - 1..place as usize)
    }

    pub fn get(&self, field: u32) -> Field<'_> {
        let first_page = self.header(field).first_page as usize;
        Field { directory: self.directories.get(self.span(field)).unwrap_or_default(), first_page, cells: &self.cells }
    }

    pub fn has_room(&self) -> bool {
        (self.state.headers.taken as usize) < self.headers.len() && (self.state.pages.taken as usize) < self.cells.len()
    }
}

impl Fields<'_> {
    /// Copies the `touched` pages of a search into a field with one user, if there is room.
    pub fn store(&mut self, goal: Pose, body: Body, cells: &[u16], touched: &[u32]) -> Option<u32> {
        let (first_page, last) = (members(touched).next()?, members(touched).last()?);
        let mut page_pool = Links { words: self.page_pool, pool: &mut self.state.pages };
        (members(touched).count() <= page_pool.spare()).then_some(())?;
        let field = Links { words: self.header_pool, pool: &mut self.state.headers }.put(0)? - 1;
        let (pages, start) = (last + 1 - first_page, field as usize * self.state.stride as usize);
        let header = Header { goal, body, users: 1, first_page, pages, ..Zeroable::zeroed() };
        put(self.headers, field as usize, header);
        let directory = part_mut(self.directories, start, pages as usize);
        directory.fill(0);
        for page in members(touched) {
            let place = page_pool.put(0)?;
            put(directory, (page - first_page) as usize, place);
            put(self.cells, place as usize - 1, *part(cells, page as usize * PAGE, PAGE).first_chunk()?);
        }
        Some(field)
    }

    /// Marks the fields that an edit has touched.
    pub fn spoil(&mut self, is_touched: impl Fn(Field<'_>, Body) -> bool) {
        for field in 0..if HAS_FAST { self.state.headers.touched } else { 0 } {
            let header = self.header(field);
            if header.users > 0 && !header.is_spoilt.get() && is_touched(self.get(field), header.body) {
                edit(self.headers, field as usize, |header| header.is_spoilt.set(true));
            }
        }
    }

    /// Counts a user out, and frees the field after the last.
    pub fn leave(&mut self, field: u32) {
        let span = self.span(field);
        let Some(header) = self.headers.get_mut(field as usize) else { return };
        header.users = header.users.saturating_sub(1);
        if header.users == 0 {
            let mut page_pool = Links { words: self.page_pool, pool: &mut self.state.pages };
            self.directories.get(span).unwrap_or_default().iter().for_each(|&place| _ = page_pool.take(place));
            Links { words: self.header_pool, pool: &mut self.state.headers }.take(field + 1);
        }
    }
}
