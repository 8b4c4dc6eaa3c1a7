//! Blocks of memory for the library.

use crate::{Error, Result};

/// A block of zeroes, which the system hands over only as it is touched. One that it will not promise is an error,
/// where `vec!` alone would abort.
pub fn block(words: usize) -> Result<Vec<u64>> {
    let refusal = |_| Error::new(format!("this needs {} MiB of memory, which is more than there is", words >> 17));
    let mut trial = Vec::<u64>::new();
    trial.try_reserve_exact(words).map_err(refusal)?;
    // The optimiser takes an allocation that nothing uses to succeed.
    drop(std::hint::black_box(trial));
    Ok(vec![0; words])
}
