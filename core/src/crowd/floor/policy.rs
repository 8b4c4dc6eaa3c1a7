//! The settings that the rules of traffic read.

/// A preset: the weights by which units choose among steps that are all safe.
pub struct Policy {
    /// How much a step's angle to the straight line counts, and its running against its lane.
    pub directness: u32,
    pub lane_keeping: u32,
    /// How many steps ahead a unit minds friends that are on their way.
    pub foresight: usize,
    /// The steps' time for which it keeps its place in a moving file before it swerves.
    pub patience: u32,
    /// Whether a parked unit that is pushed walks right off the pusher's way, and not a step at a time.
    pub clears_way: bool,
    /// The fuel that it costs to move others, and to turn back.
    pub push_price: u16,
    pub turn_price: u16,
}

impl Policy {
    pub const GAME: Self = Self {
        directness: 1,
        lane_keeping: 0,
        foresight: 5,
        patience: 1,
        clears_way: true,
        push_price: 4,
        turn_price: 16,
    };
    pub const FLEET: Self = Self {
        directness: 0,
        lane_keeping: 1,
        foresight: 0,
        patience: 0,
        clears_way: false,
        push_price: 2,
        turn_price: 8,
    };
}

/// A crowd's policy, and what its host has promised about steps.
#[derive(Clone, Copy)]
pub struct Settings {
    pub policy: &'static Policy,
    /// Whether a cell is free only once its unit is out of it.
    pub is_strict: bool,
    pub confirmed_steps: bool,
    /// In steps.
    pub occupied_penalty: u8,
    pub budget: u32,
}
