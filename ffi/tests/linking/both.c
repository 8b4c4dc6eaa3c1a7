/* One program with two Rust static libraries. */
#include "giveway.h"

uint32_t neighbour_sum(uint32_t count);

int main(void) { return gw_check_version(GW_VERSION) != GW_OK || neighbour_sum(4) != 10; }
