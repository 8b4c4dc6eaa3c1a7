/* Units, orders, moves and events. */
#include "check.h"

static bool is(gw_unit one, gw_unit other) { return one.index == other.index && one.generation == other.generation; }

static gw_unit add(gw_crowd *crowd, const gw_grid *grid, gw_tile at) {
    const gw_unit_def def = gw_default_unit_def(at);
    gw_unit unit;
    OK(gw_crowd_add(crowd, grid, &def, &unit));
    return unit;
}

static gw_unit_info info_of(const gw_crowd *crowd, gw_unit unit) {
    gw_unit_info info;
    OK(gw_crowd_unit(crowd, unit, &info));
    return info;
}

/* Plays until all is still, and gives the last event of `unit`. */
static gw_event settle(gw_crowd *crowd, const gw_grid *grid, gw_unit unit) {
    gw_event last = {0};
    int ticks = 0;
    do {
        OK(gw_crowd_step(crowd, grid));
        const gw_report report = gw_crowd_report(crowd);
        for (size_t i = 0; i < report.event_count; i++) {
            if (is(report.events[i].unit, unit)) last = report.events[i];
        }
        CHECK(++ticks < 500);
    } while (!gw_crowd_is_still(crowd));
    return last;
}

static gw_event carry_out(gw_crowd *crowd, const gw_grid *grid, gw_unit unit, gw_order order) {
    OK(gw_crowd_order(crowd, &unit, 1, &order));
    return settle(crowd, grid, unit);
}

static void a_unit_walks_and_is_watched(void) {
    gw_grid *grid = walled_grid();
    MAKE(crowd, crowd, gw_default_crowd_def(gw_default_grid_def(16, 16), 2));
    const gw_unit unit = add(crowd, grid, AT(1, 2));
    OK(gw_crowd_set_pace(crowd, unit, 4));
    OK(gw_crowd_set_team(crowd, unit, 3));
    OK(gw_crowd_go_to(crowd, unit, AT(5, 2)));
    OK(gw_crowd_queue(crowd, unit, AT(5, 6)));
    OK(gw_crowd_step(crowd, grid));
    const gw_report report = gw_crowd_report(crowd);
    CHECK(gw_crowd_tick(crowd) == 1 && report.move_count == 1 && report.event_count == 0 && report.moves[0].end == 4);
    CHECK(is(report.moves[0].unit, unit) && same(report.moves[0].from, AT(1, 2)) && same(report.moves[0].to, AT(2, 2)));

    const uint64_t hash = gw_crowd_hash(crowd);
    OK(gw_crowd_step(crowd, grid));
    CHECK(gw_crowd_hash(crowd) != hash);
    gw_unit_info info;
    gw_tile tiles[8];
    size_t count;
    OK(gw_crowd_units(crowd, &info, 1, &count));
    CHECK(count == 1 && gw_crowd_count(crowd) == 1 && is(info.id, unit) && is(gw_crowd_unit_at(crowd, AT(2, 2)), unit));
    CHECK(info.state == GW_UNIT_MOVING && info.wait == GW_WAIT_NONE && info.facing == GW_EAST && info.has_order);
    CHECK(info.pace == 4 && info.team == 3 && info.walker.size == 1 && same(info.place, AT(5, 2)));
    CHECK(gw_unit_position(&info, 0.5f).x == 1.375f && gw_unit_position(&info, 0.5f).y == 2.0f);
    OK(gw_crowd_path(crowd, grid, unit, tiles, COUNT(tiles), &count));
    CHECK(count == 3 && same(tiles[0], AT(3, 2)));
    OK(gw_crowd_waypoints(crowd, unit, tiles, COUNT(tiles), &count));
    CHECK(count == 1 && same(tiles[0], AT(5, 6)));

    const gw_event event = settle(crowd, grid, unit);
    CHECK(event.kind == GW_EVENT_ARRIVED && same(event.tile, AT(5, 6)) && info_of(crowd, unit).wait == GW_WAIT_IDLE);
    OK(gw_crowd_clear(crowd));
    CHECK(gw_crowd_count(crowd) == 0 && gw_crowd_tick(crowd) == 0);
    free(crowd);
    free(grid);
}

static void every_order_is_carried_out(void) {
    gw_grid *grid = walled_grid();
    MAKE(crowd, crowd, gw_default_crowd_def(gw_default_grid_def(16, 16), 2));
    const gw_unit unit = add(crowd, grid, AT(0, 3)), other = add(crowd, grid, AT(0, 12));
    const gw_tile choices[] = {{9, 3}, {3, 0}};
    CHECK(same(carry_out(crowd, grid, unit, gw_order_within(AT(7, 3), 4)).tile, AT(3, 3)));
    CHECK(same(carry_out(crowd, grid, unit, gw_order_nearest(choices, COUNT(choices))).tile, AT(3, 0)));
    CHECK(same(carry_out(crowd, grid, unit, gw_order_leave(AREA(0, 0, 8, 2))).tile, AT(3, 2)));
    carry_out(crowd, grid, unit, gw_order_hold());
    CHECK(info_of(crowd, unit).wait == GW_WAIT_HOLDING);
    carry_out(crowd, grid, unit, gw_order_stop());

    size_t count;
    OK(gw_crowd_clear_area(crowd, AREA(0, 0, 8, 3), 0, &count));
    CHECK(count == 1 && settle(crowd, grid, unit).tile.y == 3);
    OK(gw_crowd_set_parking(crowd, AREA(0, 0, 8, 5), false));
    settle(crowd, grid, unit);
    CHECK(!gw_crowd_may_park(crowd, AT(3, 4)) && gw_crowd_may_park(crowd, info_of(crowd, unit).tile));

    carry_out(crowd, grid, unit, gw_order_follow(other, 2));
    CHECK(info_of(crowd, unit).wait == GW_WAIT_FOLLOWING && is(info_of(crowd, unit).waits_for, other));
    OK(gw_crowd_relocate(crowd, grid, other, AT(8, 15)));
    OK(gw_crowd_set_attacking(crowd, other, true));
    const gw_event blocked = carry_out(crowd, grid, unit, gw_order_go_to(AT(15, 15)));
    CHECK(blocked.kind == GW_EVENT_BLOCKED && is(blocked.by, other) &&
          info_of(crowd, other).state == GW_UNIT_ATTACKING);

    carry_out(crowd, grid, unit, gw_order_follow(other, 2));
    OK(gw_crowd_remove(crowd, other));
    CHECK(settle(crowd, grid, unit).kind == GW_EVENT_TARGET_LOST);
    OK(gw_grid_set_wall(grid, AT(8, 15), true));
    OK(gw_crowd_go_to(crowd, unit, AT(15, 15)));
    CHECK(settle(crowd, grid, unit).kind == GW_EVENT_UNREACHABLE);
    free(crowd);
    free(grid);
}

static void a_fleet_waits_for_its_robots(void) {
    gw_grid_def map = gw_default_grid_def(16, 16);
    map.diagonals = false;
    map.compact = true;
    gw_crowd_def def = gw_compact_crowd_def(map, 2), read;
    def.preset = GW_PRESET_FLEET;
    def.confirmed_steps = true;
    MAKE(grid, grid, map);
    MAKE(crowd, crowd, def);
    OK(gw_crowd_get_def(crowd, &read));
    CHECK(memcmp(&def, &read, sizeof def) == 0);

    const gw_unit robot = add(crowd, grid, AT(0, 0));
    OK(gw_crowd_go_to(crowd, robot, AT(2, 0)));
    GIVES(GW_ERROR_NOTHING_TO_CONFIRM, gw_crowd_confirm(crowd, robot));
    for (int tick = 0; tick < 5; tick++) OK(gw_crowd_step(crowd, grid));
    CHECK(same(info_of(crowd, robot).tile, AT(1, 0)));
    OK(gw_crowd_confirm(crowd, robot));
    OK(gw_crowd_step(crowd, grid));
    CHECK(same(info_of(crowd, robot).tile, AT(2, 0)));
    free(crowd);
    free(grid);
}

static void the_crowds_delegates_steer_a_finder(void) {
    gw_grid *grid = walled_grid();
    MAKE(crowd, crowd, gw_default_crowd_def(gw_default_grid_def(16, 16), 2));
    MAKE(finder, finder, gw_default_finder_def(gw_default_grid_def(16, 16)));
    const gw_unit unit = add(crowd, grid, AT(0, 0)), other = add(crowd, grid, AT(4, 0));
    gw_path path;
    OK(gw_finder_move_to(finder, grid, crowd, unit, AT(7, 0), &path));
    CHECK(path.turn_count > 2);
    GIVES(GW_ERROR_OFF_MAP, gw_finder_move_to(finder, grid, crowd, unit, AT(16, 0), &path));
    OK(gw_finder_move_away(finder, grid, crowd, other, unit, &path));
    CHECK(gw_path_steps(&path) == 1 && same(path.turns[0], AT(4, 0)));
    free(finder);
    free(crowd);
    free(grid);
}

static void a_crowd_rolls_back_and_is_saved(void) {
    gw_grid *grid = walled_grid();
    gw_crowd_def def = gw_default_crowd_def(gw_default_grid_def(16, 16), 2);
    MAKE(crowd, crowd, def);
    const gw_unit unit = add(crowd, grid, AT(0, 0));
    OK(gw_crowd_go_to(crowd, unit, AT(15, 0)));
    OK(gw_crowd_step(crowd, grid));

    size_t most, length, save_length;
    OK(gw_crowd_max_checkpoint_size(&def, &most));
    GIVES(GW_TRUNCATED, gw_crowd_checkpoint(crowd, grid, NULL, 0, &length));
    GIVES(GW_TRUNCATED, gw_crowd_save(crowd, grid, NULL, 0, &save_length));
    uint8_t *checkpoint = malloc(length), *save = malloc(save_length);
    GIVES(GW_TRUNCATED, gw_crowd_checkpoint(crowd, grid, checkpoint, length - 1, &length));
    OK(gw_crowd_checkpoint(crowd, grid, checkpoint, length, &length));
    OK(gw_crowd_save(crowd, grid, save, save_length, &save_length));
    CHECK(save_length < length && length <= most);

    settle(crowd, grid, unit);
    const uint64_t hash = gw_crowd_hash(crowd);
    OK(gw_grid_set_wall(grid, AT(8, 15), true));
    GIVES(GW_ERROR_FOREIGN, gw_crowd_restore(crowd, grid, save, save_length));
    GIVES(GW_ERROR_DAMAGED, gw_crowd_restore(crowd, grid, checkpoint, length - 1));
    CHECK(gw_crowd_hash(crowd) == hash && gw_grid_is_wall(grid, AT(8, 15)));
    OK(gw_crowd_restore(crowd, grid, checkpoint, length));
    CHECK(gw_crowd_tick(crowd) == 1 && settle(crowd, grid, unit).kind == GW_EVENT_ARRIVED &&
          gw_crowd_hash(crowd) == hash);

    OK(gw_crowd_def_of_save(save, save_length, &def));
    MAKE(grid, later_grid, def.grid);
    MAKE(crowd, later, def);
    OK(gw_crowd_load(later, later_grid, save, save_length));
    CHECK(gw_grid_is_wall(later_grid, AT(8, 0)) && same(settle(later, later_grid, unit).tile, AT(15, 0)));
    free(later), free(later_grid), free(save), free(checkpoint), free(crowd), free(grid);
}

static void mistakes_change_nothing(void) {
    gw_grid *grid = walled_grid();
    gw_crowd_def def = gw_default_crowd_def(gw_default_grid_def(16, 16), 2);
    MAKE(crowd, crowd, def);
    MAKE(grid, other_grid, gw_default_grid_def(15, 16));
    const gw_unit stale = add(crowd, grid, AT(0, 0));
    OK(gw_crowd_remove(crowd, stale));
    const gw_unit units[] = {add(crowd, grid, AT(0, 0)), stale};
    CHECK(units[0].index == stale.index);

    gw_order order = gw_order_go_to(AT(5, 5));
    GIVES(GW_ERROR_UNKNOWN_UNIT, gw_crowd_order(crowd, units, 2, &order));
    GIVES(GW_ERROR_UNKNOWN_UNIT, gw_crowd_remove(crowd, (gw_unit){0, 0}));
    order.kind = 7;
    GIVES(GW_ERROR_BAD_ENUM, gw_crowd_order(crowd, units, 1, &order));
    order = gw_order_nearest(NULL, 1);
    GIVES(GW_ERROR_NULL, gw_crowd_order(crowd, units, 1, &order));
    order.tile_count = 0;
    GIVES(GW_ERROR_BAD_ORDER, gw_crowd_order(crowd, units, 1, &order));
    GIVES(GW_ERROR_BAD_PACE, gw_crowd_set_pace(crowd, units[0], 0));
    GIVES(GW_ERROR_IN_WALL, gw_crowd_relocate(crowd, grid, units[0], AT(8, 0)));
    const gw_unit_def twin = gw_default_unit_def(AT(0, 0));
    GIVES(GW_ERROR_TILE_TAKEN, gw_crowd_add(crowd, grid, &twin, NULL));
    GIVES(GW_ERROR_WRONG_MAP, gw_crowd_step(crowd, other_grid));
    CHECK(gw_crowd_count(crowd) == 1 && gw_crowd_tick(crowd) == 0 && !info_of(crowd, units[0]).has_order);
    CHECK(gw_crowd_report(NULL).move_count == 0 && gw_crowd_is_still(NULL));

    size_t bytes;
    def.preset = 2;
    GIVES(GW_ERROR_BAD_ENUM, gw_crowd_size(&def, &bytes));
    def = gw_default_crowd_def(gw_default_grid_def(0, 0), 2);
    GIVES(GW_ERROR_BAD_MAP_SIZE, gw_crowd_size(&def, &bytes));
    free(other_grid);
    free(crowd);
    free(grid);
}

/* An initialiser that lists the first twelve fields in order leaves the later ones zero, which must do. */
static void a_capacity_may_be_filled_by_hand(void) {
    gw_crowd_def def = gw_default_crowd_def(gw_default_grid_def(16, 16), 2);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
    def.capacity = (gw_capacity){4, 64, 0, 0, 0, 256, 512, 128, 24, 64, 1, 48};
#pragma GCC diagnostic pop
    CHECK(def.capacity.frontier == 512 && def.capacity.knot_steps == 48 && def.capacity.clearance_maps == 0);

    gw_grid *grid = walled_grid();
    MAKE(crowd, crowd, def);
    gw_unit_def wagon = gw_default_unit_def(AT(0, 0));
    wagon.walker.size = 2;
    gw_unit unit;
    OK(gw_crowd_add(crowd, grid, &wagon, &unit));
    OK(gw_crowd_go_to(crowd, unit, AT(5, 9)));
    CHECK(settle(crowd, grid, unit).kind == GW_EVENT_ARRIVED);
    free(crowd);
    free(grid);
}

void test_crowd(void) {
    a_unit_walks_and_is_watched();
    every_order_is_carried_out();
    a_fleet_waits_for_its_robots();
    the_crowds_delegates_steer_a_finder();
    a_crowd_rolls_back_and_is_saved();
    mistakes_change_nothing();
    a_capacity_may_be_filled_by_hand();
}
