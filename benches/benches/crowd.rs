//! A crowd's ticks, orders, checkpoints and saves. For its worst tick, see the program `budget`.

use std::time::Duration;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use giveway_benches::armies::Army;
use giveway_benches::maps;

/// An army that has been sent off in groups of `members`.
fn sent(count: u32, size: u8, members: usize) -> Army {
    let mut army = Army::new(&maps::caves(512), count, size).unwrap();
    army.send(members);
    army
}

/// Times `act` on copies of `army`.
fn from(criterion: &mut Criterion, name: &str, army: impl Fn() -> Army, act: impl Fn(&mut Army)) {
    let mut first = None;
    criterion.bench_function(name, |bencher| {
        let first = first.get_or_insert_with(&army);
        bencher.iter_batched_ref(|| first.clone(), &act, BatchSize::PerIteration);
    });
}

fn ticks(criterion: &mut Criterion) {
    let play = |army: &mut Army| (0..30).for_each(|_| army.step());
    for (name, count, size, members) in [
        ("1,000 units", 1000, 1, 1),
        ("1,000 large units", 1000, 2, 1),
        ("20 groups", 1000, 1, 50),
        ("one group", 1000, 1, 1000),
    ] {
        from(criterion, &format!("first 30 ticks/{name}"), || sent(count, size, members), play);
        from(criterion, &format!("30 ticks on the way/{name}"), || sent(count, size, members).after(40), play);
    }
    let mut parked = Army::new(&maps::caves(512), 10_000, 1).unwrap();
    criterion.bench_function("tick/10,000 parked units", |bencher| bencher.iter(|| parked.step()));
}

fn orders(criterion: &mut Criterion) {
    from(criterion, "1,000 orders/new", || sent(1000, 1, 1000), |army| army.send(1));
    let mut army = sent(1000, 1, 1).after(40);
    criterion.bench_function("1,000 orders/repeated", |bencher| bencher.iter(|| army.send(1)));
}

fn bytes(criterion: &mut Criterion) {
    let Army { mut grid, mut crowd, .. } = sent(1000, 1, 1).after(40);
    let mut checkpoint = vec![0; crowd.checkpoint_len(grid.map()).unwrap()];
    let mut save = vec![0; crowd.save_len(grid.map()).unwrap()];
    crowd.checkpoint(grid.map(), &mut checkpoint).unwrap();
    crowd.save(grid.map(), &mut save).unwrap();

    let mut group = criterion.benchmark_group("1,000 units");
    group.bench_function("hash", |bencher| bencher.iter(|| crowd.hash()));
    group.bench_function("checkpoint", |bencher| {
        bencher.iter(|| crowd.checkpoint(grid.map(), &mut checkpoint).unwrap())
    });
    group.bench_function("restore", |bencher| bencher.iter(|| crowd.restore(&mut grid, &checkpoint).unwrap()));
    group.bench_function("save", |bencher| bencher.iter(|| crowd.save(grid.map(), &mut save).unwrap()));
    group.bench_function("load", |bencher| bencher.iter(|| crowd.load(&mut grid, &save).unwrap()));
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(600));
    targets = ticks, orders, bytes
}
criterion_main!(benches);
