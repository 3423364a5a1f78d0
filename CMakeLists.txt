cmake_minimum_required(VERSION 3.22)
project(Assay VERSION 1.1.0 LANGUAGES CXX
  DESCRIPTION "Autograder that shows the smallest input on which a submission is wrong")

option(ASSAY_TESTS "Build the unit tests (target assay-tests)" ON)
option(ASSAY_WERROR "Treat compiler warnings as errors" OFF)
option(ASSAY_FUZZERS "Build the libFuzzer targets; needs clang" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  # Assay waits for compilers, so more optimisation would only slow its own build.
  add_compile_options(-Og)
endif()
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  -ffunction-sections -fdata-sections "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/="
  $<$<BOOL:${ASSAY_WERROR}>:-Werror>)
add_link_options(-Wl,--gc-sections)

include(cmake/dependencies.cmake)
add_subdirectory(grader)
include(cmake/layout.cmake)
include(cmake/package.cmake)
