/* A Cortex-M4F with no C library. The log and the exit go through semihosting. */

#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

/* Writes a line, with the next of `values` for each `%u` (decimal) or `%x` (eight hexadecimal digits). */
void board_log(const char *format, const uint32_t *values);
#define LOG(format, ...) board_log(format, (const uint32_t[]){__VA_ARGS__})

__attribute__((noreturn)) void board_exit(uint32_t code);

/* Counts up through 24 bits, and wraps. */
uint32_t board_clock(void);

/* The instructions in a span of the clock. That holds only under `qemu -icount`. */
uint32_t board_instructions(uint32_t span);
#define BOARD_CLOCK_MASK 0xFFFFFFu

/* The most bytes of stack used so far. */
uint32_t board_deepest_stack(void);

#endif
