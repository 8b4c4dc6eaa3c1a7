//! Checkpoints: everything that affects later moves, for one release and one configuration.

use super::*;

const MARK: Mark = *b"GWCP";

/// How the edits that the crowd has yet to notice are told: not at all before its first tick, as too many, or by count.
const UNSEEN: u32 = 0;
const TOO_MANY: u32 = 1;
const LISTED: u32 = 2;

fn release() -> u64 {
    digest(env!("CARGO_PKG_VERSION").as_bytes()) ^ size_of::<State>() as u64
}

impl CrowdConfig {
    /// A hash of every setting of a crowd and of its map that affects a move.
    fn fingerprint(&self, grid: GridConfig) -> Result<u64, Error> {
        let Capacity { route_pieces, group_fields, bit_fields, flow_fields, jump_points, frontier, .. } = self.capacity;
        let Capacity { clearance_maps, nearby_tiles, knot_tiles, knot_states, knots, knot_steps, .. } = self.capacity;
        let mut bytes = [0; 128];
        let mut out = Writer::new(&mut bytes, MARK);
        write_settings(&mut out, &Self { grid: GridConfig { indexed: false, ..grid }, ..*self });
        out.numbers([route_pieces, group_fields, bit_fields, flow_fields, jump_points, frontier, nearby_tiles]);
        out.numbers([knot_tiles, knot_states, knots, knot_steps, clearance_maps]);
        // What this build makes of them.
        out.numbers([self.finder().is_some(), HAS_FAST && group_fields | flow_fields > 0, self.clearance_words() > 0]);
        out.numbers([HAS_GROUPS, HAS_ORDERS, HAS_JOINT_SEARCH, HAS_LOCAL_SEARCH]);
        out.seal()?;
        Ok(digest(&bytes))
    }

    /// A length that no [checkpoint](Crowd::checkpoint) of this configuration exceeds, for a buffer of fixed size. Most
    /// are far shorter.
    pub const fn max_checkpoint_len(self) -> usize {
        let head = WRAPPING + 2 * 8 + size_of::<State>() + size_of::<Errand>() + 1024;
        // Every other word of a set may begin a span, and so may each page of a field.
        let (sizes, kept) = (self.sizes(), engine_words(&self.sizes())[1].saturating_mul(8));
        let Sizes { cells, pages, units, fields, field_pages, plans, .. } = sizes;
        let spans = total(&[cells / 32, 3 * pages, 3 * units, fields, field_pages, plans, 128]);
        total(&[head, self.grid.planes_len().saturating_mul(9), kept, spans.saturating_mul(SPAN_HEAD)])
    }
}

impl<B: AsRef<[u64]>> Crowd<B> {
    fn write_checkpoint<'a>(&self, map: Map<'_>, buffer: &'a mut [u8]) -> Result<Writer<'a>, Error> {
        self.config.check_map(map)?;
        let mut out = Writer::new(buffer, MARK);
        out.records(&[release(), self.config.fingerprint(map.config())?]);
        out.record(self.state);
        out.record(self.errand);
        match self.memo.stamp.map(|stamp| map.edits_after(stamp)) {
            None => out.number(UNSEEN),
            Some(None) => out.number(TOO_MANY),
            Some(Some(edits)) => {
                out.number(LISTED + edits.clone().count() as u32);
                edits.for_each(|edit| out.record(edit.pack()));
            }
        }
        out.runs(map.planes());
        self.view(map).write(&mut out);
        Ok(out)
    }

    /// The length of the [`checkpoint`](Self::checkpoint) that would be taken now.
    ///
    /// # Errors
    /// [`Error::WrongMap`].
    pub fn checkpoint_len(&self, map: Map<'_>) -> Result<usize, Error> {
        Ok(self.write_checkpoint(map, &mut [])?.sealed_len())
    }

    /// Writes everything about the crowd and its map that affects a later move to the start of `buffer`, and gives its
    /// length. Equal states give equal bytes on every platform. Only this release reads them: to keep a game for
    /// longer, [`save`](Self::save) it.
    ///
    /// ```
    /// # use giveway::{Crowd, CrowdConfig, Grid, GridConfig, Order, Tile, UnitDef};
    /// # let config = GridConfig::new(16, 16);
    /// # let mut grid = Grid::<Vec<u64>>::new(config)?;
    /// # let mut crowd = Crowd::<Vec<u64>>::new(CrowdConfig::new(config, 10))?;
    /// # let unit = crowd.add(grid.map(), UnitDef::at(Tile::new(0, 0)))?;
    /// # crowd.order(unit, Order::GoTo(Tile::new(12, 5)))?;
    /// let mut bytes = vec![0; crowd.checkpoint_len(grid.map())?];
    /// crowd.checkpoint(grid.map(), &mut bytes)?;
    /// let hash = crowd.hash();
    ///
    /// grid.set_wall(Tile::new(5, 5), true)?;
    /// crowd.step(grid.map())?;
    /// crowd.restore(&mut grid, &bytes)?;
    /// assert_eq!(crowd.hash(), hash);
    /// assert!(!grid.map().is_wall(Tile::new(5, 5)));
    /// # Ok::<(), giveway::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::WrongMap`], or [`Error::BufferTooSmall`], after which the buffer holds nothing of use.
    pub fn checkpoint(&self, map: Map<'_>, buffer: &mut [u8]) -> Result<usize, Error> {
        self.write_checkpoint(map, buffer)?.seal()
    }
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Crowd<B> {
    /// Makes the crowd and its map what they were at a [`checkpoint`](Self::checkpoint), which must be all of `bytes`.
    /// The grid is edited where it differs.
    ///
    /// The checksum guards against accidents and not against forgery: bytes made to pass it may make a later call panic
    /// or hang. Take only [saves](Self::load) from strangers.
    ///
    /// # Errors
    /// [`Error::Foreign`], [`Error::Damaged`], [`Error::WrongConfig`] or [`Error::WrongMap`].
    pub fn restore<G: AsRef<[u64]> + AsMut<[u64]>>(&mut self, grid: &mut Grid<G>, bytes: &[u8]) -> Result<(), Error> {
        /// More than any journal holds.
        const MANY_EDITS: u32 = 1 << 8;
        self.config.check_map(grid.map())?;
        let (mut reader, config) = (Reader::open(bytes, MARK)?, grid.map().config());
        (reader.record::<u64>()? == release()).ok_or(Error::Foreign)?;
        (reader.record::<u64>()? == self.config.fingerprint(config)?).ok_or(Error::WrongConfig)?;
        let (state, errand, pending): (State, Errand, u32) = (reader.record()?, reader.record()?, reader.number()?);
        require(pending < MANY_EDITS)?;
        let mut edits = reader;
        reader.bytes(8 * pending.saturating_sub(LISTED) as usize)?;
        let (planes, mut tables) = (super::read_map(&mut reader, config)?, reader);
        self.engine(Map::BLANK).read(&mut reader, false)?;
        reader.finish()?;

        self.engine(Map::BLANK).wipe();
        self.engine(Map::BLANK).read(&mut tables, true)?;
        grid.set_planes(planes)?;
        // The journal is told of those edits again, so that it overflows just when it would have.
        let stamp = if pending == TOO_MANY { Stamp::NONE } else { grid.map().stamp() };
        for _ in LISTED..pending {
            grid.recall(Edit::unpack(edits.record()?));
        }
        (self.state, self.errand, self.joint_search) = (state, errand, SearchState::new());
        // The clearance maps are still there, but show no map.
        let copies = core::mem::take(&mut self.memo).copies.map(|shown| shown.and(Some(Stamp::NONE)));
        (self.memo.stamp, self.memo.copies) = ((pending != UNSEEN).then_some(stamp), copies);
        let (mut engine, mut router, _) = self.parts(grid.map());
        engine.occupy_all();
        router.update_clearances(grid.map());
        Ok(())
    }
}
