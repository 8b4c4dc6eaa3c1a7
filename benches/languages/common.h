/* What the C benchmarks share. Include it first. */
#define _POSIX_C_SOURCE 199309L
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "giveway.h"

static uint32_t dice;

static uint16_t roll(int sides) { return (uint16_t)(((dice = dice * 1664525u + 1013904223u) >> 16) % sides); }

static gw_tile roll_tile(int sides) {
    const uint16_t x = roll(sides);
    return (gw_tile){x, roll(sides)};
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static gw_status check(gw_status status) {
    if (status < 0) fprintf(stderr, "%s\n", gw_status_text(status)), exit(1);
    return status;
}

#define MAKE(kind, name, def)              \
    gw_##kind *name;                       \
    check(gw_##kind##_size(&def, &bytes)); \
    check(gw_##kind##_init(&def, malloc(bytes), bytes, &name))

static void keep_least(double *least, double value) { *least = value < *least ? value : *least; }
