//! The encodings that checkpoints and saves share. Each is a mark, a body and a checksum.

use super::*;

/// The first bytes, which say what the rest is.
pub type Mark = [u8; 4];

/// The bytes round a body.
pub const WRAPPING: usize = size_of::<Mark>() + size_of::<u64>();

pub fn digest(bytes: &[u8]) -> u64 {
    twox_hash::XxHash64::oneshot(0, bytes)
}

/// Fills a buffer, and goes on counting once that is full.
pub struct Writer<'a> {
    buffer: &'a mut [u8],
    len: usize,
}

impl<'a> Writer<'a> {
    pub fn new(buffer: &'a mut [u8], mark: Mark) -> Self {
        let mut writer = Self { buffer, len: 0 };
        writer.record(mark);
        writer
    }

    pub fn records<T: Record>(&mut self, records: &[T]) {
        let start = self.len;
        self.len = start.saturating_add(size_of_val(records));
        let mut room = self.buffer.get_mut(start..self.len).unwrap_or_default();
        for record in records {
            let Some(bytes) = room.split_off_mut(..size_of::<T>()) else { return };
            let record = [record.little_endian()];
            bytes.iter_mut().zip(bytemuck::must_cast_slice(&record)).for_each(|(to, from)| *to = *from);
        }
    }

    pub fn record<T: Record>(&mut self, record: T) {
        self.records(&[record]);
    }

    /// Seven bits to a byte, lowest first, with the top bit set in all but the last.
    pub fn number(&mut self, number: impl Into<u64>) {
        let mut number = number.into();
        while number > 0x7F {
            self.record(number as u8 | 0x80);
            number >>= 7;
        }
        self.record(number as u8);
    }

    pub fn numbers<const N: usize>(&mut self, numbers: [impl Into<u64>; N]) {
        numbers.into_iter().for_each(|number| self.number(number));
    }

    /// Each run of equal words as its length and the word.
    pub fn runs(&mut self, words: impl Iterator<Item = u64>) {
        let mut end_run = |(len, word): (u32, u64)| {
            if len > 0 {
                self.number(len);
                self.record(word);
            }
        };
        let last = words.fold((0, 0), |run, word| {
            if word == run.1 {
                return (run.0 + 1, word);
            }
            end_run(run);
            (1, word)
        });
        end_run(last);
    }

    /// The length that the whole will have.
    pub const fn sealed_len(&self) -> usize {
        self.len.saturating_add(size_of::<u64>())
    }

    /// Adds the checksum, and gives the length.
    pub fn seal(mut self) -> Result<usize, Error> {
        let sealed = self.buffer.get(..self.sealed_len()).ok_or(Error::BufferTooSmall)?;
        self.record(digest(sealed.get(..self.len).unwrap_or_default()));
        Ok(self.len)
    }
}

pub fn require(is_sound: bool) -> Result<(), Error> {
    is_sound.ok_or(Error::Damaged)
}

/// Reads what a [`Writer`] wrote. A copy reads on by itself.
#[derive(Clone, Copy)]
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// The body, if the mark and the checksum are right.
    pub fn open(bytes: &'a [u8], mark: Mark) -> Result<Self, Error> {
        require(!mark.starts_with(bytes))?;
        let rest = bytes.strip_prefix(&mark).ok_or(Error::Foreign)?;
        let (body, checksum) = rest.split_last_chunk().ok_or(Error::Damaged)?;
        require(digest(bytes.get(..mark.len() + body.len()).unwrap_or_default()) == u64::from_le_bytes(*checksum))?;
        Ok(Self(body))
    }

    pub fn finish(self) -> Result<(), Error> {
        require(self.0.is_empty())
    }

    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..len).ok_or(Error::Damaged)
    }

    pub fn record<T: Record>(&mut self) -> Result<T, Error> {
        bytemuck::try_pod_read_unaligned(self.bytes(size_of::<T>())?).map(T::little_endian).or(Err(Error::Damaged))
    }

    pub fn number<T: TryFrom<u32>>(&mut self) -> Result<T, Error> {
        let mut number = 0u64;
        for shift in [0, 7, 14, 21, 28] {
            let byte: u8 = self.record()?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return u32::try_from(number).ok().and_then(|number| number.try_into().ok()).ok_or(Error::Damaged);
            }
        }
        Err(Error::Damaged)
    }

    pub fn choice<T: Copy>(&mut self, options: &[T]) -> Result<T, Error> {
        options.get(self.number::<usize>()?).copied().ok_or(Error::Damaged)
    }

    pub fn truth(&mut self) -> Result<bool, Error> {
        self.choice(&[false, true])
    }

    /// Reads past the runs of `len` words, each of which must pass `is_allowed` at its places, and gives the words.
    pub fn runs(&mut self, len: usize, is_allowed: &dyn Fn(Span, u64) -> bool) -> Result<Runs<'a>, Error> {
        let (first, mut place) = (*self, 0usize);
        while place < len {
            let end = place.saturating_add(self.number()?);
            require(place < end && end <= len && is_allowed(place..end, self.record()?))?;
            place = end;
        }
        Ok(Runs { rest: Self(first.0.get(..first.0.len() - self.0.len()).unwrap_or_default()), left: 0, word: 0 })
    }
}

/// The words of runs that have been checked.
pub struct Runs<'a> {
    rest: Reader<'a>,
    left: u32,
    word: u64,
}

impl Iterator for Runs<'_> {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        if self.left == 0 {
            (self.left, self.word) = (self.rest.number().ok()?, self.rest.record().ok()?);
        }
        self.left -= 1;
        Some(self.word)
    }
}
