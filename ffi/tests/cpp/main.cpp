// The C++ wrapper. It is built twice: with exceptions and RTTI, and without.
#include <algorithm>
#include <memory_resource>
#include <stdexcept>

#include "giveway.hpp"

using namespace giveway;

#define CHECK(...) \
    if (!(__VA_ARGS__)) std::fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #__VA_ARGS__), std::exit(1)

namespace {

constexpr uint64_t STRAIGHT = 2378, DIAGONAL = 3363;

/// A wall down column 8 leaves the bottom row open.
Grid walled_grid() {
    Grid grid = Grid::create(16, 16).value();
    grid.set_walls({8, 0, 1, 15}).check();
    return grid;
}

struct Counting {
    void *allocate(size_t bytes, size_t) { return bytes > limit ? nullptr : (held += bytes, std::malloc(bytes)); }
    void deallocate(void *memory, size_t bytes, size_t) { held -= bytes, std::free(memory); }
    size_t held = 0, limit = 1 << 20;
};

void objects_own_their_memory() {
    static_assert(std::is_nothrow_move_constructible_v<Grid> && !std::is_copy_constructible_v<Grid>);
    Counting heap;
    {
        Grid first = Grid::create(8, 8, Allocator::of(heap)).value();
        CHECK(first.set_wall({1, 2}) && heap.held == first.bytes());
        Grid second = Grid::create(90, 90, Allocator::of(heap)).value();
        second = std::move(first);
        CHECK(second.is_wall({1, 2}) && second.width() == 8 && heap.held == second.bytes());
        CHECK(first.set_wall({0, 0}) == GW_ERROR_NULL);
    }
    CHECK(Grid::create(9000, 9000, Allocator::of(heap)).status() == GW_ERROR_OUT_OF_MEMORY);
    CHECK(Grid::create(65536 + 8, 8, Allocator::of(heap)).status() == GW_ERROR_BAD_MAP_SIZE && heap.held == 0);

    std::pmr::monotonic_buffer_resource arena;
    CHECK(Grid::create(8, 8, Allocator::of(arena))->set_wall({65536, 0}) == GW_ERROR_OFF_MAP);
}

void a_map_is_edited_and_read() {
    Grid::Def def = gw_default_grid_def(4, 2);
    def.terrain_kinds = 3;
    def.indexed = true;
    Grid grid = Grid::create(def).value();
    CHECK(grid.load_walls(grid.bounds(), std::vector<uint8_t>{0, 1, 0, 0, 0, 0, 0, 0}) && grid.version() == 1);
    CHECK(grid.load_terrain({2, 0, 2, 1}, std::vector<uint8_t>{1, 1}) && grid.set_terrain(Tile(0, 1), 2));
    CHECK(grid.set_weight(0, 2, 5) && grid.ban(0, 1) && grid.weight(0, 2) == 5 && grid.terrain({3, 0}) == 1);
    CHECK(!grid.fits({3, 0}) && grid.step_cost({0, 0}, GW_SOUTH) == grid.cost_of(5));
    CHECK(!grid.has_sight({0, 0}, {3, 0}) && grid.is_clear({0, 1}, {3, 1}) &&
          !grid.is_clear({0, 1}, {1, 1}, Walker(2)));
    CHECK(grid.estimate({0, 0}, {1, 1}) == DIAGONAL && grid.tile(grid.node({3, 1})) == Tile(2, 1).step(GW_EAST));
    CHECK(grid.update_index() && grid.is_indexed() && grid.discard_index() && !grid.is_indexed());
}

void a_path_is_a_range() {
    const Grid grid = walled_grid();
    Finder finder = Finder::create(grid).value();
    const Path path = finder.find(grid, {0, 0}, {15, 0});
    CHECK(path && path.cost() == 13 * DIAGONAL + 19 * STRAIGHT && path.steps() == 32 && path.length() > 37);

    const std::vector<Tile> tiles(path.begin(), path.end());
    const gw_path c{path.turns().data(), path.turns().size(), 0};
    CHECK(tiles.size() == 33 && tiles == detail::items<Tile>(gw_path_tiles, &c));
    CHECK(std::count(path.begin(), path.end(), Tile(8, 15)) == 1 && path.smoothed(grid)->size() <= path.turns().size());

    const Path still = finder.find(grid, {3, 3}, {3, 3});
    CHECK(std::distance(still.begin(), still.end()) == 1);
    const Path none = finder.find(grid, {0, 0}, {8, 0});
    CHECK(none.status() == GW_UNREACHABLE && none.empty() && none.begin() == none.end());
    CHECK(finder.find(grid, {-1, 0}, {0, 0}).status().is_error());

    CHECK(finder.begin(grid, {0, 0}, {15, 0}) && finder.resume(grid, 1).status() == GW_IN_PROGRESS);
    CHECK(finder.overlook_edits(grid) && finder.resume(grid, GW_UNLIMITED) && finder.work() >= finder.expansions());
}

void lambdas_steer() {
    const Grid grid = walled_grid();
    Finder finder = Finder::create(grid).value();
    const auto end_of = [&](const Trip &trip) { return *(finder.find(grid, trip).turns().end() - 1); };
    CHECK(end_of({{0, 3}, Goal::any_of({{9, 3}, {0, 9}})}) == Tile(0, 9));
    CHECK(end_of({{0, 3}, Goal::within(Tile(12, 3), 6)}) == Tile(6, 3));
    CHECK(end_of({{0, 3}, Goal::beside({8, 0, 1, 15})}) == Tile(7, 3));
    CHECK(end_of({{0, 3}, Goal::where([](Tile tile) { return tile.y == 15; })}) == Tile(0, 15));

    Trip trip({0, 3}, {12, 3});
    trip.or_nearest = true;
    trip.extra_cost = [](Tile tile) { return tile.x == 8 ? GW_BARRED : 0; };
    CHECK(finder.begin(grid, trip));
    const Path partial = finder.resume(grid, trip, GW_UNLIMITED);
    CHECK(!partial && partial.status() == GW_PARTIAL && partial.steps() == 7);

    const int row = 9;
    Delegate delegate;
    delegate.is_destination = [&](Tile tile) { return tile.y == row; };
    delegate.is_valid = [](Tile tile) { return tile.x == 4; };
    delegate.step_cost = [](Tile, Tile to, uint32_t) { return to.y; };
    delegate.estimate = [&](Tile tile) { return std::abs(row - tile.y); };
    CHECK(finder.find_with(grid, {4, 0}, delegate).cost() == 45);
    CHECK(finder.begin_with(grid, {4, 8}) && finder.resume_with(grid, delegate, 9).cost() == 9);
}

void fields_regions_and_mazes() {
    Grid grid = walled_grid();
    Field field = Field::create(grid).value();
    CHECK(field.fill(grid, Flood::toward({9, 14})) && field.is_fresh(grid) && field.cost({7, 14}) == 4 * STRAIGHT);
    CHECK(!field.cost({8, 0}) && field.direction({7, 14}) == GW_SOUTH && field.trail({7, 14}).size() == 5);
    const Flood range = Flood::out_of({3, 3}, grid.cost_of(1));
    CHECK(field.begin(grid, range) && field.resume(grid, range, GW_UNLIMITED) && field.tiles().size() == 5);

    Regions regions = Regions::create(grid, Walker(2)).value();
    CHECK(!regions.count(grid) && regions.repair(grid) && regions.count(grid) == 2u && regions.at(grid, {9, 0}) == 1u);

    Maze maze = Maze::create(2, 2).value(), copy = Maze::create(2, 2).value();
    const gw_pose robot{{0, 1}, GW_NORTH};
    CHECK(maze.sense(robot, true, false, true) && maze.set_wall({0, 0}, GW_EAST, GW_WALL_ABSENT));
    CHECK(copy.load_walls(maze.save_walls()) && copy.wall({1, 1}, GW_WEST) == GW_WALL_PRESENT);
    CHECK(copy.begin(robot, Tile(1, 1), true) && copy.resume() && copy.cost() == 5 && copy.legs().size() == 3);
}

void a_solver_searches_anything() {
    Solver solver = Solver::create(256).value();
    Graph graph = Graph::create(4, 5).value();
    const gw_edge edges[] = {{0, 1, 1}, {1, 2, 2}, {0, 2, 1}, {0, 3, 10}};
    CHECK(graph.set_edges(edges) && graph.add_edge(2, 3, 9) && graph.set_cost(2, 3, 3) && graph.remove_edge(0, 2));
    CHECK(graph.edge_count() == 4 && graph.edges_from(0)->size() == 2 && !graph.edges_from(4));
    CHECK(graph.set_positions(std::vector<gw_position>(4)) == GW_ERROR_BAD_POSITIONS);
    CHECK(solver.solve({graph, 0, 3}) && solver.path() == std::vector<gw_node>{0, 1, 2, 3} &&
          solver.progress().cost == 6);

    const Grid grid = walled_grid();
    Search tiles(grid, {0, 0}, {15, 0});
    tiles.algorithm = GW_BREADTH_FIRST;
    CHECK(solver.begin(tiles) && solver.resume(tiles, 1) == GW_IN_PROGRESS);
    CHECK(solver.explored().size() == 1 && solver.frontier(tiles)->size() == 3);
    CHECK(solver.solve({grid, {16, 0}, {0, 0}}) == GW_ERROR_UNKNOWN_NODE);

    const Search numbers(1, 37, [](gw_node node, Steps steps) { steps.add(node + 1, 1), steps.add(2 * node, 1); });
    CHECK(solver.solve(numbers) && solver.progress().cost == 7);
}

void a_crowd_takes_orders() {
    const Grid grid = walled_grid();
    Crowd crowd = Crowd::create(grid, 4).value();
    const auto settle = [&] {
        std::vector<Event> events;
        do {
            CHECK(crowd.step(grid) && crowd.tick() < 1000 && crowd.work() <= crowd.def().budget);
            events.insert(events.end(), crowd.events().begin(), crowd.events().end());
        } while (!crowd.is_still());
        return events;
    };
    const std::vector<Unit> pair{crowd.add(grid, {0, 3}).value(), crowd.add(grid, {0, 5}).value()};
    const Unit one = pair[0], other = pair[1];
    CHECK(crowd.add(grid, {0, 3}).status() == GW_ERROR_TILE_TAKEN && crowd.size() == 2);
    CHECK(crowd.unit_at({0, 5}) == other && !crowd.unit_at({1, 1}));

    Finder finder = Finder::create(grid).value();
    CHECK(crowd.move_to(finder, grid, one, {0, 7}).turns().size() > 2 && crowd.move_away(finder, grid, one, other));

    CHECK(crowd.set_pace(one, 2) && crowd.order(one, Order::go_to({4, 3})) && crowd.queue(one, {4, 0}) &&
          crowd.step(grid));
    CHECK(crowd.moves().size() == 1 && crowd.moves()[0].to == Tile(1, 3) && position(crowd.units()[0], 1).x == 0.5f);
    CHECK(crowd.path(grid, one)->size() == 3 && crowd.waypoints(one).value() == std::vector<Tile>{{4, 0}});
    CHECK(crowd.confirm(one) == GW_ERROR_NOTHING_TO_CONFIRM && settle().back().tile == Tile(4, 0));

    CHECK(crowd.order(pair, Order::go_to({12, 3})) && settle().size() == 2 && crowd.unit(other)->tile.x > 8);
    CHECK(crowd.relocate(grid, one, {0, 0}) && crowd.order(one, Order::nearest({{9, 0}, {0, 9}})));
    CHECK(settle().back().tile == Tile(0, 9));
    CHECK(crowd.order(one, Order::within({0, 0}, 3)) && settle().back().tile == Tile(0, 3));
    CHECK(crowd.order(one, Order::leave({0, 0, 8, 5})) && settle().back().tile == Tile(0, 5));
    CHECK(crowd.order(one, Order::hold()) && crowd.clear_area({0, 0, 8, 8}).value() == 0);
    CHECK(crowd.order(one, Order::stop()) && crowd.clear_area({0, 0, 8, 8}).value() == 1);
    CHECK(crowd.set_parking(Tile(1, 1), false) && !crowd.may_park({1, 1}));
    CHECK(crowd.set_team(other, 1) && crowd.set_attacking(other, true) &&
          crowd.unit(other)->state == GW_UNIT_ATTACKING);
    CHECK(crowd.order(one, Order::follow(other, 1)) && crowd.remove(other) &&
          settle().back().kind == GW_EVENT_TARGET_LOST);
    CHECK(crowd.unit(other).status() == GW_ERROR_UNKNOWN_UNIT && crowd.clear() && crowd.units().empty());
}

void a_crowd_rolls_back_and_is_saved() {
    Grid grid = walled_grid();
    Crowd crowd = Crowd::create(grid, 4).value();
    const Unit unit = crowd.add(grid, {0, 0}).value();
    std::vector<uint8_t> checkpoint;
    CHECK(crowd.order(unit, Order::go_to({15, 0})));
    for (int tick = 0; tick < 5; tick++) {
        CHECK(crowd.checkpoint(grid, checkpoint) && crowd.step(grid));
        const uint64_t hash = crowd.hash();
        CHECK(grid.set_wall({8, 15}) && crowd.step(grid));
        CHECK(crowd.restore(grid, checkpoint) && crowd.step(grid) && crowd.hash() == hash && !grid.is_wall({8, 15}));
    }

    const std::vector<uint8_t> save = crowd.save(grid).value();
    const Crowd::Def def = Crowd::def_of_save(save).value();
    Grid later_grid = Grid::create(def.grid).value();
    Crowd later = Crowd::create(def).value();
    CHECK(later.load(later_grid, checkpoint) == GW_ERROR_FOREIGN && later.load(later_grid, save));
    CHECK(later.unit(unit)->has_order && later_grid.is_wall({8, 0}));
}

#ifdef GIVEWAY_EXCEPTIONS
template <class Exception, class Body>
bool throws(Body body) {
    try {
        body();
    } catch (const Exception &) {
        return true;
    }
    return false;
}

void exceptions_come_out_and_leave_nothing_busy() {
    Grid grid = walled_grid();
    Finder finder = Finder::create(grid).value();
    CHECK(throws<Error>([] { Grid::create(0, 0).value(); }));
    CHECK(throws<Error>([&] { grid.set_wall({99, 0}).check(); }));

    int calls = 0;
    const Trip trip({0, 0}, Goal::where([&](Tile) { return ++calls == 3 ? throw std::range_error("lambda") : false; }));
    CHECK(throws<std::range_error>([&] { return finder.find(grid, trip).cost(); }) && calls == 3);
    CHECK(grid.set_wall({1, 1}) && finder.find(grid, {0, 0}, {2, 2}));
}
#endif

}  // namespace

int main() {
    objects_own_their_memory();
    a_map_is_edited_and_read();
    a_path_is_a_range();
    lambdas_steer();
    fields_regions_and_mazes();
    a_solver_searches_anything();
    a_crowd_takes_orders();
    a_crowd_rolls_back_and_is_saved();
#ifdef GIVEWAY_EXCEPTIONS
    exceptions_come_out_and_leave_nothing_busy();
#endif
    std::puts("the C++ tests passed");
}
