/* Trips, regions, fields and mazes. */
#include "check.h"

static bool is_on_bottom_row(void *user, gw_tile tile) { return (void)user, tile.y == 15; }
static uint16_t bar_the_gap(void *user, gw_tile tile) { return (void)user, tile.x == 8 ? GW_BARRED : 0; }

static void trips_end_at_their_goals(void) {
    gw_grid *grid = walled_grid();
    MAKE(finder, finder, gw_default_finder_def(gw_default_grid_def(16, 16)));
    const gw_tile choices[] = {{9, 3}, {0, 9}};
    const struct {
        gw_goal goal;
        gw_tile end;
    } cases[] = {
        {gw_goal_tile(AT(9, 3)), {9, 3}},
        {gw_goal_any_of(choices, COUNT(choices)), {0, 9}},
        {gw_goal_within(AREA(12, 3, 1, 1), 6), {6, 3}},
        {gw_goal_beside(AREA(8, 0, 1, 15)), {7, 3}},
        {gw_goal_where(is_on_bottom_row, NULL), {0, 15}},
    };
    gw_path path;
    for (size_t i = 0; i < COUNT(cases); i++) {
        const gw_trip trip = gw_default_trip(AT(0, 3), cases[i].goal);
        OK(gw_finder_route(finder, grid, &trip, &path));
        CHECK(same(path.turns[path.turn_count - 1], cases[i].end));
    }

    gw_trip trip = gw_default_trip(AT(0, 3), gw_goal_tile(AT(12, 3)));
    trip.extra_cost.of = bar_the_gap;
    GIVES(GW_UNREACHABLE, gw_finder_route(finder, grid, &trip, NULL));
    trip.or_nearest = true;
    OK(gw_finder_begin_route(finder, grid, &trip));
    GIVES(GW_IN_PROGRESS, gw_finder_resume_route(finder, grid, &trip, 5, &path));
    GIVES(GW_PARTIAL, gw_finder_resume_route(finder, grid, &trip, GW_UNLIMITED, &path));
    CHECK(same(path.turns[path.turn_count - 1], AT(7, 3)));
    free(finder);
    free(grid);
}

static void regions_answer_without_a_search(void) {
    const gw_grid_def def = gw_default_grid_def(16, 16);
    gw_grid *grid = walled_grid();
    MAKE(finder, finder, gw_default_finder_def(def));
    MAKE(regions, regions, gw_default_regions_def(def));
    uint32_t number = 99;
    OK(gw_grid_set_wall(grid, AT(8, 15), true));
    GIVES(GW_CHANGED, gw_regions_count(regions, grid, &number));
    GIVES(GW_CHANGED, gw_regions_at(regions, grid, AT(0, 0), &number));
    GIVES(GW_IN_PROGRESS, gw_regions_repair(regions, grid, 1));
    OK(gw_regions_repair(regions, grid, GW_UNLIMITED));
    GIVES(GW_UNREACHABLE, gw_regions_at(regions, grid, AT(8, 0), &number));
    CHECK(number == 99);
    OK(gw_regions_count(regions, grid, &number));
    CHECK(number == 2);
    OK(gw_regions_at(regions, grid, AT(12, 3), &number));
    CHECK(number == 1);

    gw_trip trip = gw_default_trip(AT(0, 3), gw_goal_tile(AT(12, 3)));
    trip.regions = regions;
    GIVES(GW_UNREACHABLE, gw_finder_route(finder, grid, &trip, NULL));
    CHECK(gw_finder_expansions(finder) == 0);
    free(regions);
    free(finder);
    free(grid);
}

static void fields_lead_to_their_sources(void) {
    gw_grid *grid = walled_grid();
    MAKE(field, field, gw_default_field_def(gw_default_grid_def(16, 16)));
    gw_flood flood = gw_flood_toward(gw_goal_tile(AT(9, 14)));
    OK(gw_field_fill(field, grid, &flood));
    CHECK(gw_field_is_fresh(field, grid) && gw_field_cost(field, AT(7, 14)) == 4 * STRAIGHT);
    CHECK(gw_field_direction(field, AT(7, 14)) == GW_SOUTH && gw_field_direction(field, AT(9, 14)) == GW_NO_DIRECTION);
    gw_tile trail[5];
    size_t count;
    OK(gw_field_trail(field, AT(7, 14), trail, COUNT(trail), &count));
    CHECK(count == 5 && same(trail[2], AT(8, 15)));

    flood.extra_cost.of = bar_the_gap;
    OK(gw_field_fill(field, grid, &flood));
    CHECK(gw_field_cost(field, AT(7, 14)) == GW_UNLIMITED);

    flood = gw_flood_out_of(gw_goal_tile(AT(3, 3)));
    flood.max_cost = gw_grid_cost_of(grid, 1);
    OK(gw_field_begin(field, grid, &flood));
    GIVES(GW_IN_PROGRESS, gw_field_resume(field, grid, &flood, 1));
    OK(gw_field_resume(field, grid, &flood, GW_UNLIMITED));
    gw_tile_cost range[9];
    OK(gw_field_tiles(field, range, COUNT(range), &count));
    CHECK(count == 5 && same(range[0].tile, AT(3, 2)) && range[0].cost == STRAIGHT && range[2].cost == 0);
    OK(gw_grid_set_wall(grid, AT(0, 0), true));
    CHECK(!gw_field_is_fresh(field, grid));
    free(field);
    free(grid);
}

static void a_maze_plans_round_what_it_has_seen(void) {
    MAKE(maze, maze, gw_default_maze_def(2, 2));
    MAKE(maze, copy, gw_default_maze_def(2, 2));
    const gw_pose robot = {{0, 1}, GW_NORTH};
    OK(gw_maze_sense(maze, robot, true, false, true));
    OK(gw_maze_begin(maze, robot, AREA(1, 1, 1, 1), false));
    GIVES(GW_UNREACHABLE, gw_maze_resume(maze, GW_UNLIMITED));
    OK(gw_maze_begin(maze, robot, AREA(1, 1, 1, 1), true));
    OK(gw_maze_resume(maze, GW_UNLIMITED));
    gw_leg legs[3];
    size_t count;
    OK(gw_maze_legs(maze, legs, COUNT(legs), &count));
    CHECK(gw_maze_cost(maze) == 5 && count == 3 && legs[1].turn == 1 && legs[2].heading == GW_SOUTH);

    uint8_t saved[8];
    OK(gw_maze_set_wall(maze, AT(0, 0), GW_EAST, GW_WALL_ABSENT));
    GIVES(GW_ERROR_BAD_ENUM, gw_maze_set_wall(maze, AT(0, 0), GW_NORTH_EAST, GW_WALL_PRESENT));
    GIVES(GW_ERROR_BAD_ENUM, gw_maze_set_wall(maze, AT(0, 0), GW_EAST, 3));
    OK(gw_maze_save_walls(maze, saved, sizeof saved, &count));
    OK(gw_maze_load_walls(copy, saved, count));
    CHECK(gw_maze_wall(copy, AT(1, 0), GW_WEST) == GW_WALL_ABSENT);
    CHECK(gw_maze_wall(copy, AT(1, 1), GW_WEST) == GW_WALL_PRESENT);
    CHECK(gw_maze_wall(copy, AT(1, 1), GW_NORTH) == GW_WALL_UNKNOWN);
    free(copy);
    free(maze);
}

void test_queries(void) {
    trips_end_at_their_goals();
    regions_answer_without_a_search();
    fields_lead_to_their_sources();
    a_maze_plans_round_what_it_has_seen();
}
