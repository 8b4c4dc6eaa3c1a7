//! The search through a maze, from the goal back to the robot so that its links read forward.
//!
//! A cheapest route never doubles back, except where it starts. So a node need not hold a heading, only an axis: it is
//! one of the two *lanes* that cross a cell. A lane has three neighbours (the next along it either way, and the one
//! across it), so two bits name its parent, and at most half of the lanes are ever open at once.

use super::{Heading, MazeConfig, Pose, Turn, Unknown, Wall};
use crate::grid::{Rect, Tile};
use crate::search::{Full, Problem, Reached, Revisit, Store};

/// A cell and an axis: six bits of y, six of x, and one that is set for east-west.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lane(u16);

/// A lane's link is zero until it is closed, and then says where its parent is.
const LOWER: u8 = 1;
const HIGHER: u8 = 2;
const ACROSS: u8 = 3;

impl Lane {
    pub const fn new(cell: Tile, heading: Heading) -> Self {
        Self((cell.y & 63) << 7 | (cell.x & 63) << 1 | heading as u16 & 1)
    }

    pub const fn cell(self) -> Tile {
        Tile::new(self.0 >> 1 & 63, self.0 >> 7)
    }

    const fn is_east_west(self) -> bool {
        self.0 & 1 != 0
    }

    /// Its place among the links, which is also that of the wall at its south or east end among the walls.
    pub const fn index(self, config: MazeConfig) -> usize {
        (self.0 >> 7) as usize * 2 * config.width as usize + (self.0 & 127) as usize
    }

    const fn follow(self, link: u8) -> Self {
        let stride = if self.is_east_west() { 2 } else { 128 };
        Self(match link {
            LOWER => self.0.wrapping_sub(stride),
            HIGHER => self.0.wrapping_add(stride),
            _ => self.0 ^ 1,
        })
    }

    /// The heading that follows a link along the lane.
    const fn heading(self, link: u8) -> Heading {
        match (self.is_east_west(), link) {
            (false, LOWER) => Heading::North,
            (false, _) => Heading::South,
            (true, LOWER) => Heading::West,
            (true, _) => Heading::East,
        }
    }

    /// The heading on which a route leaves this lane's cell.
    pub fn exit(self, config: MazeConfig, links: &[u8]) -> Heading {
        let lane = if pair(links, self.index(config)) == ACROSS { self.follow(ACROSS) } else { self };
        lane.heading(pair(links, lane.index(config)))
    }
}

/// Reads from an array of two-bit numbers.
pub(super) fn pair(pairs: &[u8], index: usize) -> u8 {
    pairs.get(index / 4).map_or(0, |byte| byte >> (index % 4 * 2) & 3)
}

pub(super) fn set_pair(pairs: &mut [u8], index: usize, value: u8) {
    if let Some(byte) = pairs.get_mut(index / 4) {
        *byte = *byte & !(3 << (index % 4 * 2)) | value << (index % 4 * 2);
    }
}

/// What was asked for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Request {
    pub robot: Pose,
    pub goal: Rect,
    pub unknown: Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub config: MazeConfig,
    pub request: &'a Request,
    pub walls: &'a [u8],
}

impl Course<'_> {
    /// Whether a route may pass between `cell` and a neighbour outside the goal.
    pub fn leads_on(&self, cell: Tile, heading: Heading) -> bool {
        let is_open = match self.config.wall(self.walls, cell, heading) {
            Wall::Unknown => self.request.unknown == Unknown::Open,
            wall => wall == Wall::Absent,
        };
        is_open && !self.request.goal.contains(cell.step(heading.direction()))
    }

    fn robot(&self) -> Lane {
        Lane::new(self.request.robot.cell, self.request.robot.heading)
    }
}

impl Problem for Course<'_> {
    type Node = Lane;
    type Cost = u16;

    fn is_destination(&self, lane: Lane) -> bool {
        lane == self.robot()
    }

    fn successors(&self, lane: Lane, _parent: Option<Lane>, mut visit: impl FnMut(Lane, u16)) {
        let MazeConfig { forward, turn, turn_back, .. } = self.config;
        for link in LOWER..ACROSS + 1 {
            let (next, heading) = (lane.follow(link), lane.heading(link));
            let cost = if link == ACROSS {
                (!self.request.goal.contains(lane.cell())).then_some(turn.into())
            } else {
                // The robot drives this step the other way, so one that faces along it must turn round first.
                let is_behind = next == self.robot() && heading.turn_to(self.request.robot.heading) == Turn::Straight;
                self.leads_on(lane.cell(), heading)
                    .then_some(u16::from(forward) + if is_behind { turn_back } else { 0 })
            };
            if let Some(cost) = cost {
                visit(next, cost);
            }
        }
    }

    /// The cost in a maze without walls.
    fn estimate(&self, lane: Lane) -> u16 {
        let (cell, robot) = (lane.cell(), self.robot());
        let (dx, dy) = (cell.x.abs_diff(robot.cell().x), cell.y.abs_diff(robot.cell().y));
        let aside = if lane.is_east_west() { dy } else { dx };
        let turns = if lane.is_east_west() != robot.is_east_west() { 1 } else { 2 * u16::from(aside != 0) };
        (dx + dy) * u16::from(self.config.forward) + turns * u16::from(self.config.turn)
    }
}

/// Two bits for every lane. An entry is the lane with its link, and the rank, from which the estimate gives the cost.
pub(super) struct Links<'a> {
    pub course: &'a Course<'a>,
    pub links: &'a mut [u8],
}

impl Links<'_> {
    fn link(&self, lane: Lane) -> u8 {
        pair(self.links, lane.index(self.course.config))
    }
}

impl Store for Links<'_> {
    type Node = Lane;
    type Cost = u16;
    type Entry = [u16; 2];

    fn clear(&mut self) {
        self.links.fill(0);
    }

    fn mark(&self) -> u32 {
        0
    }

    fn restore(&mut self, _mark: u32) {}

    fn offer(
        &mut self,
        lane: Lane,
        _: u16,
        from: Option<Reached<Lane, u16>>,
        _: Revisit,
    ) -> Result<Option<[u16; 2]>, Full> {
        let link = match from {
            Some(from) if from.node != lane.follow(ACROSS) => LOWER + u8::from(from.node.0 > lane.0),
            _ => ACROSS,
        };
        Ok((self.link(lane) == 0).then_some([lane.0 << 2 | u16::from(link), 0]))
    }

    fn read(&self, [packed, rank]: [u16; 2]) -> Option<Reached<Lane, u16>> {
        let lane = Lane(packed >> 2);
        Some(Reached { id: lane.0.into(), node: lane, cost: rank.checked_sub(self.course.estimate(lane))? })
    }

    fn close(&mut self, [packed, _]: [u16; 2]) -> bool {
        let lane = Lane(packed >> 2);
        let was_open = self.link(lane) == 0;
        if was_open {
            set_pair(self.links, lane.index(self.course.config), packed as u8 & 3);
        }
        was_open
    }

    fn reopen(&mut self, [packed, _]: [u16; 2]) {
        set_pair(self.links, Lane(packed >> 2).index(self.course.config), 0);
    }

    fn is_closed(&self, id: u32) -> bool {
        self.link(Lane(id as u16)) != 0
    }

    fn find(&self, lane: Lane) -> Option<u32> {
        Some(lane.0.into()).filter(|&id| self.is_closed(id))
    }

    fn ids(&self) -> impl Iterator<Item = u32> {
        let lanes = self
            .course
            .config
            .bounds()
            .tiles()
            .flat_map(|cell| [Heading::North, Heading::East].map(|axis| Lane::new(cell, axis)));
        lanes.filter_map(|lane| self.find(lane))
    }

    fn node(&self, id: u32) -> Option<Lane> {
        Some(Lane(id as u16))
    }

    fn cost(&self, _id: u32) -> Option<u16> {
        None
    }

    fn parent(&self, id: u32) -> Option<u32> {
        let lane = Lane(id as u16);
        (!self.course.request.goal.contains(lane.cell())).then(|| lane.follow(self.link(lane)).0.into())
    }
}
