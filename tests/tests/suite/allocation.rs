//! The core never allocates: an allocator counts what the test's own thread asks of it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use giveway::crowd::{Crowd, CrowdConfig, EventKind, Order, UnitDef};
use giveway::search::{Hashed, Problem, Search, SearchState};
use giveway::{Finder, FinderConfig, Grid, GridConfig, Query, Rect, Status, Tile};

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

// SAFETY: every request goes unchanged to the system's allocator, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    // The default would touch every page of the large blocks that other tests leave mostly unused.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

const GRID: GridConfig = GridConfig::new(48, 48).with_terrain(10);

#[test]
fn the_counter_counts() {
    assert_eq!(allocations_in(|| drop(black_box(Box::new(1)))), 1);
}

#[test]
fn edits_and_paths_allocate_nothing() {
    for config in [FinderConfig::new(GRID), FinderConfig::compact(GRID, 2000)] {
        let (mut ground, mut scratch) = (vec![0; GRID.words()], vec![0; config.words()]);
        let count = allocations_in(|| {
            let mut grid = Grid::new_in(GRID, &mut ground[..]).unwrap();
            let mut finder = Finder::new_in(config, &mut scratch[..]).unwrap();
            grid.set_wall_rect(Rect::new(20, 0, 1, 40), true).unwrap();
            for kind in [0, 7] {
                grid.set_terrain_rect(Rect::new(5, 5, 9, 9), kind).unwrap();
                finder.begin(grid.map(), Query::new(Tile::new(0, 0), Tile::new(47, 0))).unwrap();
                while finder.resume(grid.map(), 5) == Status::InProgress {}
                assert_eq!(finder.path().tiles().last(), Some(Tile::new(47, 0)));
            }
        });
        assert_eq!(count, 0);
    }
}

#[test]
fn a_crowd_allocates_nothing() {
    let config = CrowdConfig::new(GRID, 40);
    let (grid, mut block) = (&mut Grid::<Vec<u64>>::new(GRID).unwrap(), vec![0; config.words()]);
    let count = allocations_in(|| {
        let (mut crowd, mut arrivals) = (Crowd::new_in(config, &mut block[..]).unwrap(), 0);
        grid.set_wall_rect(Rect::new(20, 1, 4, 47), true).unwrap();
        for y in 0..20 {
            for (from, to) in [(0, 40), (47, 7)] {
                let unit = crowd.add(grid.map(), UnitDef::at(Tile::new(from, y))).unwrap();
                crowd.order(unit, Order::GoTo(Tile::new(to, 9))).unwrap();
            }
        }
        while !crowd.is_still() {
            crowd.step(grid.map()).unwrap();
            arrivals += crowd.events().iter().filter(|event| event.kind() == EventKind::Arrived).count();
        }
        assert_eq!(arrivals, 40);
    });
    assert_eq!(count, 0);
}

#[test]
fn a_search_over_a_custom_problem_allocates_nothing() {
    struct Doubling;

    impl Problem for Doubling {
        type Node = u32;
        type Cost = u32;

        fn is_destination(&self, node: u32) -> bool {
            node == 100
        }

        fn successors(&self, node: u32, _: Option<u32>, mut visit: impl FnMut(u32, u32)) {
            visit(node + 1, 1);
            visit(node * 2, 1);
        }
    }

    let mut block = vec![0; Hashed::<u32, u32>::search_words(1000)];
    let count = allocations_in(|| {
        let mut state = SearchState::new();
        let mut search = Search::<Hashed<u32, u32>>::hashed(&mut state, &mut block, 1000);
        assert_eq!(search.run(&Doubling, 1), Status::Found);
        assert_eq!(search.path_back().count(), 9);
    });
    assert_eq!(count, 0);
}
