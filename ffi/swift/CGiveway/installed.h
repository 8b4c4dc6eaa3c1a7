#include <giveway.h>
