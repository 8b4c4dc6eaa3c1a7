//! Objects in the caller's memory: a header, then the core's block. A handle points at the header.

use core::ffi::c_void;
use core::ops::{Deref, DerefMut};
use core::slice;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use giveway::Error;

use crate::pointer::{Output, check, input};
use crate::status::{GW_ERROR_BAD_HANDLE, GW_ERROR_BUSY, Refusal, Result, answer, gw_status};

/// The alignment of an object's memory, in bytes. `malloc` and an array of `uint64_t` both have it.
pub const GW_ALIGNMENT: usize = 8;

/// It lives as long as its handle may be used.
pub(crate) type Block = &'static mut [u64];

/// What a handle stands for.
pub(crate) trait Object: Sized {
    type Def: Copy;

    /// Tells this kind of handle from the others.
    const TAG: [u8; 4];

    /// Checks all of `def`, so that `build` cannot fail once the memory has been wiped.
    fn words(def: &Self::Def) -> Result<usize>;

    fn build(def: &Self::Def, block: Block) -> Result<Self>;
}

#[repr(C, align(8))]
struct Header<T> {
    /// The tag mixed with the header's address, so that a copy, whose block is still the original's, is refused.
    seal: u32,
    /// How many calls with callbacks are reading the object, or `LOCKED` while one is changing it. Other calls cannot
    /// be re-entered, so they only look.
    users: AtomicU32,
    object: T,
}

/// cbindgen:ignore
const LOCKED: u32 = u32::MAX;

fn seal<T: Object>(header: *const Header<T>) -> u32 {
    u32::from_le_bytes(T::TAG) ^ header.addr() as u32
}

fn bytes_for<T: Object>(words: usize) -> Result<usize> {
    let bytes = words.saturating_mul(8).saturating_add(size_of::<Header<T>>());
    if bytes > isize::MAX as usize { Err(Error::TooLarge.into()) } else { Ok(bytes) }
}

/// The body of every `gw_*_size`.
pub(crate) unsafe fn size<T: Object>(def: *const T::Def, bytes: *mut usize) -> gw_status {
    answer(|| unsafe {
        Output::new(bytes)?.set(bytes_for::<T>(T::words(&input(def)?)?)?);
        Ok(())
    })
}

/// The body of every `gw_*_init`.
pub(crate) unsafe fn init<T: Object>(
    def: *const T::Def,
    memory: *mut c_void,
    bytes: usize,
    handle: *mut *mut T,
) -> gw_status {
    answer(|| unsafe {
        let (def, handle, header) = (input(def)?, Output::new(handle)?, memory.cast::<Header<T>>());
        let words = T::words(&def)?;
        check(header)?;
        if bytes < bytes_for::<T>(words)? {
            return Err(Error::BlockTooSmall.into());
        }
        // The core takes any contents, but Rust may not read memory that was never written.
        let block = header.add(1).cast::<u64>();
        block.write_bytes(0, words);
        let object = T::build(&def, slice::from_raw_parts_mut(block, words))?;
        header.write(Header { seal: seal(header), users: AtomicU32::new(0), object });
        handle.set(header.cast());
        Ok(())
    })
}

/// Checks a handle, and that it has no more than so many users.
#[inline]
unsafe fn open<'a, T: Object>(handle: *const T, most_users: u32) -> Result<(&'a AtomicU32, *mut T)> {
    let header = handle.cast::<Header<T>>().cast_mut();
    check(header)?;
    if unsafe { (*header).seal } != seal(header) {
        return Err(Refusal(GW_ERROR_BAD_HANDLE));
    }
    let (users, object) = unsafe { (&(*header).users, &raw mut (*header).object) };
    if users.load(Relaxed) > most_users { Err(Refusal(GW_ERROR_BUSY)) } else { Ok((users, object)) }
}

/// Borrows an object for a call without callbacks.
#[inline]
pub(crate) unsafe fn read<'a, T: Object>(handle: *const T) -> Result<&'a T> {
    unsafe { open(handle, LOCKED - 1).map(|(_, object)| &*object) }
}

/// Borrows an object for a call that changes it, without callbacks.
#[inline]
pub(crate) unsafe fn write<'a, T: Object>(handle: *mut T) -> Result<&'a mut T> {
    unsafe { open(handle, 0).map(|(_, object)| &mut *object) }
}

/// An object that callbacks may read but not change.
pub(crate) struct Held<'a, T>(&'a T, Option<&'a AtomicU32>);

/// Borrows an object for a call that may have callbacks. Without any it writes nothing, so threads do not contend.
#[inline]
pub(crate) unsafe fn hold<'a, T: Object>(handle: *const T, has_callbacks: bool) -> Result<Held<'a, T>> {
    let (users, object) = unsafe { open(handle, LOCKED - 1) }?;
    Ok(Held(unsafe { &*object }, has_callbacks.then_some(users).inspect(|users| count(users, 1))))
}

fn count(users: &AtomicU32, change: i32) {
    #[cfg(target_has_atomic = "32")]
    users.fetch_add(change.cast_unsigned(), Relaxed);
    // A Cortex-M0 cannot add atomically. An interrupt leaves the count as it found it, so this holds for those too.
    #[cfg(not(target_has_atomic = "32"))]
    users.store(users.load(Relaxed).wrapping_add_signed(change), Relaxed);
}

impl<T> Deref for Held<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> Drop for Held<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.1.inspect(|users| count(users, -1));
    }
}

/// An object that callbacks may not touch.
pub(crate) struct Locked<'a, T>(&'a mut T, &'a AtomicU32);

/// Borrows an object for a call that changes it and may have callbacks.
#[inline]
pub(crate) unsafe fn lock<'a, T: Object>(handle: *mut T) -> Result<Locked<'a, T>> {
    let (users, object) = unsafe { open(handle, 0) }?;
    users.store(LOCKED, Relaxed);
    Ok(Locked(unsafe { &mut *object }, users))
}

impl<T> Deref for Locked<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T> DerefMut for Locked<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.0
    }
}

impl<T> Drop for Locked<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.1.store(0, Relaxed);
    }
}
