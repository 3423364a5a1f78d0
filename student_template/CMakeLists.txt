# Builds the demos:  cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(Homework CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# The largest maze recurses deeply, so ask for 128 MB of stack.
if(MSVC)
  add_link_options(/STACK:134217728)
elseif(WIN32 OR CYGWIN)
  add_link_options(-Wl,--stack,134217728)
elseif(APPLE)
  add_link_options(-Wl,-stack_size,0x8000000)
endif()

# Adds a problem's files to a demo, if that problem is part of your homework.
function(add_to_demo demo problem)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${problem}.cpp)
    return()
  endif()
  if(NOT TARGET ${demo})
    add_executable(${demo} demos/${demo}.cpp)
    target_include_directories(${demo} PRIVATE .)
  endif()
  target_sources(${demo} PRIVATE ${problem}.cpp ${ARGN})
  string(TOUPPER ${problem} name)
  target_compile_definitions(${demo} PRIVATE HAS_${name})
  # The demo has the main function, so one of your own is set aside.
  set_source_files_properties(${problem}.cpp PROPERTIES COMPILE_DEFINITIONS main=${problem}Main)
endfunction()

add_to_demo(pascal_demo choose)
add_to_demo(maze_demo maze maze_provided.cpp png.cpp)
add_to_demo(queens_demo nqueens nqueens_provided.cpp)
add_to_demo(vankin_demo mile)
add_to_demo(vankin_demo kilometer)
