/* Editing a map, and plain paths across it. */
#include "check.h"

static void edits_are_read_back(void) {
    gw_grid_def def = gw_default_grid_def(6, 4), read;
    def.terrain_kinds = 4;
    def.classes = 2;
    def.corners = GW_CORNERS_CUT_ONE;
    def.diagonal_cost = GW_DIAGONAL_ONE_AND_A_HALF;
    MAKE(grid, grid, def);
    OK(gw_grid_get_def(grid, &read));
    CHECK(memcmp(&def, &read, sizeof def) == 0);

    const uint8_t walls[] = {0, 9, 0, 0, 0, 1}, kinds[] = {1, 2};
    OK(gw_grid_load_walls(grid, AREA(1, 1, 3, 2), walls, sizeof walls));
    CHECK(gw_grid_is_wall(grid, AT(2, 1)) && gw_grid_is_wall(grid, AT(3, 2)) && !gw_grid_is_wall(grid, AT(1, 1)));
    CHECK(gw_grid_is_wall(grid, AT(6, 0)) && gw_grid_version(grid) == 1);

    OK(gw_grid_set_terrain_rect(grid, AREA(0, 3, 6, 1), 3));
    OK(gw_grid_load_terrain(grid, AREA(4, 2, 1, 2), kinds, sizeof kinds));
    OK(gw_grid_set_terrain(grid, AT(1, 0), 2));
    CHECK(gw_grid_terrain(grid, AT(4, 2)) == 1 && gw_grid_terrain(grid, AT(4, 3)) == 2);
    CHECK(gw_grid_terrain(grid, AT(5, 3)) == 3);

    const gw_walker foot = gw_default_walker(), cart = {1, 1}, wide = {0, 2};
    OK(gw_grid_set_weight(grid, 0, 2, 7));
    OK(gw_grid_ban(grid, 1, 2));
    CHECK(gw_grid_weight(grid, 0, 2) == 7 && gw_grid_weight(grid, 1, 2) == 0);
    CHECK(gw_grid_fits(grid, AT(1, 0), foot) && !gw_grid_fits(grid, AT(1, 0), cart));
    CHECK(gw_grid_fits(grid, AT(0, 0), wide) && !gw_grid_fits(grid, AT(1, 0), wide));
    CHECK(gw_grid_step_cost(grid, AT(0, 0), GW_EAST, foot) == 14);
    CHECK(gw_grid_step_cost(grid, AT(0, 0), GW_EAST, cart) == 0);
    CHECK(gw_grid_cost_of(grid, 5) == 10 && gw_grid_estimate(grid, AT(0, 0), AT(3, 1), foot) == 7);
    CHECK(!gw_grid_has_sight(grid, AT(0, 1), AT(5, 1)) && gw_grid_has_sight(grid, AT(0, 0), AT(5, 0)));
    CHECK(gw_grid_is_clear(grid, AT(0, 0), AT(5, 0), foot) && !gw_grid_is_clear(grid, AT(0, 0), AT(5, 0), cart));
    CHECK(same(gw_tile_step(AT(2, 2), GW_SOUTH_WEST), AT(1, 3)));
    CHECK(same(gw_tile_step(AT(2, 2), GW_NO_DIRECTION), AT(2, 2)));
    free(grid);
}

enum { SIDE = 12, FAR = 999 };

/* Steps from the top left on a four-way map, by relaxing every tile until nothing can change. */
static void count_steps(const uint8_t *walls, int *steps) {
    for (int i = 0; i < SIDE * SIDE; i++) steps[i] = i ? FAR : 0;
    for (int round = 0; round < SIDE * SIDE; round++) {
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE, near[] = {i - SIDE, i + SIDE, x > 0 ? i - 1 : -1, x < SIDE - 1 ? i + 1 : -1};
            for (int n = 0; n < 4 && !walls[i]; n++) {
                if (near[n] >= 0 && near[n] < SIDE * SIDE && steps[near[n]] < steps[i]) steps[i] = steps[near[n]] + 1;
            }
        }
    }
}

static void paths_are_shortest(bool compact, bool indexed) {
    gw_grid_def def = gw_default_grid_def(SIDE, SIDE);
    def.diagonals = false;
    def.compact = compact;
    def.indexed = indexed;
    MAKE(grid, grid, def);
    MAKE(finder, finder, gw_default_finder_def(def));
    uint8_t walls[SIDE * SIDE];
    int steps[SIDE * SIDE];
    uint32_t seed = 1;
    for (int map = 0; map < 5; map++) {
        for (int i = 0; i < SIDE * SIDE; i++) walls[i] = i && (seed = seed * 1664525u + 1013904223u) >> 30 == 0;
        count_steps(walls, steps);
        OK(gw_grid_load_walls(grid, AREA(0, 0, SIDE, SIDE), walls, sizeof walls));
        OK(gw_grid_discard_index(grid));
        CHECK(!gw_grid_is_indexed(grid));
        GIVES(indexed ? GW_IN_PROGRESS : GW_OK, gw_grid_update_index(grid, 1));
        OK(gw_grid_update_index(grid, GW_UNLIMITED));
        CHECK(gw_grid_is_indexed(grid) == indexed);

        for (int i = 0; i < SIDE * SIDE; i++) {
            const gw_query query = gw_default_query(AT(0, 0), AT(i % SIDE, i / SIDE));
            const size_t wanted = steps[i] == FAR ? 0 : (size_t)steps[i];
            gw_path path;
            GIVES(steps[i] == FAR ? GW_UNREACHABLE : GW_OK, gw_finder_find(finder, grid, &query, &path));
            CHECK(gw_path_steps(&path) == wanted && path.cost == wanted * STRAIGHT);
        }
    }
    free(finder);
    free(grid);
}

static void a_path_is_read_and_found_in_slices(void) {
    gw_grid *grid = walled_grid();
    MAKE(finder, finder, gw_default_finder_def(gw_default_grid_def(16, 16)));
    gw_query query = gw_default_query(AT(7, 10), AT(9, 10));
    query.tile_by_tile = true;
    gw_path path;
    OK(gw_finder_begin(finder, grid, &query));
    GIVES(GW_IN_PROGRESS, gw_finder_resume(finder, grid, 3, &path));
    CHECK(path.turn_count == 0 && gw_finder_expansions(finder) == 3 && gw_finder_work(finder) == 3);
    OK(gw_grid_set_wall(grid, AT(0, 0), true));
    GIVES(GW_CHANGED, gw_finder_resume(finder, grid, 3, NULL));
    OK(gw_finder_overlook_edits(finder, grid));
    OK(gw_finder_resume(finder, grid, GW_UNLIMITED, &path));
    CHECK(path.turn_count == 4 && same(path.turns[1], AT(7, 15)) && gw_path_length(&path) == 12.0f);

    gw_tile tiles[13];
    size_t count = 0;
    GIVES(GW_TRUNCATED, gw_path_tiles(&path, NULL, 0, &count));
    CHECK(count == 13);
    tiles[2] = AT(99, 99);
    GIVES(GW_TRUNCATED, gw_path_tiles(&path, tiles, 2, &count));
    CHECK(same(tiles[1], AT(7, 11)) && same(tiles[2], AT(99, 99)));
    OK(gw_path_tiles(&path, tiles, COUNT(tiles), &count));
    CHECK(same(tiles[6], AT(8, 15)) && same(tiles[12], query.goal));

    query = gw_default_query(AT(1, 1), AT(6, 3));
    OK(gw_finder_find(finder, grid, &query, &path));
    OK(gw_path_smooth(&path, grid, query.walker, NULL, tiles, COUNT(tiles), &count));
    CHECK(path.turn_count > 2 && count == 2 && same(tiles[1], query.goal));
    free(finder);
    free(grid);
}

static bool is_off_column_five(void *user, gw_tile tile) { return (void)user, tile.x != 5; }
static bool is_in_row(void *row, gw_tile tile) { return tile.y == *(int *)row; }
static uint64_t rows_left(void *row, gw_tile tile) { return (uint64_t)abs(*(int *)row - tile.y) * STRAIGHT; }
static uint32_t dear_unless_diagonal(void *user, gw_tile from, gw_tile to, uint32_t listed) {
    return (void)user, from.x != to.x && from.y != to.y ? listed : 10 * listed;
}

static void a_delegate_steers(void) {
    gw_grid *grid = walled_grid();
    MAKE(finder, finder, gw_default_finder_def(gw_default_grid_def(16, 16)));
    int row = 1;
    const gw_delegate delegate = {&row, is_off_column_five, is_in_row, dear_unless_diagonal, rows_left};
    gw_path path;
    OK(gw_finder_find_with(finder, grid, AT(4, 0), gw_default_walker(), &delegate, &path));
    CHECK(path.cost == DIAGONAL && same(path.turns[1], AT(3, 1)));

    row = 9;
    OK(gw_finder_begin_with(finder, grid, AT(4, 0), gw_default_walker()));
    GIVES(GW_IN_PROGRESS, gw_finder_resume_with(finder, grid, &delegate, 2, &path));
    OK(gw_finder_resume_with(finder, grid, &delegate, GW_UNLIMITED, &path));
    CHECK(path.cost == 9 * DIAGONAL);
    free(finder);
    free(grid);
}

void test_grid(void) {
    edits_are_read_back();
    paths_are_shortest(false, false);
    paths_are_shortest(true, false);
    paths_are_shortest(false, true);
    a_path_is_read_and_found_in_slices();
    a_delegate_steers();
}
