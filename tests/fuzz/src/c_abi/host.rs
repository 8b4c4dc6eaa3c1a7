//! The caller's side: the fuzzer's bytes, and the memory behind each pointer.

use std::any::{self, TypeId};
use std::collections::HashMap;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr;

use giveway_ffi::*;

use crate::callbacks;

/// Larger objects only slow the fuzzer down.
const MOST_BYTES: usize = 1 << 20;

/// A type of which the fuzzer can make up a value.
pub trait Any: Sized {
    fn any(host: &mut Host) -> Self;
}

pub struct Host<'a> {
    bytes: &'a [u8],
    /// Every array and object, each of just its stated size so that the sanitizer sees an overrun.
    kept: Vec<Box<dyn any::Any>>,
    handles: HashMap<TypeId, *mut c_void>,
    /// That of the latest array. In the header, a `size_t` always follows its pointer.
    pub len: usize,
    /// That of the map that most objects are made for.
    pub grid: Option<gw_grid_def>,
}

impl<'a> Host<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        callbacks::meddle_with(ptr::null_mut());
        Self { bytes, kept: Vec::new(), handles: HashMap::new(), len: 0, grid: None }
    }

    pub fn has_bytes(&self) -> bool {
        !self.bytes.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    pub fn rarely(&mut self) -> bool {
        self.byte() >= 250
    }

    /// Usually below `usual`, and sometimes at the edge of a type.
    pub fn number(&mut self, usual: u8) -> u32 {
        match self.byte() {
            byte @ ..250 => (byte % usual).into(),
            byte => [64, 255, 16384, 0x7FFF, 0xFFFE, u32::MAX][usize::from(byte - 250)],
        }
    }

    pub fn any<T: Any>(&mut self) -> T {
        T::any(self)
    }

    /// An array of at least one item, or a pointer that must be refused.
    pub fn array<T: 'static>(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> T) -> *mut T {
        let choice = self.byte();
        let mut items: Vec<T> = (0..=usize::from(choice) % most).map(|_| item(self)).collect();
        let first = items.as_mut_ptr();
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
    fn handle<T: 'static>(&mut self, make: fn(&mut Self) -> *mut T) -> *mut T {
        match self.byte() {
            255 => return ptr::null_mut(),
            254 => return self.latest::<gw_grid>().cast(),
            253 => return self.latest::<gw_crowd>().cast(),
            choice if choice == 252 || self.latest::<T>().is_null() => {
                let handle = make(self);
                self.handles.insert(TypeId::of::<T>(), handle.cast());
                callbacks::meddle_with(self.latest());
            }
            _ => {}
        }
        self.latest()
    }

    /// Memory that was never written, and rarely a word short.
    fn memory(&mut self, bytes: usize) -> (*mut c_void, usize) {
        let words = if bytes > MOST_BYTES { 0 } else { bytes.div_ceil(8).saturating_sub(self.rarely().into()) };
        let mut block = Vec::<MaybeUninit<u64>>::with_capacity(words);
        let memory = block.as_mut_ptr().cast();
        self.kept.push(Box::new(block));
        (memory, words * 8)
    }
}

macro_rules! objects {
    ($($object:ident: $size:ident, $init:ident;)*) => {$(
        impl Any for *mut $object {
            fn any(host: &mut Host) -> Self {
                host.handle(|host| {
                    let (def, mut bytes, mut handle) = (host.any(), 0, ptr::null_mut());
                    let is_sound = unsafe { $size(&def, &mut bytes) } == GW_OK;
                    let (memory, given) = host.memory(bytes);
                    let status = unsafe { $init(&def, memory, given, &mut handle) };
                    assert_eq!(status == GW_OK, is_sound && given >= bytes, "size and init disagree");
                    handle
                })
            }
        }

        impl Any for *const $object {
            fn any(host: &mut Host) -> Self {
                host.any::<*mut $object>().cast_const()
            }
        }
    )*};
}

objects! {
    gw_crowd: gw_crowd_size, gw_crowd_init;
    gw_field: gw_field_size, gw_field_init;
    gw_finder: gw_finder_size, gw_finder_init;
    gw_graph: gw_graph_size, gw_graph_init;
    gw_grid: gw_grid_size, gw_grid_init;
    gw_maze: gw_maze_size, gw_maze_init;
    gw_regions: gw_regions_size, gw_regions_init;
    gw_solver: gw_solver_size, gw_solver_init;
}
