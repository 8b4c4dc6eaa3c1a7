/* What the C tests share. */
#ifndef CHECK_H
#define CHECK_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "giveway.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition, "is false"))
#define GIVES(status, call) expect(status, call, __FILE__, __LINE__, #call)
#define OK(call) GIVES(GW_OK, call)

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define AT(x, y) ((gw_tile){(uint16_t)(x), (uint16_t)(y)})
#define AREA(x, y, width, height) ((gw_rect){x, y, width, height})

/* Declares `name`, in exactly as much uninitialised memory as it asks for, so that valgrind sees any stray access. A
 * handle is the address of its memory, so `free` takes it. */
#define MAKE(kind, name, definition)                                            \
    gw_##kind *name = NULL;                                                     \
    do {                                                                        \
        gw_##kind##_def made_def = definition;                                  \
        size_t made_bytes = 0;                                                  \
        OK(gw_##kind##_size(&made_def, &made_bytes));                           \
        OK(gw_##kind##_init(&made_def, malloc(made_bytes), made_bytes, &name)); \
    } while (0)

enum { STRAIGHT = 2378, DIAGONAL = 3363 };

static inline bool same(gw_tile one, gw_tile other) { return one.x == other.x && one.y == other.y; }

void fail(const char *file, int line, const char *what, const char *why);
void expect(gw_status wanted, gw_status got, const char *file, int line, const char *call);

/* A 16 x 16 map, with a wall down column 8 that leaves the bottom row open. */
gw_grid *walled_grid(void);

void test_grid(void);
void test_queries(void);
void test_solver(void);
void test_crowd(void);
void test_misuse(void);
void test_threads(void);

#endif
