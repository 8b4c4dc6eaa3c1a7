/* The fleet controller of ../src/bin/fleet in plain C, with one static buffer and no C library. */

#include <giveway.h>

#include "board.h"
#include "world.h"

/* A robot whose step has taken this many ticks is given up. */
enum { PATIENCE = 20 };

/* The map, then the crowd. If it is too small, an init call says so. */
static uint64_t memory[12288 / sizeof(uint64_t)];
static size_t memory_used;

static gw_grid *grid;
static gw_crowd *crowd;

static struct {
    gw_unit id;
    uint8_t jobs_done;
    bool is_lost;
} robots[ROBOTS];

static void ensure(bool condition, uint32_t line) {
    if (condition) return;
    LOG("failed at line %u", line);
    board_exit(1);
}
#define ENSURE(condition) ensure(condition, __LINE__)
#define TRY(call) ENSURE((call) == GW_OK)

/* Out of line, so that the definitions are not on the stack during a tick. */
__attribute__((noinline)) static void start(void) {
    gw_grid_def map = gw_default_grid_def(SIDE, SIDE);
    map.diagonals = false;
    map.compact = true;
    TRY(gw_grid_size(&map, &memory_used));
    TRY(gw_grid_init(&map, memory, sizeof memory, &grid));
    for (gw_tile tile = {0, 0}; tile.y < SIDE; tile.y++) {
        for (tile.x = 0; tile.x < SIDE; tile.x++) TRY(gw_grid_set_wall(grid, tile, world_is_rack(tile)));
    }

    gw_crowd_def def = gw_compact_crowd_def(map, ROBOTS);
    def.capacity.waypoints = 0;
    def.preset = GW_PRESET_FLEET;
    def.confirmed_steps = true;
    def.budget = 256;
    size_t bytes;
    TRY(gw_crowd_size(&def, &bytes));
    TRY(gw_crowd_init(&def, (char *)memory + memory_used, sizeof memory - memory_used, &crowd));
    memory_used += bytes;

    for (uint32_t number = 0; number < ROBOTS; number++) {
        gw_unit_def robot = gw_default_unit_def(world_dock(number));
        robot.pace = PACE;
        TRY(gw_crowd_add(crowd, grid, &robot, &robots[number].id));
        TRY(gw_crowd_go_to(crowd, robots[number].id, world_goal(number, 0)));
    }
}

/* Passes on what the robots have said, and tells the crowd not to count on one that has fallen silent. */
__attribute__((noinline)) static void listen(void) {
    for (uint8_t number; world_receive(&number);) TRY(gw_crowd_confirm(crowd, robots[number].id));
    for (uint32_t number = 0; number < ROBOTS; number++) {
        gw_unit_info info;
        TRY(gw_crowd_unit(crowd, robots[number].id, &info));
        if (!robots[number].is_lost && info.elapsed >= PATIENCE) {
            /* Its step never ends, so both of its tiles stay taken. */
            const gw_order hold = gw_order_hold();
            TRY(gw_crowd_order(crowd, &robots[number].id, 1, &hold));
            robots[number].is_lost = true;
            LOG("tick %u: robot %u has fallen silent", gw_crowd_tick(crowd), number);
        }
    }
}

/* Gives each robot that has arrived its next job. */
static void dispatch(const gw_report *report) {
    for (const gw_event *event = report->events; event < report->events + report->event_count; event++) {
        const uint32_t number = event->unit.index;
        if (event->kind != GW_EVENT_ARRIVED) continue;
        ENSURE(same_tile(event->tile, world_goal(number, robots[number].jobs_done)));
        if (++robots[number].jobs_done < JOBS) {
            TRY(gw_crowd_go_to(crowd, event->unit, world_goal(number, robots[number].jobs_done)));
        }
    }
}

static void log_events(const gw_report *report) {
    for (const gw_event *event = report->events; event < report->events + report->event_count; event++) {
        LOG(event->kind == GW_EVENT_ARRIVED ? "tick %u: robot %u at %u, %u: arrived"
                                            : "tick %u: robot %u at %u, %u: held up, with event %u",
            gw_crowd_tick(crowd), event->unit.index, event->tile.x, event->tile.y, event->kind);
    }
}

static bool has_work(void) {
    for (uint32_t number = 0; number < ROBOTS; number++) {
        if (!robots[number].is_lost && robots[number].jobs_done < JOBS) return true;
    }
    return false;
}

/* As `Hash` in ../src/measure.rs. */
static uint32_t mix(uint32_t hash, uint32_t word) {
    hash = ((hash ^ word) + 1) * 0x9E3779B1;
    return hash << 13 | hash >> 19;
}

int main(void) {
    uint32_t hash = 0, worst_tick = 0;
    world_start();
    start();
    while (has_work()) {
        const uint32_t began = board_clock();
        listen();
        TRY(gw_crowd_step(crowd, grid));
        const gw_report report = gw_crowd_report(crowd);
        dispatch(&report);
        const uint32_t span = (board_clock() - began) & BOARD_CLOCK_MASK;
        if (span > worst_tick) worst_tick = span;

        for (size_t move = 0; move < report.move_count; move++) ENSURE(world_drive(&report.moves[move]));
        log_events(&report);
        hash = mix(hash, (uint32_t)gw_crowd_hash(crowd));
        ENSURE(world_wait_for_tick());
    }
    LOG("tick %u: all jobs are done, with %u late steps", gw_crowd_tick(crowd), world_late_steps());
    LOG("hash %x", hash);

    for (uint32_t number = 0; number < ROBOTS; number++) ENSURE(robots[number].is_lost == (number == DOOMED));
    ENSURE(world_late_steps() > 0);
    LOG("measured state %u", memory_used);
    LOG("measured tick %u", board_instructions(worst_tick));
    LOG("measured stack %u", board_deepest_stack());
    return 0;
}
