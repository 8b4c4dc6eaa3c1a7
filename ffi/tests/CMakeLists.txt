# A project that uses giveway as a game would. .ci/engines builds it outside the checkout.
cmake_minimum_required(VERSION 3.21)
project(consumer C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
# Imported headers would otherwise be spared the warnings.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)
add_compile_options(-g -Wall -Wextra -Wpedantic -Werror "$<$<COMPILE_LANGUAGE:CXX>:-Wshadow;-Wconversion>")

find_package(giveway 0.1 REQUIRED)
find_package(Threads REQUIRED)

function(program name library)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE giveway::${library} Threads::Threads)
endfunction()

program(skirmish_c giveway ../../benches/languages/skirmish.c)
program(skirmish_cpp giveway ../../benches/languages/skirmish.cpp)
program(operations_c giveway ../../benches/languages/operations.c)
target_compile_options(skirmish_c PRIVATE -O2)
target_compile_options(skirmish_cpp PRIVATE -O2)

file(GLOB c_tests c/*.c)
program(c_tests shared ${c_tests})
target_link_options(c_tests PRIVATE LINKER:-z,lazy)
program(cpp_tests giveway cpp/main.cpp)
program(cpp_tests_lean giveway cpp/main.cpp)
target_compile_options(cpp_tests_lean PRIVATE -fno-exceptions -fno-rtti)
