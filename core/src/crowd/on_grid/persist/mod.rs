//! Turning a crowd and its map into bytes and back: exactly in a checkpoint, and lastingly in a save.

mod checkpoint;
mod load;
mod save;

use self::save::*;
use super::*;

fn read_map<'a>(reader: &mut Reader<'a>, config: GridConfig) -> Result<Runs<'a>, Error> {
    reader.runs(config.planes_len(), &|places, word| config.allows(places, word))
}
