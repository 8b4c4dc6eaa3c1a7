// giveway for C++17: owning types over giveway.h, whose comments apply here too. It needs neither exceptions nor RTTI.
#pragma once

#include "giveway/crowd.hpp"
#include "giveway/finder.hpp"
#include "giveway/grid.hpp"
#include "giveway/maze.hpp"
#include "giveway/solver.hpp"
