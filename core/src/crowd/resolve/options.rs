//! Which steps a unit tries, and in what order.

use super::*;

/// What a unit on a tolled field would pay not to stay in its pusher's way, and to avoid a degree of obstruction.
const HINDRANCE: u32 = 20;
const OBSTRUCTION: u32 = 3;

record! {
    /// Up to eight steps in order, four bits each.
    pub struct Options {
        steps: u32,
    }
}

impl Options {
    pub const fn only(port: Option<Port>) -> Self {
        Self { steps: if let Some(port) = port { 8 | port.number() as u32 } else { 0 } }
    }

    /// The `ports`, by rising `rank`.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn ranked(ports: u8, rank: &mut dyn FnMut(Port) -> u32) -> Self {
        if ports & ports.wrapping_sub(1) == 0 {
            return Self::only(Port::first(ports));
        }
        let (mut steps, mut ranks) = (0u32, heapless::Vec::<u32, 8>::new());
        for port in Port::each(ports) {
            let rank = rank(port);
            let before = (1 << (4 * ranks.iter().filter(|&&other| other <= rank).count() % 32)) - 1;
            steps = (steps & !before) << 4 | ((8 | u32::from(port.number())) * (before + 1)) | steps & before;
            _ = ranks.push(rank);
        }
        Self { steps }
    }

    pub const fn first(self) -> Option<Port> {
        if self.steps == 0 { None } else { Some(Port::new(self.steps as u8)) }
    }

    pub const fn pop(&mut self) {
        self.steps >>= 4;
    }
}

/// The steps that a unit would take of its own accord.
pub(super) struct Choice {
    pub wishes: u8,
    /// Those worth trying, with any that do as well.
    pub options: Options,
    /// Whether the first could start now.
    pub entry: Entry,
}

impl<S: Space> Resolver<'_, '_, S> {
    /// A unit's wishes, the most promising first.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn own_options(&self, index: u32, legal: u8) -> Choice {
        let unit = self.unit(index);
        let wishes = self.guidance.wishes(self.floor.space, unit, legal);
        // Most often the step that it likes best is free, and the rest need no ranking.
        let best = Port::best(wishes, |port| self.preference(index, port));
        let entry = best.map_or(Entry::Free(0), |best| self.floor.entry(index, best));
        let is_free = matches!(entry, Entry::Free(ticks) if ticks <= unit.pace.into());
        if is_free || wishes.is_power_of_two() && unit.plan.is_empty() {
            return Choice { wishes, options: Options::only(best), entry };
        }
        self.rank_wishes(index, wishes, legal)
    }

    #[inline(never)]
    fn rank_wishes(&self, index: u32, wishes: u8, legal: u8) -> Choice {
        let unit = self.unit(index);
        let is_patient = unit.stood(self.floor.tick()) < unit.time_for(self.floor.settings.policy.patience);
        let trouble = |port| match (self.obstruction(index, port), is_patient.then(|| self.floor.entry(index, port))) {
            (..=4, Some(Entry::Held(other) | Entry::Clearing(other))) if self.unit(other).keeps_up_with(unit) => 0,
            (obstruction, _) => obstruction,
        };
        let planned = unit.plan.first().filter(|_| unit.aside.is_empty());
        let sidesteps = planned.map_or(0, |planned| self.sidesteps(unit, planned, legal));
        // A sidestep is not worth disturbing anyone for.
        let sidesteps = Port::select(sidesteps, |port| trouble(port) < 5);
        let liking = |port| planned.map_or_else(|| self.preference(index, port), |planned| u32::from(port != planned));
        let options = Options::ranked(wishes | sidesteps, &mut |port| trouble(port) << 24 | liking(port));
        Choice { wishes, options, entry: options.first().map_or(Entry::Free(0), |best| self.floor.entry(index, best)) }
    }

    /// Steps beside the planned one that join the route again as soon, or avoid the cells that it would sweep.
    #[cfg_attr(target_os = "none", inline(never))]
    fn sidesteps(&self, unit: &Unit, planned: Port, legal: u8) -> u8 {
        let (space, body, first) = (self.floor.space, unit.body, self.floor.space.step(unit.at, planned));
        let second = unit.plan.poses(space, self.guidance.routes.pieces, unit.at).nth(1);
        let sweeps = space.length(unit.at, planned) > STEP && !space.is_simple(unit.at, planned, body);
        Port::select(legal & !planned.bit(), |port| {
            let pose = space.step(unit.at, port);
            let leads_to = |aim: Pose| space.legal_port_to(pose, aim, body).is_some();
            let rejoins = second.is_some_and(leads_to) || sweeps && leads_to(first);
            rejoins && space.weight(pose, body) <= space.weight(first, body)
        })
    }

    /// How much trouble other units make of a step, from 0 to 7.
    pub(super) fn obstruction(&self, index: u32, port: Port) -> u32 {
        match self.floor.entry(index, port) {
            Entry::Free(ticks) => (ticks > self.floor.duration(self.unit(index), port).0).into(),
            Entry::Clearing(_) => 2,
            Entry::Held(other) if self.floor.is_fixed(index, other) => 7,
            Entry::Held(other) if self.unit(other).is_parked() => 6,
            Entry::Held(other) if self.is_facing(self.unit(other), self.unit(index)) => 5,
            Entry::Held(other) => 3 + u32::from(!self.may_ask(index, other)),
        }
    }

    /// Ranks steps down a field, in 24 bits.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn preference(&self, index: u32, port: Port) -> u32 {
        let (space, policy, unit) = (self.floor.space, self.floor.settings.policy, self.unit(index));
        let is_against_lane = space.is_against_lane(space.step(unit.at, port), port);
        let lane = policy.lane_keeping * (u32::from(is_against_lane) << 6 | self.tie_break(index, port) >> 2);
        let slant = if policy.directness > 0 { policy.directness * space.slant(unit.at, port, unit.slot) } else { 0 };
        self.guidance.excess(space, unit, unit.at, port) << 13 | (lane + slant)
    }

    /// A byte that differs by unit, step and tick, so that no tie is broken the same way for ever.
    pub(super) fn tie_break(&self, index: u32, port: Port) -> u32 {
        let seed = scatter(index << 3 | u32::from(port.number())) ^ self.floor.tick().wrapping_mul(0x85EB_CA6B);
        (seed ^ seed >> 15).wrapping_mul(0xC2B2_AE35) >> 24
    }

    /// How a unit answers `asker`, who wants to take `port`. One that is on its way only tries to go on.
    pub(super) fn answer(&mut self, index: u32, asker: Frame, port: Port) -> Frame {
        let (space, unit, pusher) = (self.floor.space, self.unit(index), self.unit(asker.index()));
        let (legal, wishes) = (self.ports(unit), self.wishes(unit));
        if unit.mode == Mode::Joint {
            return Frame::new(index, Options::only(Port::first(wishes)), true);
        }
        let (is_small, is_parked) =
            (unit.is_small_with(pusher), unit.is_parked() || !unit.is_bound() && unit.team != pusher.team);
        let gives_way = asker.is_forced() || is_parked || unit.is_tolled() || unit.mode != Mode::Travelling;
        let is_forced = gives_way || Port::each(wishes).any(|port| self.floor.runs_into(unit, port, pusher));
        let clears_way = self.floor.settings.policy.clears_way || !self.floor.files_move_as_one();
        let is_to_go = is_forced && unit.aside.is_empty() && (!is_small || is_parked && clears_way);
        let is_sent = is_to_go && self.send_aside(index, asker.index(), self.cause());
        let traps = if is_small { self.traps(asker.index(), index, legal) } else { 0 };
        if !is_forced {
            let choice = self.look_ahead(index, legal);
            if choice.wishes != 0 && choice.wishes & traps == 0 {
                return Frame::new(index, choice.options, false);
            }
        }
        let (unit, pusher) = (self.unit(index), self.unit(asker.index()));
        let wishes = if is_sent || !is_forced { self.wishes(unit) } else { wishes };
        let wanted = space.claim(pusher.at, port, pusher.body);
        let is_simple = unit.body.is_small() && space.is_simple(pusher.at, port, pusher.body);
        let clears = |own| is_simple || !space.footprint(space.step(unit.at, own), unit.body).overlaps(wanted);
        let helps = |own: Port| (wishes & own.bit() != 0 || clears(own)) && !self.floor.runs_into(unit, own, pusher);
        Frame::new(index, self.escapes(index, asker.index(), [Port::select(legal, helps), wishes, traps]), true)
    }

    /// Ranks the steps by which a unit could get out of `pusher`'s way.
    pub(super) fn escapes(&self, index: u32, pusher: u32, [ports, wishes, traps]: [u8; 3]) -> Options {
        let (space, unit) = (self.floor.space, self.unit(index));
        Options::ranked(ports, &mut |port| {
            let is_trap = u32::from(traps & port.bit() != 0 && unit.aside.is_empty());
            let obstruction = self.obstruction(index, port);
            // Where each link of a chain takes a step's time, a free cell is worth more than the right direction.
            let wants_room = unit.is_tolled() && !self.floor.files_move_as_one();
            let is_poor = u32::from(if wants_room { obstruction > 2 } else { wishes & port.bit() == 0 });
            let hinders = u32::from(self.guidance.would_take(space, self.unit(pusher), unit.at, port));
            let excess = || self.guidance.excess(space, unit, unit.at, port);
            let trouble = match unit.is_tolled() {
                true => excess() + HINDRANCE * hinders + OBSTRUCTION * obstruction,
                false => hinders << 12 | obstruction << 8 | space.cost(unit.at, port, unit.body).min(255),
            };
            is_trap << 22 | is_poor << 21 | trouble << 8 | self.tie_break(index, port)
        })
    }
}
