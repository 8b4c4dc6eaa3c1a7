//! Turning a crowd and its map into bytes and back: exactly in a checkpoint, and lastingly in a save.

mod bytes;
mod checkpoint;
mod load;
mod save;
mod tables;
