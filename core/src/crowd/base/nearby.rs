//! Short searches that end within the call that began them.

use super::*;
use crate::search::{Hashed, Problem, Search};

/// The work of one expansion, which looks at the units round a pose.
const EXPANSION_WORK: u32 = 2;

/// A pose, and how much farther from the goal it is than the start.
#[derive(Clone, Copy, Debug, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Probe {
    pub pose: Pose,
    pub rise: i32,
}

impl PartialEq for Probe {
    fn eq(&self, other: &Self) -> bool {
        self.pose == other.pose
    }
}

impl core::hash::Hash for Probe {
    fn hash<H: core::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.pose.bits());
    }
}

/// What a search looks for.
pub trait Quest {
    fn is_destination(&self, probe: Probe) -> bool;

    /// The cost of a legal step, and how much farther from the goal it leads. `None` bars it.
    fn step(&self, from: Pose, port: Port) -> Option<(u32, i32)>;

    fn heuristic(&self, _pose: Pose) -> u32 {
        0
    }
}

pub type Probes<'s> = Hashed<'s, Probe, u32>;
pub type Found<'s> = Search<'s, Probes<'s>>;

/// The steps of the way that a search has found, last first, each with the pose that it leaves.
pub fn steps_back(space: impl Space, search: &Found<'_>) -> impl Iterator<Item = (Pose, Port)> {
    let mut later = None;
    search.path_back().filter_map(move |Probe { pose, .. }| Some((pose, space.port_to(pose, later.replace(pose)?)?)))
}

pub struct Nearby<'q, S> {
    pub space: S,
    pub body: Body,
    pub quest: &'q dyn Quest,
    pub start: Pose,
    /// Of equal steps, the one that points most nearly at this pose is tried first, which keeps lines direct.
    pub aim: Pose,
}

impl<S: Space> Nearby<'_, S> {
    /// Searches until it ends, has reached so many `poses`, or would do more than `work`.
    #[inline(never)]
    pub fn search<'s>(&self, state: &'s mut SearchState, block: &'s mut [u64], poses: usize, work: u32) -> Found<'s> {
        let mut search = Search::hashed(state, block, poses);
        search.begin(self, Probe { pose: self.start, rise: 0 });
        search.resume(self, (work - work % EXPANSION_WORK).into());
        search
    }
}

impl<S: Space> Problem for Nearby<'_, S> {
    type Node = Probe;
    type Cost = u32;

    fn is_destination(&self, probe: Probe) -> bool {
        self.quest.is_destination(probe)
    }

    fn successors(&self, Probe { pose, rise }: Probe, _: Option<Probe>, mut visit: impl FnMut(Probe, u32)) {
        let mut ports = self.space.ports(pose, self.body);
        let direct = Port::best(ports, |port| self.space.slant(pose, port, self.aim));
        // The newest of equals leaves the frontier first.
        while let Some(port) = Port::first(ports & !direct.map_or(0, Port::bit)).or(Port::first(ports)) {
            ports &= !port.bit();
            if let Some((cost, slope)) = self.quest.step(pose, port) {
                let next = Probe { pose: self.space.step(pose, port), rise: rise + slope };
                visit(next, cost.saturating_add_signed(slope));
            }
        }
    }

    fn estimate(&self, probe: Probe) -> u32 {
        self.quest.heuristic(probe.pose)
    }

    fn expansion_work(&self) -> u32 {
        EXPANSION_WORK
    }
}
