//! The parts of a crowd's tables that are alive. Each table is kept as a list of spans: a length, a start and records.

use core::iter::once;
use core::ops::Range;

use super::bytes::{Reader, Writer, require};
use crate::Error;
use crate::crowd::CrowdConfig;
use crate::crowd::guidance::{Packing, rows};
use crate::crowd::record::Record;
use crate::crowd::unit::{Guide, Unit, flag};
use crate::crowd::world::{View, World};
use crate::grid::{Rect, Walker};

type Span = Range<usize>;

/// The most bytes before a span's records.
const SPAN_HEAD: usize = 14;

fn first(len: u32) -> impl Iterator<Item = Span> {
    once(0..len as usize)
}

/// The spans of a table that hold anything but zeroes.
fn nonzero<T: Record + PartialEq>(table: &[T]) -> impl Iterator<Item = Span> {
    // Most of such a table is empty, and is passed over a cache line at a time.
    let (line, mut end) = (64 / size_of::<T>(), 0);
    core::iter::from_fn(move || {
        let is_empty = |chunk: &[T]| chunk.iter().fold(true, |is_empty, record| is_empty & (*record == T::zeroed()));
        let near = end + line * table[end..].chunks(line).position(|chunk| !is_empty(chunk))?;
        let start = near + table[near..].iter().position(|record| *record != T::zeroed())?;
        end = start + table[start..].iter().take_while(|&record| *record != T::zeroed()).count();
        Some(start..end)
    })
}

fn living(units: &[Unit], slots: u32) -> impl Iterator<Item = &Unit> {
    units.iter().take(slots as usize).filter(|unit| unit.is(flag::ALIVE))
}

/// The rows of cells under units. No other cell is ever set.
fn occupied<'a>(config: &CrowdConfig, units: &'a [Unit], slots: u32) -> impl Iterator<Item = Span> + use<'a> {
    let grid = config.grid;
    living(units, slots).flat_map(move |unit| rows(unit.extent().intersection(grid.bounds()), grid.width))
}

fn shifted(spans: impl Iterator<Item = Span>, by: usize) -> impl Iterator<Item = Span> {
    spans.map(move |span| span.start + by..span.end + by)
}

fn write_table<T: Record>(out: &mut Writer<'_>, table: &[T], spans: impl Iterator<Item = Span>) {
    for span in spans.take(if table.is_empty() { 0 } else { usize::MAX }) {
        if let Some(records) = table.get(span.clone()).filter(|records| !records.is_empty()) {
            // Only a start can need more than 32 bits.
            out.numbers([records.len() as u64, span.start as u64 >> 28, span.start as u64 & 0xFFF_FFFF]);
            out.records(records);
        }
    }
    out.number(0u8);
}

/// Checks a table's spans, and copies them in if `is_for_real`.
fn read_table<T: Record>(reader: &mut Reader<'_>, table: &mut [T], is_for_real: bool) -> Result<(), Error> {
    loop {
        let len: usize = reader.number()?;
        if len == 0 {
            return Ok(());
        }
        let start = reader.number::<u64>()? << 28 | reader.number::<u64>()?;
        require(start + len as u64 <= table.len() as u64)?;
        let records = &mut table[start as usize..][..len];
        let bytes = reader.bytes(size_of_val(records))?;
        if is_for_real {
            bytemuck::cast_slice_mut(records).copy_from_slice(bytes);
            records.iter_mut().for_each(|record| *record = record.little_endian());
        }
    }
}

/// Names every table, so that a new one cannot be forgotten.
macro_rules! kept {
    ($view:ident, $state:ident; $($table:ident: $spans:expr,)* _: [$($passing:ident),*]) => {
        pub fn write_tables(out: &mut Writer<'_>, $view: &View<'_>) {
            let View { config: _, state: $state, $($table,)* $($passing: _,)* } = $view;
            $(write_table(out, $table, $spans);)*
        }

        pub fn read_tables(mut reader: Reader<'_>, world: &mut World<'_>, is_for_real: bool) -> Result<(), Error> {
            $(read_table(&mut reader, world.$table, is_for_real)?;)*
            reader.finish()
        }
    };
}

kept! { view, state;
    moves: first(state.moves),
    events: first(state.events),
    units: first(state.slots_used),
    active: first(state.active),
    cells: occupied(view.config, view.units, state.slots_used),
    high_cells: occupied(view.config, view.units, state.slots_used),
    spoken_for: nonzero(view.spoken_for),
    unparkable: nonzero(view.unparkable).take(state.unparkable as usize),
    unguided: nonzero(view.unguided),
    outdated: nonzero(view.outdated),
    watchers: nonzero(view.watchers),
    groups: nonzero(view.groups),
    waypoints: first(state.waypoints.touched),
    routes: first(state.routes.touched),
    bit_owners: first(state.bit_fields.touched),
    packing: once(0..view.packing.len()),
    bit_fields: living(view.units, state.slots_used).filter(|unit| unit.guide() == Guide::Bits).map(|unit| {
        let words = Packing(view.packing).words(view.config.grid);
        unit.slot as usize * words..(unit.slot as usize + 1) * words
    }),
    flow_slots: first(state.bit_fields.touched.min(view.flow_slots.len() as u32)),
    flow_cells: living(view.units, state.slots_used).filter(|unit| unit.guide() == Guide::Flow).flat_map(|unit| {
        shifted(once(view.flow_slots[unit.slot as usize].span()), unit.slot as usize * view.config.grid.tiles())
    }),
    tolls: once(0..view.tolls.len() * state.flows.has_tolls as usize),
    group_fields: once(0..view.group_fields.len()),
    group_cells: view.group_fields.iter().enumerate().flat_map(|(slot, field)| {
        let area = if field.users > 0 || field.is_fresh() { field.area } else { Rect::default() };
        shifted(rows(area, view.config.grid.width), slot * view.config.grid.tiles())
    }),
    sweep_cells: rows(state.sweep.live_area(view.config.grid), view.config.grid.width),
    sweep_frontier: first(state.sweep.live_frontier()),
    knot_tiles: first(state.knot.live_spots(view.knot_spots)),
    knot_spots: first(state.knot.live_spots(view.knot_spots)),
    scripts: once(0..view.scripts.len()),
    script_steps: view.scripts.iter().enumerate().flat_map(|(slot, script)| {
        let len = view.config.capacity.knot_steps as usize;
        shifted(once(script.steps_left(len)), slot * len)
    }),
    _: [open_blocks, finder_scratch, clearances, knot_scratch, chain, scratch]
}

/// Zeroes the tables whose spans leave out zeroes, in time that follows what they hold.
pub fn wipe(world: &mut World<'_>) {
    for row in occupied(world.config, world.units, world.state.slots_used) {
        world.high_cells.get_mut(row.clone()).unwrap_or_default().fill(0);
        world.cells[row].fill(0);
    }
    let grid = world.config.grid;
    rows(world.state.sweep.area(grid.width, grid.height), grid.width).for_each(|row| world.sweep_cells[row].fill(0));
    if world.state.flows.has_tolls != 0 {
        world.tolls.fill([0; 4]);
    }
    world.clear_sets();
}

/// No list of tables is longer.
pub const fn most_bytes(config: CrowdConfig) -> usize {
    let (units, fields) = (config.units as u64, config.capacity.group_fields as u64);
    let (tiles, height) = (config.grid.tiles() as u64, config.grid.height as u64);
    // Every other record of a set or of the groups may begin a span, and the rows under units may overlap.
    let (side, sparse) = (Walker::MAX_SIZE as u64 + 1, tiles / 32 + 2 * units + 8);
    let spans = sparse + units * (2 * side + 1) + (fields + 1) * height + config.capacity.knots as u64 + 64;
    let bytes = spans.saturating_mul(SPAN_HEAD as u64).saturating_add(units * side * side * 3);
    let bytes = bytes.saturating_add((config.lasting_words() as u64).saturating_mul(8));
    if bytes > usize::MAX as u64 { usize::MAX } else { bytes as usize }
}
