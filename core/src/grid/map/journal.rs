//! A map's version, its digest and its latest edits.

use super::GridConfig;
use crate::grid::geometry::Rect;
use crate::memory::Digest;

/// One call that changed a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Edit {
    /// A rectangle round every tile that changed.
    pub area: Rect,
    /// Whether, for some class, a tile opened or got cheaper.
    pub eased: bool,
    /// Whether, for some class, a tile closed or got dearer.
    pub hindered: bool,
}

impl Edit {
    /// A side takes 15 bits, which leaves the top bit of its 16 for a flag.
    pub(crate) fn pack(self) -> u64 {
        let Rect { x, y, width, height } = self.area;
        let fields = [x, y, width | u16::from(self.eased) << 15, height | u16::from(self.hindered) << 15];
        fields.iter().fold(0, |word, &field| word << 16 | u64::from(field))
    }

    pub(crate) fn unpack(word: u64) -> Self {
        let [x, y, width, height] = [(word >> 48) as u16, (word >> 32) as u16, (word >> 16) as u16, word as u16];
        Self {
            area: Rect::new(x, y, width & 0x7FFF, height & 0x7FFF),
            eased: width > 0x7FFF,
            hindered: height > 0x7FFF,
        }
    }
}

/// One state of one grid, from [`Map::stamp`](super::Map::stamp): its version, and a 64-bit digest of its settings and of
/// every edit so far.
///
/// Grids with equal stamps have the same tiles, and weigh their floor alike. A copy has the stamp of its original until
/// they are edited differently. A stamp is for comparing within one program, and not for saving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    version: u64,
    digest: Digest,
}

impl Stamp {
    /// The stamp of no grid, for whatever has not seen one yet.
    pub(crate) const NONE: Self = Self { version: 0, digest: Digest(0) };
}

/// The first words of a grid's block: the version, the digest, then a ring of edits, each with the digest before it.
pub(super) struct Journal;

impl Journal {
    const VERSION: usize = 0;
    const DIGEST: usize = 1;
    const RING: usize = 2;

    /// A power of two.
    const fn capacity(config: GridConfig) -> u64 {
        if config.compact { 4 } else { 64 }
    }

    /// Where the edit that ended `version` is. The next word is the digest that the map had at that version.
    const fn place(config: GridConfig, version: u64) -> usize {
        Self::RING + 2 * (version & (Self::capacity(config) - 1)) as usize
    }

    pub const fn words(config: GridConfig) -> usize {
        Self::RING + 2 * Self::capacity(config) as usize
    }

    #[inline]
    pub fn version(block: &[u64]) -> u64 {
        block.get(Self::VERSION).copied().unwrap_or(0)
    }

    #[inline]
    pub fn digest(block: &[u64]) -> Digest {
        Digest(block.get(Self::DIGEST).copied().unwrap_or(0))
    }

    #[inline]
    pub fn stamp(block: &[u64]) -> Stamp {
        Stamp { version: Self::version(block), digest: Self::digest(block) }
    }

    /// Starts the digest of a zeroed journal from the settings that bear on a query's answer.
    pub fn start(config: GridConfig, block: &mut [u64]) {
        let GridConfig { width, height, rules, terrain_kinds, classes, compact, .. } = config;
        let size = u32::from(width) << 16 | u32::from(height);
        let moves = (rules.corners as u32) << 2 | (rules.diagonal_cost as u32) << 1 | u32::from(rules.diagonals);
        let rest = u32::from(terrain_kinds) << 16 | u32::from(classes) << 8 | moves << 1 | u32::from(compact);
        if let Some(digest) = block.get_mut(Self::DIGEST) {
            *digest = Digest::NEW.with(size).with(rest).0;
        }
    }

    /// Adds an edit. `changes` is a digest of what it changed, and to what.
    pub fn record(config: GridConfig, block: &mut [u64], edit: Edit, changes: Digest) {
        let Stamp { version, digest } = Self::stamp(block);
        for (place, words) in [
            (Self::place(config, version), [edit.pack(), digest.0]),
            (Self::VERSION, [version.wrapping_add(1), digest.with_word(changes.0).0]),
        ] {
            if let Some(slots) = block.get_mut(place..).and_then(<[u64]>::first_chunk_mut) {
                *slots = words;
            }
        }
    }

    pub fn since(config: GridConfig, block: &[u64], version: u64) -> Option<impl Iterator<Item = Edit> + Clone> {
        let count = Self::version(block).wrapping_sub(version);
        let edit = move |age| block.get(Self::place(config, version.wrapping_add(age))).copied().map(Edit::unpack);
        (count <= Self::capacity(config)).then(|| (0..count).filter_map(edit))
    }

    /// As [`since`](Self::since), if the map had the stamp's digest at the stamp's version.
    pub fn after(config: GridConfig, block: &[u64], stamp: Stamp) -> Option<impl Iterator<Item = Edit> + Clone> {
        let is_latest = stamp.version == Self::version(block);
        let place = if is_latest { Self::DIGEST } else { Self::place(config, stamp.version) + 1 };
        Self::since(config, block, stamp.version)
            .filter(|_| stamp != Stamp::NONE && block.get(place) == Some(&stamp.digest.0))
    }
}
