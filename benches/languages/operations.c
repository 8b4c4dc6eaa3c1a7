/* operations.rs in C. */
#include "common.h"

enum { MANY = 256 };

static const gw_tile cut_off = {0, 0};
static const gw_walker walker = {0, 1};
static const char *filter;
static size_t bytes, tiles;
static int side, few;
static gw_grid_def def;
static gw_rect whole;
static gw_grid *grid;
static uint8_t *walls;
static gw_tile places[2 * MANY], near[2 * MANY];

/* Runs the statements for each `i` below `calls`. They add to `sum`. */
#define TIME(name, calls, ...)                                                    \
    if (strstr(name, filter)) {                                                   \
        const double began = now();                                               \
        double best = 1e99;                                                       \
        uint64_t first = 0;                                                       \
        for (int pass = 0; pass < 2 || now() - began < 5e7; pass++) {             \
            uint64_t sum = 0;                                                     \
            const double clock = now();                                           \
            for (int i = 0; i < (calls); i++) { __VA_ARGS__; }                    \
            keep_least(&best, now() - clock);                                     \
            if (pass == 0) first = sum;                                           \
        }                                                                         \
        printf("%s\t%" PRIu64 "\t%.1f\n", name, first, best / (calls));           \
    }

static uint16_t least(int one, int other) { return (uint16_t)(one < other ? one : other); }
static uint32_t node(gw_tile tile) { return (uint32_t)(tile.y * side + tile.x); }
static gw_tile tile_of(size_t node) { return (gw_tile){(uint16_t)(node % side), (uint16_t)(node / side)}; }
static gw_rect square(gw_tile at, int size) { return (gw_rect){at.x, at.y, least(size, side - at.x), least(size, side - at.y)}; }

static bool is_main(const gw_regions *regions, gw_tile tile) {
    uint32_t region, main;
    return !gw_grid_is_wall(grid, tile) && gw_regions_at(regions, grid, tile, &region) == GW_OK &&
           gw_regions_at(regions, grid, tile_of(tiles - 1), &main) == GW_OK && region == main;
}

static gw_regions *build_town(void) {
    const int most = side > 16 ? 12 : 2;
    MAKE(grid, town, def);
    grid = town, dice = 1, walls = malloc(tiles);
    for (size_t i = 0; i < tiles / ((most + 1) * (most + 1)); i++) {
        const gw_tile corner = roll_tile(side - most), size = roll_tile(most);
        check(gw_grid_set_wall_rect(grid, (gw_rect){corner.x, corner.y, size.x + 1, size.y + 1}, true));
    }
    check(gw_grid_set_wall_rect(grid, square(cut_off, 2), true));
    check(gw_grid_set_wall(grid, cut_off, false));

    const gw_regions_def regions_def = gw_default_regions_def(def);
    MAKE(regions, regions, regions_def);
    check(gw_regions_repair(regions, grid, GW_UNLIMITED));
    for (int i = 0; i < 2 * MANY; i += is_main(regions, places[i]) && is_main(regions, near[i])) {
        places[i] = roll_tile(side);
        const gw_tile offset = roll_tile(least(12, side / 2));
        near[i] = (gw_tile){places[i].x + offset.x, places[i].y + offset.y};
    }
    for (size_t i = 0; i < tiles; i++) walls[i] = gw_grid_is_wall(grid, tile_of(i));
    return regions;
}

static void edits(void) {
    gw_grid_def with_terrain = def;
    with_terrain.terrain_kinds = 3;
    MAKE(grid, map, with_terrain);
    check(gw_grid_init(&def, map, bytes, &map));
    check(gw_grid_load_walls(map, whole, walls, tiles));
    TIME("load walls", 1, gw_grid_init(&def, map, bytes, &map), check(gw_grid_load_walls(map, whole, walls, tiles)),
         sum += gw_grid_version(map))
    TIME("one wall", MANY, check(gw_grid_set_wall(map, places[i / 2], i % 2 == 0)))
    TIME("8 x 8 walls", MANY, check(gw_grid_set_wall_rect(map, square(places[i / 2], 8), i % 2 == 0)))

    check(gw_grid_init(&with_terrain, map, bytes, &map));
    uint8_t *kinds[] = {walls, malloc(tiles)};
    for (size_t i = 0; i < tiles; i++) kinds[1][i] = 2 * walls[i];
    TIME("load terrain", 2, check(gw_grid_load_terrain(map, whole, kinds[i], tiles)))
    TIME("one terrain", MANY, check(gw_grid_set_terrain(map, places[i / 2], 1 - i % 2)))
    TIME("ban", 2, check(i == 0 ? gw_grid_ban(map, 0, 2) : gw_grid_set_weight(map, 0, 2, 2)))
    free(kinds[1]), free(map);
}

static bool is_goal(void *goal, gw_tile tile) { return node(tile) == node(*(gw_tile *)goal); }
static uint64_t to_goal(void *goal, gw_tile tile) { return gw_grid_estimate(grid, tile, *(gw_tile *)goal, walker); }
static bool is_post(void *user, gw_tile tile) { return (void)user, tile.x % 64 == 7 && tile.y % 64 < 8; }
static uint16_t danger(void *user, gw_tile tile) { return (void)user, (tile.x / 4 + tile.y / 4) % 5 == 0; }
static gw_tile inside(gw_tile tile) { return (gw_tile){least(tile.x, side - 2), least(tile.y, side - 2)}; }

#define FIND(name, calls, map, start, goal, setting)                      \
    TIME(name, calls, gw_query query = gw_default_query(start, goal); setting; \
         check(gw_finder_find(finder, map, &query, &path)), sum += path.cost)
#define ROUTE(name, calls, goal, setting)                                  \
    TIME(name, calls, gw_trip trip = gw_default_trip(places[i], goal); setting; \
         check(gw_finder_route(finder, grid, &trip, &path)), sum += path.cost)

static void paths(const gw_regions *regions) {
    const gw_finder_def finder_def = gw_default_finder_def(def);
    MAKE(finder, finder, finder_def);
    TIME("new finder", 1, MAKE(finder, another, finder_def); free(another))
    gw_path path;
    FIND("near path", MANY, grid, places[i], near[i], )
    FIND("far path", few, grid, places[i], places[i + 1], )
    FIND("tile by tile", few, grid, places[i], places[i + 1], query.tile_by_tile = true)
    FIND("large walker", few, grid, inside(places[i]), inside(places[i + 1]), query.walker.size = 2)

    gw_grid_def with_index = def;
    with_index.indexed = true;
    MAKE(grid, indexed, with_index);
    check(gw_grid_load_walls(indexed, whole, walls, tiles));
    TIME("index", 1, gw_grid_discard_index(indexed), sum += gw_grid_update_index(indexed, GW_UNLIMITED) == GW_OK)
    FIND("indexed path", few, indexed, places[i], places[i + 1], gw_grid_update_index(indexed, GW_UNLIMITED))
    TIME("delegate", few, gw_delegate delegate = {.user = &places[i + 1], .is_destination = is_goal, .estimate = to_goal};
         check(gw_finder_find_with(finder, grid, places[i], walker, &delegate, &path)), sum += path.cost)

    ROUTE("any of 4", few, gw_goal_any_of(places + i + 1, 4), )
    ROUTE("any of 256", few, gw_goal_any_of(places + MANY, MANY), )
    ROUTE("within 3", few, gw_goal_within(square(places[i + 1], 1), 3), )
    ROUTE("beside", few, gw_goal_beside(square(places[i + 1], 1)), )
    ROUTE("predicate", MANY, gw_goal_where(is_post, NULL), )
    ROUTE("extra cost", few, gw_goal_tile(places[i + 1]), trip.extra_cost.of = danger)
    ROUTE("unreachable", 1, gw_goal_tile(cut_off), )
    ROUTE("unreachable by regions", MANY, gw_goal_tile(cut_off), trip.regions = regions)
    ROUTE("nearest", 1, gw_goal_tile(cut_off), trip.or_nearest = true)

    const gw_query query = gw_default_query(places[0], places[1]);
    check(gw_finder_find(finder, grid, &query, &path));
    static gw_tile waypoints[8192];
    size_t count;
    TIME("smooth", few, check(gw_path_smooth(&path, grid, walker, NULL, waypoints, 8192, &count)), sum += count)
    TIME("sight", MANY, sum += gw_grid_has_sight(grid, places[i], near[i]))
    free(indexed), free(finder);
}

static uint64_t fill(gw_field *field, gw_flood flood, gw_tile tile) {
    check(gw_field_fill(field, grid, &flood));
    const uint64_t cost = gw_field_cost(field, tile);
    return cost == GW_UNLIMITED ? 0 : cost;
}

static void areas(void) {
    const gw_regions_def regions_def = gw_default_regions_def(def);
    MAKE(regions, regions, regions_def);
    TIME("regions", 1, gw_regions_init(&regions_def, regions, bytes, &regions),
         sum += gw_regions_repair(regions, grid, GW_UNLIMITED) == GW_OK)
    const gw_field_def field_def = gw_default_field_def(def);
    MAKE(field, field, field_def);
    TIME("field", 1, sum += fill(field, gw_flood_toward(gw_goal_tile(places[i])), places[i + 1]))
    TIME("range 8", MANY, gw_flood flood = gw_flood_out_of(gw_goal_tile(places[i]));
         flood.max_cost = gw_grid_cost_of(grid, 8), sum += fill(field, flood, near[i]))
    free(field), free(regions);
}

#define SEARCH(name, which, goals, calls)                                                                  \
    TIME(name, calls, gw_search search = gw_default_search(node(places[i]), node((goals)[i]));             \
         search.graph = graph, search.algorithm = which, search.depth_limit = 6;                           \
         check(gw_solver_begin(solver, &search));                                                          \
         check(gw_solver_resume(solver, &search, (calls) == MANY ? 1000 : GW_UNLIMITED));                  \
         gw_solver_progress(solver, &progress), sum += progress.expansions)

static void graphs(void) {
    gw_edge *edges = malloc(2 * tiles * sizeof *edges);
    gw_position *positions = malloc(tiles * sizeof *positions);
    uint32_t count = 0;
    for (uint32_t from = 0; from < tiles; from++) {
        const gw_tile at = tile_of(from), ends[] = {{at.x + 1, at.y}, {at.x, at.y + 1}};
        positions[from] = (gw_position){at.x, at.y, 0};
        for (int i = 0; i < 2; i++)
            if (!walls[from] && !gw_grid_is_wall(grid, ends[i])) edges[count++] = (gw_edge){from, node(ends[i]), 1};
    }
    const gw_graph_def graph_def = {.nodes = (uint32_t)tiles, .max_edges = count, .positions = true};
    MAKE(graph, graph, graph_def);
    check(gw_graph_set_positions(graph, positions, tiles));
    check(gw_graph_set_edges(graph, edges, count));
    TIME("load graph", 1, check(gw_graph_set_edges(graph, edges, count)))

    const gw_solver_def solver_def = gw_default_solver_def((uint32_t)tiles);
    MAKE(solver, solver, solver_def);
    gw_progress progress;
    SEARCH("depth-first", GW_DEPTH_FIRST, places + 1, few)
    SEARCH("breadth-first", GW_BREADTH_FIRST, places + 1, few)
    SEARCH("uniform cost", GW_UNIFORM_COST, places + 1, few)
    SEARCH("greedy", GW_GREEDY, places + 1, few)
    SEARCH("A*", GW_A_STAR, places + 1, few)
    SEARCH("weighted A*", GW_WEIGHTED_A_STAR, places + 1, few)
    SEARCH("near A*", GW_A_STAR, near, MANY)
    SEARCH("near depth-limited", GW_DEPTH_LIMITED, near, MANY)
    SEARCH("near iterative deepening", GW_ITERATIVE_DEEPENING, near, MANY)
    SEARCH("near IDA*", GW_IDA_STAR, near, MANY)
    free(solver), free(graph), free(positions), free(edges);
}

static void maze(void) {
    const uint8_t cells = (uint8_t)least(side, 64);
    const gw_maze_def maze_def = {cells, cells, 2, 3, 5};
    MAKE(maze, maze, maze_def);
    dice = 1;
    for (uint16_t y = 1; y < cells; y++)
        for (uint16_t x = 0; x < cells - 1; x++)
            check(gw_maze_set_wall(maze, (gw_tile){x, y}, (gw_direction)roll(2), GW_WALL_PRESENT));
    const gw_pose robot = {{0, cells - 1}, GW_NORTH};
    TIME("maze", few, check(gw_maze_begin(maze, robot, (gw_rect){cells / 2, cells / 2, 2, 2}, true)),
         sum += gw_maze_resume(maze, GW_UNLIMITED) == GW_OK)
    free(maze);
}

static void crowd(void) {
    const int count = 2 * side;
    const gw_crowd_def crowd_def = gw_default_crowd_def(def, count);
    MAKE(crowd, crowd, crowd_def);
    gw_unit *units = malloc(count * sizeof *units);
    dice = 1;
    for (int i = 0; i < count;) {
        const gw_unit_def unit_def = gw_default_unit_def(roll_tile(side));
        i += gw_crowd_add(crowd, grid, &unit_def, &units[i]) == GW_OK;
    }
    TIME("parked tick", MANY, check(gw_crowd_step(crowd, grid)))
    TIME("order", 2 * count, check(gw_crowd_go_to(crowd, units[i / 2], places[i % MANY])))
    TIME("group order", 2, gw_order order = gw_order_go_to(places[i]); check(gw_crowd_order(crowd, units, count, &order)))
    for (int i = 0; i < 3; i++) check(gw_crowd_step(crowd, grid));

    size_t length;
    check(gw_crowd_max_checkpoint_size(&crowd_def, &bytes));
    uint8_t *buffer = malloc(bytes);
    check(gw_crowd_checkpoint(crowd, grid, buffer, bytes, &length));
    TIME("checkpoint", 1, check(gw_crowd_checkpoint(crowd, grid, buffer, bytes, &length)), sum += length)
    TIME("restore", 1, check(gw_crowd_restore(crowd, grid, buffer, length)))
    check(gw_crowd_save(crowd, grid, buffer, bytes, &length));
    TIME("save", 1, check(gw_crowd_save(crowd, grid, buffer, bytes, &length)), sum += length)
    MAKE(grid, blank, def);
    TIME("load save", 1, gw_grid_init(&def, blank, bytes, &blank), check(gw_crowd_load(crowd, blank, buffer, length)))
    free(blank), free(buffer), free(units), free(crowd);
}

int main(int argc, char **argv) {
    side = argc > 1 ? atoi(argv[1]) : 0, filter = argc > 2 ? argv[2] : "";
    if (side < 8 || side > 8192) return fputs("give a side from 8 to 8192\n", stderr), 2;
    def = gw_default_grid_def(side, side), whole = square(cut_off, side);
    tiles = (size_t)side * side, few = least(8192 / side, MANY);
    const gw_regions *regions = build_town();
    edits(), paths(regions), areas(), graphs(), maze(), crowd();
    return 0;
}
