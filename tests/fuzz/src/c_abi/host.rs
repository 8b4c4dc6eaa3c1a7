//! The caller's side: its dice, and the memory behind each pointer.

use std::any::{self, TypeId};
use std::collections::HashMap;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr;

use fastrand::Rng;
use giveway_ffi::*;

use crate::callbacks;

/// Larger objects only slow the fuzzer down.
const MOST_BYTES: usize = 1 << 20;

/// A type of which the fuzzer can make up a value.
pub trait Any: Sized {
    fn any(host: &mut Host) -> Self;
}

pub struct Host {
    random: Rng,
    /// Every array and object, each of just its stated size so that the sanitizer sees an overrun.
    kept: Vec<Box<dyn any::Any>>,
    handles: HashMap<TypeId, *mut c_void>,
    /// A save or a checkpoint from some calls ago.
    pub earlier: Vec<u8>,
    /// The tiles of this call's rectangle, for an array that covers it.
    pub area: usize,
    /// That of the latest array. In the header, a `size_t` always follows its pointer.
    pub len: usize,
    /// That of the map that most objects are made for.
    pub grid: Option<gw_grid_def>,
}

impl Host {
    pub fn new() -> Self {
        callbacks::meddle_with(ptr::null_mut());
        Self {
            random: Rng::with_seed(0),
            kept: Vec::new(),
            handles: HashMap::new(),
            earlier: Vec::new(),
            area: 0,
            len: 0,
            grid: None,
        }
    }

    pub fn seed(&mut self, seed: u32) {
        self.random.seed(seed.into());
        self.area = 0;
    }

    pub fn byte(&mut self) -> u8 {
        self.random.u8(..)
    }

    pub fn rarely(&mut self) -> bool {
        self.byte() >= 250
    }

    /// Usually below `usual`, and sometimes at the edge of a type.
    pub fn number(&mut self, usual: u8) -> u32 {
        const EDGES: [u32; 8] = [64, 255, GW_VERSION, 16384, 0x7FFF, 0xFFFE, 0xFFFF, u32::MAX];
        match self.byte() {
            ..253 => self.random.u8(..usual).into(),
            _ => EDGES[self.random.usize(..EDGES.len())],
        }
    }

    pub fn any<T: Any>(&mut self) -> T {
        T::any(self)
    }

    /// An array of at least one item, or a pointer that must be refused.
    pub fn array<T: 'static>(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> T) -> *mut T {
        let items = (0..=usize::from(self.byte()) % most).map(|_| item(self)).collect();
        self.keep(items)
    }

    /// Usually the last one of its type again, since a search is resumed with the request that began it.
    pub fn request<T: Any + 'static>(&mut self) -> *const T {
        if self.latest::<T>().is_null() || self.byte() >= 160 {
            let request = self.array(1, Self::any::<T>);
            self.handles.insert(TypeId::of::<T>(), request.cast());
        }
        self.latest()
    }

    /// A pointer to these items, or one that must be refused.
    pub fn keep<T: 'static>(&mut self, mut items: Vec<T>) -> *mut T {
        items.shrink_to_fit();
        let (choice, first) = (self.byte(), items.as_mut_ptr());
        self.len = if choice == 253 { 0 } else { items.len() };
        self.kept.push(Box::new(items));
        match choice {
            255 => ptr::null_mut(),
            254 if align_of::<T>() > 1 => first.wrapping_byte_add(1),
            _ => first,
        }
    }

    /// The newest object of a kind, or null.
    pub fn latest<T: 'static>(&self) -> *mut T {
        self.handles.get(&TypeId::of::<T>()).map_or(ptr::null_mut(), |handle| handle.cast())
    }

    /// Usually the newest object of a kind, made if there is none. Sometimes a new one, null, or one of another kind.
    pub fn handle<T: 'static>(&mut self, make: fn(&mut Self) -> *mut T) -> *mut T {
        match self.byte() {
            255 => return ptr::null_mut(),
            254 => return self.latest::<gw_grid>().cast(),
            253 => return self.latest::<gw_crowd>().cast(),
            choice if choice == 252 || self.latest::<T>().is_null() => {
                let handle = make(self);
                if handle.is_null() {
                    return handle;
                }
                self.handles.insert(TypeId::of::<T>(), handle.cast());
                callbacks::meddle_with(self.latest());
            }
            _ => {}
        }
        self.latest()
    }

    /// Memory that was never written, and rarely a word short.
    pub fn memory(&mut self, bytes: usize) -> (*mut c_void, usize) {
        let words = if bytes > MOST_BYTES { 0 } else { bytes.div_ceil(8).saturating_sub(self.rarely().into()) };
        let mut block = Vec::<MaybeUninit<u64>>::with_capacity(words);
        let memory = block.as_mut_ptr().cast();
        self.kept.push(Box::new(block));
        (memory, words * 8)
    }
}
