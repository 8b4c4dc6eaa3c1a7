//! Every scene in `tests/scenes`, in all 16 orientations, and random scenes, held to the rules of movement.

use std::fs;

use giveway_cli::Scene;
use giveway_cli::scene::{Player, Record};
use giveway_tests::checker::Verdict;
use giveway_tests::random_scene::random_scene;
use giveway_tests::scenes::{Orientation, check, check_rules};

fn play(scene: &Scene) -> Verdict<Vec<Record>> {
    Player::new(scene.clone()).and_then(|mut player| player.finish()).map_err(|error| error.to_string())
}

#[test]
fn every_scene_meets_its_expectations() {
    let files: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes")).unwrap().collect();
    assert!(!files.is_empty());
    let mut faults = Vec::new();
    for file in files.into_iter().map(Result::unwrap) {
        let scene = Scene::read(&file.path()).unwrap();
        faults.extend(Orientation::all().find_map(|orientation| {
            let posed = orientation.apply(&scene);
            let fault = play(&posed).and_then(|trace| check(&posed, &trace)).err()?;
            Some(format!("{}: {fault}, in {orientation:?}", file.file_name().display()))
        }));
    }
    faults.sort();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn random_scenes_break_no_rule() {
    let mut records = 0;
    for seed in 0..400 {
        let text = random_scene(seed);
        let scene = Scene::parse(&text).unwrap();
        let trace = play(&scene).and_then(|trace| check_rules(&scene, &trace).map(|_| trace));
        records += trace.unwrap_or_else(|fault| panic!("seed {seed}: {fault}, in:\n{text}")).len();
    }
    assert!(records > 20_000, "the units hardly moved");
}
