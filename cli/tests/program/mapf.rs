//! `giveway mapf`.

use crate::{Folder, MAP, scenario};

fn tiles(line: &str) -> Vec<[u16; 2]> {
    let numbers: Vec<_> = line.split([':', '(', ',', ')']).skip(1).filter_map(|field| field.parse().ok()).collect();
    numbers.chunks(2).map(|pair| [pair[0], pair[1]]).collect()
}

#[test]
fn the_plan_is_legal_and_the_summary_describes_it() {
    let rows = scenario(&[[0, 0, 4, 2], [4, 2, 0, 0], [4, 0, 4, 0]]);
    let folder = Folder::with(&[("a.map", MAP), ("a.scen", &rows), ("plan", "earlier")]);
    let summary = &folder.run("mapf a.map a.scen --agents 2 --out plan --json").json(0)[0];
    let plan: Vec<_> = folder.read("plan").lines().map(tiles).collect();
    assert!(folder.read("plan").starts_with("0:(0,0),(4,2),\n1:"));
    assert_eq!(plan.last().unwrap(), &[[4, 2], [0, 0]]);

    let mut costs = [0; 2];
    for (tick, pair) in (1..).zip(plan.windows(2)) {
        let (before, after) = (&pair[0], &pair[1]);
        assert!(after[0] != after[1] && [after[1], after[0]] != before[..], "they collide at tick {tick}");
        for (agent, (from, to)) in before.iter().zip(after).enumerate().filter(|(_, (from, to))| from != to) {
            assert_eq!(from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]), 1);
            costs[agent] = tick;
        }
    }
    assert_eq!(summary["solved"], true);
    assert_eq!(summary["sum_of_costs"], costs[0] + costs[1]);
    assert_eq!(summary["makespan"], costs[0].max(costs[1]));
}

#[test]
fn an_unsolved_run_leaves_the_earlier_plan() {
    let folder = Folder::with(&[("a.map", MAP), ("a.scen", &scenario(&[[0, 0, 4, 0]])), ("plan", "earlier")]);
    assert!(folder.run("mapf a.map a.scen --out plan").text(1).starts_with("Not solved: 0 of 1"));
    assert_eq!(folder.read("plan"), "earlier");
    folder.run("mapf a.map a.scen --out plan --keep-unsolved --max-ticks 1").text(1);
    assert_eq!(folder.read("plan"), "0:(0,0),\n1:(0,1),\n");
}

#[test]
fn an_impossible_instance_is_refused() {
    let rows = scenario(&[[0, 0, 4, 2], [0, 1, 4, 2]]);
    let folder = Folder::with(&[("a.map", MAP), ("a.scen", &rows), ("wall.scen", &scenario(&[[1, 0, 0, 0]]))]);
    folder.run("mapf a.map a.scen").refused("a.scen:3: the goal (4, 2) is also the goal on line 2");
    folder.run("mapf a.map a.scen --agents 3").refused("the scenario has 2 rows");
    folder.run("mapf a.map wall.scen").refused("wall.scen:2: the start (1, 0) is in a wall");
    folder.run("mapf a.map a.scen --agents 1 --out missing/plan").refused("missing/plan: cannot write");
}

#[test]
fn many_agents_on_a_huge_map_take_no_field_each() {
    let rows: String = (0..2000).map(|y| format!("0\ta.map\t2048\t2048\t0\t{y}\t9\t{y}\t9\n")).collect();
    let map = (".".repeat(2048) + "\n").repeat(2048);
    let folder = Folder::with(&[("a.map", &map), ("a.scen", &format!("version 1\n{rows}"))]);
    let summary = &folder.run("mapf a.map a.scen --json").json(0)[0];
    assert_eq!(summary["sum_of_costs"], 2000 * 9);
    assert!(summary["bytes"].as_u64().unwrap() < 2000 * 2048 * 2048 / 8 / 4);
}
