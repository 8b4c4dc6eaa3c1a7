// giveway for C++17: owning types over giveway.h, whose comments apply here too. It needs neither exceptions nor RTTI.
#pragma once

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "giveway.hpp needs C++17. In CMake: target_compile_features(YOUR_TARGET PRIVATE cxx_std_17)"
#endif

#include "giveway/crowd.hpp"
#include "giveway/finder.hpp"
#include "giveway/grid.hpp"
#include "giveway/maze.hpp"
#include "giveway/solver.hpp"
