/* The simulated warehouse, robots and radio: the same as those of ../src/bin/fleet/world.rs, which explains them. */

#ifndef WORLD_H
#define WORLD_H

#include <giveway.h>

enum { SIDE = 32, ROBOTS = 8, PACE = 2, JOBS = 6, DOOMED = 3 };

bool world_is_rack(gw_tile tile);
gw_tile world_dock(uint32_t robot);
gw_tile world_goal(uint32_t robot, uint32_t job);

/* Puts every robot on its dock. */
void world_start(void);

/* Sets a robot going. False if that would be a crash. */
bool world_drive(const gw_move *step);

/* Lets a tick pass. False once too many have. */
bool world_wait_for_tick(void);

/* Takes the number of a robot that has finished a step from the radio's queue. False if that is empty. */
bool world_receive(uint8_t *robot);

uint32_t world_late_steps(void);

static inline bool same_tile(gw_tile one, gw_tile other) { return one.x == other.x && one.y == other.y; }

#endif
