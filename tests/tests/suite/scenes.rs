//! Every scene in `tests/scenes`, in all 16 orientations, and random scenes, held to the rules of movement.

use std::fs;

use giveway_cli::Scene;
use giveway_tests::checker::Proofs;
use giveway_tests::random_scene::random_scene;
use giveway_tests::scenes::{Orientation, check, check_ending, play};
use giveway_tests::seeds::{check_all, seeds};

fn scenes() -> Vec<(String, Scene)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes")).unwrap().map(Result::unwrap);
    let scenes: Vec<_> =
        files.map(|file| (file.file_name().display().to_string(), Scene::read(&file.path()).unwrap())).collect();
    assert!(!scenes.is_empty());
    scenes
}

#[test]
fn every_scene_meets_its_expectations() {
    let mut faults = Vec::new();
    for (name, scene) in scenes() {
        faults.extend(Orientation::all().find_map(|orientation| {
            let posed = orientation.apply(&scene);
            let fault = play(&posed, false).and_then(|run| check(&posed, &run)).err()?;
            Some(format!("{name}: {fault}, in {orientation:?}"))
        }));
    }
    faults.sort();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn random_scenes_break_no_rule() {
    let check = |seed| {
        let scene = Scene::parse(&random_scene(seed)).unwrap();
        let run = play(&scene, false)?;
        Ok((run.trace.len(), check_ending(&scene, &run.trace, run.is_still)?.proofs()))
    };
    let (runs, mut proofs) = (check_all(seeds(400), check, random_scene), Proofs::default());
    runs.iter().for_each(|&(_, more)| proofs += more);
    proofs.assert_few_undecided();
    let records: usize = runs.iter().map(|&(records, _)| records).sum();
    assert!(records > 50 * runs.len() || runs.len() < 100, "the units hardly moved");
}

#[test]
fn rolling_back_at_every_tick_changes_nothing() {
    let random = (0..100).map(random_scene).map(|text| (text.clone(), Scene::parse(&text).unwrap()));
    for (name, scene) in scenes().into_iter().chain(random) {
        assert!(play(&scene, true).unwrap() == play(&scene, false).unwrap(), "the runs part in:\n{name}");
    }
}
