//! Crowds, with their checkpoints and saves.

use giveway::crowd::{Crowd, CrowdConfig, Event, Order, UnitDef, UnitId, UnitInfo};
use giveway::{Finder, Grid, Map};

use crate::{Block, any, drain, keep};

pub fn calls() {
    settings(any());
    units(any());
    orders(any());
    ticks(any());
    reports(any(), any(), any());
    ways(any(), any(), any());
    copies(any(), any());
}

fn settings(config: CrowdConfig) {
    keep!(CrowdConfig::new(any(), any()), CrowdConfig::compact(any(), any()), CrowdConfig::of_save(any()));
    keep!(config.with_preset(any()), config.with_spacing(any()), config.with_confirmed_steps());
    keep!(config.with_occupied_penalty(any()), config.with_budget(any()), config.with_capacity(any()));
    keep!(config.with_waypoints(any()), config.with_fields_fitted_to(any()));
    keep!(config.check(), config.words(), config.max_checkpoint_len(), Crowd::<Block>::new_in(config, any()));
}

fn units(crowd: &mut Crowd<Block>) {
    keep!(UnitDef::at(any()), crowd.add(any(), any()), crowd.remove(any()), crowd.relocate(any(), any(), any()));
    keep!(crowd.set_attacking(any(), any()), crowd.set_pace(any(), any()), crowd.set_team(any(), any()));
    crowd.restart_at(any());
    crowd.clear();
}

fn orders(crowd: &mut Crowd<Block>) {
    let orders = [
        Order::GoTo(any()),
        Order::Within { tile: any(), range: any() },
        Order::Nearest(any()),
        Order::Follow { unit: any(), range: any() },
        Order::Leave(any()),
        Order::Stop,
        Order::Hold,
        any(),
    ];
    for order in orders {
        keep!(crowd.order(any(), order), crowd.order_all(any(), order));
    }
    keep!(crowd.queue(any(), any()), crowd.clear_area(any(), any()), crowd.set_parking(any(), any()));
}

fn ticks(crowd: &mut Crowd<Block>) {
    keep!(crowd.confirm(any()), crowd.step(any()), crowd.moves(), crowd.events());
    keep!(crowd.tick(), crowd.is_still(), crowd.work(), crowd.hash());
}

fn reports(crowd: &Crowd<Block>, unit: UnitInfo, event: Event) {
    keep!(crowd.config(), crowd.len(), crowd.is_empty(), crowd.unit(any()), crowd.unit_at(any()));
    keep!(crowd.may_park(any()), unit.progress(any()), unit.position(any()), event.kind(), any::<UnitId>().index());
    drain(crowd.units());
    keep!(crowd.waypoints(any()).map(drain));
}

fn ways(crowd: &Crowd<Block>, map: Map<'_>, finder: &mut Finder<Block>) {
    keep!(crowd.path(map, any()).map(drain));
    keep!(crowd.move_to(map, any(), any()).map(|delegate| finder.find_with(any(), any(), any(), &delegate)));
    keep!(crowd.move_away(map, any(), any()).map(|delegate| finder.find_with(any(), any(), any(), &delegate)));
}

fn copies(crowd: &mut Crowd<Block>, grid: &mut Grid<Block>) {
    keep!(crowd.checkpoint_len(any()), crowd.checkpoint(any(), any()), crowd.restore(grid, any()));
    keep!(crowd.save_len(any()), crowd.save(any(), any()), crowd.load(grid, any()));
}
