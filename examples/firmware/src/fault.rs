//! How a robot fails. It never panics.

use giveway::{Error, Status};

/// Why a robot did not do its job.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(all(feature = "log", target_os = "none"), derive(defmt::Format))]
pub enum Fault {
    /// The library refused a call.
    Refused(Error),
    /// A search ended as it should not have.
    Unexpected(Status),
    /// A static was taken twice.
    MemoryInUse,
    /// The robot drove into something.
    Crashed,
    /// The robot took too long.
    TimedOut,
    /// The robot finished, with the wrong result.
    WrongResult,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// As `assert!`, without the panic.
pub fn ensure(condition: bool, otherwise: Fault) -> Result<(), Fault> {
    if condition { Ok(()) } else { Err(otherwise) }
}
