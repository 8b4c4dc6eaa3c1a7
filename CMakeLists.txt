# Builds the C library with cargo. `giveway::giveway` is the static library and `giveway::shared` the shared one.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(giveway VERSION ${version} DESCRIPTION "A* and cooperative unit navigation" LANGUAGES C)

option(GIVEWAY_INSTALL "Install giveway's libraries, headers and package files" ${PROJECT_IS_TOP_LEVEL})
set(GIVEWAY_RUST_TARGET "" CACHE STRING "Rust's name for the target, if it is not this machine")
set(GIVEWAY_PROFILE ffi CACHE STRING "ffi for speed, or ffi-small for size")
set(GIVEWAY_FEATURES default CACHE STRING "The cargo features to build, between commas: see docs/firmware.md")
set(GIVEWAY_CARGO_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

find_program(GIVEWAY_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT GIVEWAY_CARGO)
  message(FATAL_ERROR "giveway is built with Rust 1.100 or later, and cargo was not found: see https://rustup.rs")
endif()
if(CMAKE_CROSSCOMPILING AND NOT GIVEWAY_RUST_TARGET)
  message(FATAL_ERROR "To cross-compile giveway, set GIVEWAY_RUST_TARGET, such as to aarch64-linux-android")
endif()

include(GNUInstallDirs)

# Both libraries are made from the one object that holds all of giveway. Cargo's own archive adds Rust's copies of `fmod`
# and the like, which a game would link in place of its own. It is optimised whatever the build type.
set(object "${GIVEWAY_CARGO_DIR}/${GIVEWAY_RUST_TARGET}/${GIVEWAY_PROFILE}/giveway${CMAKE_C_OUTPUT_EXTENSION}")
cmake_path(NORMAL_PATH object)
add_custom_target(giveway_cargo
  COMMAND "${GIVEWAY_CARGO}" rustc --package giveway-ffi --crate-type staticlib --locked
          --no-default-features --features "standalone,${GIVEWAY_FEATURES}"
          --profile ${GIVEWAY_PROFILE} --target-dir "${GIVEWAY_CARGO_DIR}"
          "$<$<BOOL:${GIVEWAY_RUST_TARGET}>:--target=${GIVEWAY_RUST_TARGET}>" -- "--emit=obj=${object}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  BYPRODUCTS "${object}"
  COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)

function(giveway_library target kind name)
  add_library(${target} ${kind} "${object}")
  add_library(giveway::${name} ALIAS ${target})
  add_dependencies(${target} giveway_cargo)
  target_include_directories(${target} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  set_target_properties(${target} PROPERTIES OUTPUT_NAME giveway EXPORT_NAME ${name} LINKER_LANGUAGE C)
  if(GIVEWAY_INSTALL)
    install(TARGETS ${target} EXPORT giveway)
  endif()
endfunction()

giveway_library(giveway STATIC giveway)
if(MSVC)
  set_target_properties(giveway PROPERTIES OUTPUT_NAME giveway_static)
endif()

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
  giveway_library(giveway_shared SHARED shared)
  set_target_properties(giveway_shared PROPERTIES
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    WINDOWS_EXPORT_ALL_SYMBOLS ON
    EXCLUDE_FROM_ALL $<NOT:$<BOOL:${GIVEWAY_INSTALL}>>)
endif()

if(GIVEWAY_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/giveway")
  write_basic_package_version_file(giveway-config-version.cmake COMPATIBILITY SameMinorVersion)
  # The prefix is found from where the file lies, so that `cmake --install --prefix` works.
  set(prefix_from_pkgconfig "${CMAKE_INSTALL_PREFIX}")
  cmake_path(RELATIVE_PATH prefix_from_pkgconfig BASE_DIRECTORY "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig")
  configure_file(ffi/giveway.pc.in giveway.pc @ONLY)

  install(DIRECTORY include/ TYPE INCLUDE)
  install(EXPORT giveway NAMESPACE giveway:: FILE giveway-config.cmake DESTINATION "${package}")
  install(FILES "${PROJECT_BINARY_DIR}/giveway-config-version.cmake" DESTINATION "${package}")
  install(FILES "${PROJECT_BINARY_DIR}/giveway.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
