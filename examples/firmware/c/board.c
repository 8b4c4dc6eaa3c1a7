#include "board.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define COPROCESSOR_ACCESS REGISTER(0xE000ED88)
#define SYSTICK_CONTROL REGISTER(0xE000E010)
#define SYSTICK_RELOAD REGISTER(0xE000E014)
#define SYSTICK_VALUE REGISTER(0xE000E018)

#define PAINT 0xCCCCCCCCu

enum { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_EXIT_EXTENDED = 0x20 };

/* From link.ld. */
extern uint32_t data_image[], data_start[], data_end[], bss_end[], stack_top[];

int main(void);

static uint32_t console;

static uint32_t semihost(uint32_t operation, uint32_t first, uint32_t second, uint32_t third) {
    const uint32_t arguments[] = {first, second, third};
    register uint32_t r0 __asm__("r0") = operation;
    register const uint32_t *r1 __asm__("r1") = arguments;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

static void put(char letter) { semihost(SYS_WRITE, console, (uint32_t)&letter, 1); }

/* `least` is the value of the highest digit that is written even if it is zero. */
static void put_number(uint32_t value, uint32_t base, uint32_t least) {
    uint32_t digit = least;
    while (value / digit >= base) digit *= base;
    for (; digit > 0; digit /= base) put("0123456789abcdef"[value / digit % base]);
}

void board_log(const char *format, const uint32_t *values) {
    for (; *format; format++) {
        if (*format != '%') {
            put(*format);
        } else if (*++format == 'x') {
            put_number(*values++, 16, 1u << 28);
        } else {
            put_number(*values++, 10, 1);
        }
    }
    put('\n');
}

void board_exit(uint32_t code) {
    const uint32_t application_exit = 0x20026;
    for (;;) semihost(SYS_EXIT_EXTENDED, application_exit, code, 0);
}

uint32_t board_clock(void) { return BOARD_CLOCK_MASK - SYSTICK_VALUE; }

/* The clock's rate is found by timing a loop of known length. */
uint32_t board_instructions(uint32_t span) {
    const uint32_t length = 1000000, start = board_clock();
    uint32_t laps = length / 2;
    __asm__ volatile("1: subs %0, #1\n bne 1b" : "+r"(laps) : : "cc");
    return (uint32_t)((uint64_t)span * length / ((board_clock() - start) & BOARD_CLOCK_MASK));
}

uint32_t board_deepest_stack(void) {
    const volatile uint32_t *word = bss_end;
    while (*word == PAINT) word++;
    return (uint32_t)stack_top - (uint32_t)word;
}

void reset(void) {
    uint32_t *stack;
    __asm__("mov %0, sp" : "=r"(stack));
    const uint32_t *image = data_image;
    for (volatile uint32_t *word = data_start; word < stack; word++) {
        *word = word < data_end ? *image++ : word < bss_end ? 0 : PAINT;
    }

    /* Code built for hard floats may copy through the floating-point registers, though it does no arithmetic. */
    COPROCESSOR_ACCESS |= 0xFu << 20;
    __asm__ volatile("dsb\n isb");
    SYSTICK_RELOAD = BOARD_CLOCK_MASK;
    SYSTICK_CONTROL = 5; /* On, at the core's rate. */

    const uint32_t for_writing = 4;
    console = semihost(SYS_OPEN, (uint32_t) ":tt", for_writing, 3);
    board_exit((uint32_t)main());
}

static void fault(void) { board_exit(102); }

/* link.ld puts the stack's top before these. */
__attribute__((used, section(".vectors"))) static void (*const vectors[])(void) = {reset, fault, fault};
