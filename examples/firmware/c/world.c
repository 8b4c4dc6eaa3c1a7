#include "world.h"

enum { TICK_LIMIT = 5000 };

static struct {
    gw_tile from, to;
    uint8_t ticks_left;
} robots[ROBOTS];

/* A ring, one of whose places is always empty. */
static volatile uint8_t radio[ROBOTS], sent, received;

static uint32_t ticks, dice = 1, late_steps;

bool world_is_rack(gw_tile tile) {
    return tile.x >= 2 && tile.x < 30 && tile.x % 10 > 1 && tile.y >= 4 && tile.y < 27 && tile.y % 3 != 0;
}

gw_tile world_dock(uint32_t robot) { return (gw_tile){2 + 4 * robot, robot % 2 == 0 ? 0 : SIDE - 1}; }

gw_tile world_goal(uint32_t robot, uint32_t job) {
    const uint32_t shelf = (robot + 8 * (job / 2)) * 7 % 24;
    return job % 2 == 0 ? (gw_tile){4 + shelf / 3 * 3, 12 + shelf % 3 * 3} : world_dock(robot);
}

void world_start(void) {
    for (uint32_t robot = 0; robot < ROBOTS; robot++) robots[robot].from = robots[robot].to = world_dock(robot);
}

bool world_drive(const gw_move *step) {
    const uint32_t robot = step->unit.index;
    const gw_tile from = step->from, to = step->to;
    const int across = to.x - from.x, down = to.y - from.y;
    bool is_safe = same_tile(robots[robot].from, from) && same_tile(robots[robot].to, from) &&
                   across * across + down * down == 1 && to.x < SIDE && to.y < SIDE && !world_is_rack(to);
    for (uint32_t other = 0; other < ROBOTS; other++) {
        is_safe = is_safe && !same_tile(robots[other].from, to) && !same_tile(robots[other].to, to);
    }

    dice = dice * 1664525 + 1013904223;
    const uint32_t delay = dice >> 29 == 0 ? 1 + (dice >> 27) : 0;
    late_steps += delay > 0;
    const bool is_broken = robot == DOOMED && same_tile(from, world_goal(robot, 0));
    robots[robot].to = to;
    robots[robot].ticks_left = is_broken ? 0 : PACE + delay;
    return is_safe;
}

static bool send(uint8_t robot) {
    const uint8_t next = (sent + 1) % ROBOTS;
    if (next == received) return false;
    radio[sent] = robot;
    sent = next;
    return true;
}

bool world_receive(uint8_t *robot) {
    if (received == sent) return false;
    *robot = radio[received];
    received = (received + 1) % ROBOTS;
    return true;
}

bool world_wait_for_tick(void) {
    for (uint8_t robot = 0; robot < ROBOTS; robot++) {
        if (robots[robot].ticks_left > 1) {
            robots[robot].ticks_left--;
        } else if (robots[robot].ticks_left == 1 && send(robot)) {
            robots[robot].from = robots[robot].to;
            robots[robot].ticks_left = 0;
        }
    }
    return ++ticks < TICK_LIMIT;
}

uint32_t world_late_steps(void) { return late_steps; }
