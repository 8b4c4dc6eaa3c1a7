//! A map's version and its latest edits.

use super::{GridConfig, Rect};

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

/// The first words of a grid's block: the version, then a ring of edits.
pub(super) struct Journal;

impl Journal {
    /// A power of two.
    const fn capacity(config: GridConfig) -> u64 {
        if config.compact { 4 } else { 64 }
    }

    const fn place(config: GridConfig, version: u64) -> usize {
        1 + (version & (Self::capacity(config) - 1)) as usize
    }

    pub const fn words(config: GridConfig) -> usize {
        1 + Self::capacity(config) as usize
    }

    #[inline]
    pub fn version(block: &[u64]) -> u64 {
        block.first().copied().unwrap_or(0)
    }

    pub fn record(config: GridConfig, block: &mut [u64], edit: Edit) {
        let version = Self::version(block);
        for (place, word) in [(Self::place(config, version), edit.pack()), (0, version.wrapping_add(1))] {
            if let Some(slot) = block.get_mut(place) {
                *slot = word;
            }
        }
    }

    pub fn since(config: GridConfig, block: &[u64], version: u64) -> Option<impl Iterator<Item = Edit> + Clone> {
        let count = Self::version(block).wrapping_sub(version);
        let edit = move |age| block.get(Self::place(config, version.wrapping_add(age))).copied().map(Edit::unpack);
        (count <= Self::capacity(config)).then(|| (0..count).filter_map(edit))
    }
}
