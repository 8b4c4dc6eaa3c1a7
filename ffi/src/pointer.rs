//! Reading and writing through C's pointers. Each is checked before a call changes anything.

use core::slice;

use crate::status::{
    GW_ERROR_BAD_LENGTH, GW_ERROR_MISALIGNED, GW_ERROR_NULL, GW_OK, GW_TRUNCATED, Refusal, Result, gw_status,
};

#[inline]
pub(crate) fn check<T>(pointer: *const T) -> Result<()> {
    if pointer.is_null() {
        Err(Refusal(GW_ERROR_NULL))
    } else if !pointer.is_aligned() {
        Err(Refusal(GW_ERROR_MISALIGNED))
    } else {
        Ok(())
    }
}

#[inline]
pub(crate) fn check_array<T>(first: *const T, count: usize) -> Result<()> {
    match count {
        0 => Ok(()),
        _ if count > isize::MAX as usize / size_of::<T>() => Err(Refusal(GW_ERROR_BAD_LENGTH)),
        _ => check(first),
    }
}

/// A copy, which no callback can change under the call.
#[inline]
pub(crate) unsafe fn input<T: Copy>(pointer: *const T) -> Result<T> {
    check(pointer).map(|()| unsafe { pointer.read() })
}

#[inline]
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize) -> Result<&'a [T]> {
    check_array(first, count)?;
    Ok(if count == 0 { &[] } else { unsafe { slice::from_raw_parts(first, count) } })
}

/// Where one result goes, if anywhere.
pub(crate) struct Output<T>(*mut T);

impl<T> Output<T> {
    #[inline]
    pub unsafe fn new(pointer: *mut T) -> Result<Self> {
        check(pointer).map(|()| Self(pointer))
    }

    #[inline]
    pub unsafe fn optional(pointer: *mut T) -> Result<Self> {
        if pointer.is_null() { Ok(Self(pointer)) } else { unsafe { Self::new(pointer) } }
    }

    #[inline]
    pub fn set(self, value: T) {
        if !self.0.is_null() {
            // SAFETY: the constructors' callers vouch for a pointer that is not null and is aligned.
            unsafe { self.0.write(value) };
        }
    }
}

/// Where a list goes. It keeps what fits and counts the rest.
pub(crate) struct List<T> {
    first: *mut T,
    capacity: usize,
    len: usize,
    count: Output<usize>,
}

impl<T> List<T> {
    pub unsafe fn new(first: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        check_array(first, capacity)?;
        Ok(Self { first, capacity, len: 0, count: unsafe { Output::new(count) }? })
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.len < self.capacity {
            // SAFETY: `new`'s caller vouches for `capacity` items.
            unsafe { self.first.add(self.len).write(item) };
        }
        self.len = self.len.saturating_add(1);
    }

    pub fn finish(self) -> gw_status {
        self.count.set(self.len);
        if self.len > self.capacity { GW_TRUNCATED } else { GW_OK }
    }

    pub fn fill(mut self, items: impl IntoIterator<Item = impl Into<T>>) -> gw_status {
        items.into_iter().for_each(|item| self.push(item.into()));
        self.finish()
    }
}
