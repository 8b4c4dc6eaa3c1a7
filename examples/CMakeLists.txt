# The C and C++ examples:  cmake -S examples -B target/examples && cmake --build target/examples
cmake_minimum_required(VERSION 3.21)
project(giveway_examples C CXX)

add_subdirectory(.. giveway)

add_executable(doorway c/doorway.c)
target_link_libraries(doorway PRIVATE giveway::giveway)

find_package(SDL2 2.0.18)
if(SDL2_FOUND)
  add_executable(strategy cpp/strategy.cpp)
  target_compile_features(strategy PRIVATE cxx_std_17)
  target_link_libraries(strategy PRIVATE giveway::giveway $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
else()
  message(STATUS "SDL2 was not found, so the strategy example is left out")
endif()
