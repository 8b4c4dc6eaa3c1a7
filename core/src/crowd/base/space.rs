//! Where units walk. The engine keeps apart where a unit is (a pose), how it leaves (a port) and what it takes up (cells).

use bytemuck::must_cast;

use super::*;
use crate::grid::Walker;

/// The length of a straight step. Costs are lengths times the weight of the ground.
pub const STEP: u32 = 5;

/// The time of a straight step. Other steps take fixed-point multiples of it.
pub const STEP_TIME: u32 = 1 << 16;

/// A place that a unit can be at: two halves that only its space gives a meaning, in one word so that they move as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pose(u32);

impl Pose {
    pub const fn from_halves(halves: &[u16; 2]) -> Self {
        must_cast(*halves)
    }

    /// The first half in the low bits, on every platform.
    pub const fn bits(self) -> u32 {
        if cfg!(target_endian = "big") { self.0.rotate_left(16) } else { self.0 }
    }

    pub const fn from_bits(bits: u32) -> Self {
        Self(Self(bits).bits())
    }
}

impl Record for Pose {
    fn little_endian(self) -> Self {
        must_cast(must_cast::<_, [u16; 2]>(self).little_endian())
    }
}

/// A piece of ground that holds one unit at a time, named by the pose of a one-cell unit on it.
pub type Cell = Pose;

record! {
    /// One of up to eight ways out of a pose. A set of them is a byte with a bit for each.
    pub struct Port {
        number: u8,
    }
}

impl Port {
    pub const fn new(number: u8) -> Self {
        Self { number: number & 7 }
    }

    pub const fn number(self) -> u8 {
        self.number & 7
    }

    pub const fn bit(self) -> u8 {
        1 << self.number()
    }

    pub const fn first(ports: u8) -> Option<Self> {
        if ports == 0 { None } else { Some(Self::new(ports.trailing_zeros() as u8)) }
    }

    /// As [`each`](Self::each), for hot loops: the first four are unrolled, so that each is a constant.
    #[inline(always)]
    pub fn visit(ports: u8, mut visit: impl FnMut(Self)) {
        macro_rules! unroll {
            ($($number:literal)*) => { $(if HAS_FAST && ports >> $number & 1 != 0 { visit(Self::new($number)) })* };
        }
        unroll!(0 1 2 3);
        Self::each(if HAS_FAST { ports & 0xF0 } else { ports }).for_each(visit);
    }

    pub fn each(mut ports: u8) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            let first = Self::first(ports)?;
            ports &= ports - 1;
            Some(first)
        })
    }

    pub fn select(ports: u8, mut test: impl FnMut(Self) -> bool) -> u8 {
        Self::each(ports).fold(0, |kept, port| kept | u8::from(test(port)) << port.number())
    }

    /// The first of `ports` with the least rank.
    pub fn best(ports: u8, mut rank: impl FnMut(Self) -> u32) -> Option<Self> {
        if ports & ports.wrapping_sub(1) == 0 {
            return Self::first(ports);
        }
        let key = |port: Self| rank(port) << 3 | u32::from(port.number());
        Some(Self::new(Self::each(ports).map(key).fold(u32::MAX, u32::min) as u8))
    }
}

record! {
    /// All that a space knows of a unit.
    pub struct Body {
        pub class: u8,
        pub size: u8,
    }
}

impl Body {
    /// Its size. Without the feature `large-walkers` that is a constant, which keeps their code out of firmware.
    pub const fn side(self) -> u8 {
        if Walker::MAX_SIZE > 1 { self.size } else { 1 }
    }

    pub const fn is_small(self) -> bool {
        self.side() == 1
    }

    pub const fn shrunk(self) -> Self {
        Self { size: 1, ..self }
    }
}

/// Some cells.
pub trait Footprint: Copy {
    fn cells(self) -> impl Iterator<Item = Cell>;
    fn contains(self, cell: Cell) -> bool;
    fn overlaps(self, other: Self) -> bool;
}

/// A region that a space can name by two poses, such as the corners of a rectangle.
pub type Area = [Pose; 2];

/// A rough set of places in one word. Two sets may have a place in common only if both their halves meet.
pub type Zones = u32;

pub const fn zones_meet(one: Zones, other: Zones) -> bool {
    one & other & 0xFFFF != 0 && (one & other) >> 16 != 0
}

/// The graph of poses, and the cells under them.
pub trait Space: Copy {
    type Footprint: Footprint;

    /// The legal steps.
    fn ports(self, pose: Pose, body: Body) -> u8;
    fn step(self, pose: Pose, port: Port) -> Pose;
    /// The port, legal or not, that leads from one pose to the other.
    fn port_to(self, from: Pose, to: Pose) -> Option<Port>;
    /// Each pose where `body` fits that has a legal step to `pose`, and that step.
    fn predecessors(self, pose: Pose, body: Body, visit: impl FnMut(Pose, Port));
    /// Each pose that has a step to `pose`, legal or not.
    fn neighbours(self, pose: Pose) -> impl Iterator<Item = (Pose, Port)>;
    fn fits(self, pose: Pose, body: Body) -> bool;

    /// In [`STEP`]s.
    fn length(self, pose: Pose, port: Port) -> u32;
    /// In [`STEP_TIME`]s.
    fn time(self, pose: Pose, port: Port) -> u32;
    /// What lengths are multiplied by for a step onto `pose`.
    fn weight(self, pose: Pose, body: Body) -> u32;
    /// The least and the greatest weight anywhere.
    fn weights(self, body: Body) -> [u32; 2];
    /// A length that no way between the poses is below.
    fn estimate(self, from: Pose, to: Pose) -> u32;

    fn footprint(self, pose: Pose, body: Body) -> Self::Footprint;
    /// The cells that a step must hold before it starts: those of its end, and any that it sweeps.
    fn claim(self, pose: Pose, port: Port, body: Body) -> Self::Footprint;
    /// Whether a step claims only the one cell that it ends on.
    fn is_simple(self, pose: Pose, port: Port, body: Body) -> bool;
    /// The ends of any step that this one would cross in passing, though they share no cell.
    fn crossing(self, pose: Pose, port: Port) -> Option<[Pose; 2]>;
    /// The cells within so many steps of a body, walls or not.
    fn around(self, pose: Pose, body: Body, steps: u16) -> Self::Footprint;
    fn area(self, area: Area) -> Self::Footprint;
    /// The poses from which a step of `body` may touch the cells of an area.
    fn beside(self, area: Area, body: Body) -> Area;
    /// A length that no way from `pose` into the area is below.
    fn estimate_area(self, pose: Pose, area: Area) -> u32;

    /// A cell's number, below [`Sizes::cells`](super::Sizes::cells).
    fn cell_number(self, cell: Cell) -> usize;
    /// A pose's number. Each 64 in a row should lie close together, since fields are stored in pages of so many.
    fn node(self, pose: Pose) -> usize;
    /// Differs between the ends of every step, in a space that is given bit fields.
    fn parity(self, pose: Pose) -> u8;
    fn zones(self, footprint: Self::Footprint) -> Zones;

    /// The square of the straight-line distance between the nearest cells of two bodies, in steps.
    fn gap(self, one: Pose, body: Body, other: Pose, others_body: Body) -> u32;
    /// Grows with the angle between a step and the straight line to `aim`, within 12 bits.
    fn slant(self, pose: Pose, port: Port, aim: Pose) -> u32;
    /// Whether a step runs against the direction that its lane suggests.
    fn is_against_lane(self, pose: Pose, port: Port) -> bool;
    /// The side, from 0 to 3, by which a step enters a pose.
    fn entrance(self, port: Port) -> usize;
    /// The ports of a pose that lead along a passage only as wide as `body`, or none.
    fn passage(self, pose: Pose, body: Body) -> u8;

    fn is_legal(self, pose: Pose, port: Port, body: Body) -> bool {
        self.ports(pose, body) & port.bit() != 0
    }

    fn legal_port_to(self, from: Pose, to: Pose, body: Body) -> Option<Port> {
        self.port_to(from, to).filter(|&port| self.is_legal(from, port, body))
    }

    fn cost(self, pose: Pose, port: Port, body: Body) -> u32 {
        self.length(pose, port) * self.weight(self.step(pose, port), body)
    }
}
