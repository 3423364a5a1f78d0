# One library per folder; docs/architecture.md says which may use which.
include_directories(. sdk)
set(library_folder ${PROJECT_BINARY_DIR}/lib/assay)

# Each is compiled as one unit, which halves the build. The first precompiles the headers for all.
function(assay_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;USES")
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  list(FILTER sources EXCLUDE REGEX "cli/(kit_main|main|review_command|serve_command).cpp|util/format.cpp")
  add_library(assay-${name} STATIC ${sources})
  set_target_properties(assay-${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  list(TRANSFORM arg_USES PREPEND assay-)
  target_link_libraries(assay-${name} PUBLIC ${arg_USES})
  if(name STREQUAL util)
    target_precompile_headers(assay-util PRIVATE <algorithm> <chrono> <filesystem> <functional>
      <iostream> <map> <memory> <mutex> <optional> <string> <vector> <fmt/core.h>)
  else()
    target_precompile_headers(assay-${name} REUSE_FROM assay-util)
  endif()
endfunction()

add_library(assay-format STATIC util/format.cpp)
assay_library(util FOLDERS util USES format)
assay_library(model FOLDERS model USES util)
assay_library(source FOLDERS source USES model)
assay_library(rubric FOLDERS rubric USES model)
assay_library(sandbox FOLDERS sandbox USES util)
assay_library(calls FOLDERS calls USES model)
assay_library(checker FOLDERS checker USES calls)
assay_library(intake FOLDERS intake USES rubric source)
assay_library(score FOLDERS score USES rubric)
assay_library(assignment FOLDERS assignment USES intake)
assay_library(toolchain FOLDERS toolchain toolchain/* USES assignment sandbox calls)
assay_library(suite FOLDERS suite USES toolchain calls)
assay_library(harness FOLDERS harness harness/* USES suite)
assay_library(engine FOLDERS engine USES harness score)
assay_library(report FOLDERS report USES model)
assay_library(course FOLDERS course course/* USES engine report)
assay_library(web FOLDERS web USES toolchain report)
assay_library(review FOLDERS review USES course web)
assay_library(author FOLDERS author USES course)
assay_library(import FOLDERS import USES author)
assay_library(serve FOLDERS serve USES author web)
assay_library(cli FOLDERS cli USES import)
# The checker goes through these on each of a submission's thousands of calls.
if(NOT CMAKE_BUILD_TYPE)
  foreach(name util calls checker)
    target_compile_options(assay-${name} PRIVATE -O1)
  endforeach()
endif()
# Other programs use the checker's library, with a main of their own.
set_source_files_properties(checker/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(toolchain/installation.cpp PROPERTIES
  COMPILE_DEFINITIONS ASSAY_VERSION="${PROJECT_VERSION}")
set_source_files_properties(course/time_zone.cpp PROPERTIES
  COMPILE_DEFINITIONS "USE_OS_TZDB=1;ONLY_C_LOCALE=1")

# The servers' commands are not in the cli library, which a kit links too.
add_executable(assay cli/main.cpp cli/review_command.cpp cli/serve_command.cpp)
set_target_properties(assay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(${PROJECT_SOURCE_DIR}/cmake/icu_data.cmake)
add_executable(assay-kit cli/kit_main.cpp ${ASSAY_ICU_DATA})
set_source_files_properties(${ASSAY_ICU_DATA} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set(engine_libraries cli author course report engine harness suite score toolchain calls assignment
  intake sandbox rubric source model util format)

file(GLOB jail_sources CONFIGURE_DEPENDS sandbox/jail/*.cpp)
add_executable(assay-jail ${jail_sources})
target_link_libraries(assay-jail PRIVATE assay-sandbox ${seccomp_STATIC})

foreach(program assay assay-kit assay-jail)
  target_precompile_headers(${program} REUSE_FROM assay-util)
endforeach()
foreach(program assay-kit assay-jail)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${library_folder})
  target_link_options(${program} PRIVATE -static -s)
endforeach()
# Third-party libraries come last and per program, so that ours are compiled only once.
add_library(assay-shared INTERFACE)
target_link_libraries(assay-shared INTERFACE
  ${ASSAY_SHARED_LIBRARIES} ${DATE_TZ_LIBRARY} Threads::Threads)
target_link_libraries(assay PRIVATE assay-cli assay-review assay-serve assay-shared)
list(TRANSFORM engine_libraries PREPEND assay-)
target_link_libraries(assay-kit PRIVATE ${engine_libraries}
  ${ASSAY_STATIC_LIBRARIES} Threads::Threads)

# All that an assignment's checks link with, in one archive.
set(checker_parts assay-checker assay-calls assay-model assay-util assay-format)
list(TRANSFORM checker_parts REPLACE ".+" "$<TARGET_FILE_NAME:\\0>" OUTPUT_VARIABLE checker_archives)
list(APPEND checker_archives ${gtest_STATIC} ${rapidcheck_STATIC} ${nettle_STATIC}
  ${utf8proc_STATIC})
# A newer RE2 is made of many of Abseil's libraries.
foreach(name ${RE2_STATIC_LIBRARIES})
  if(name MATCHES "^(re2|absl_)")
    find_library(${name}_STATIC lib${name}.a REQUIRED)
    list(APPEND checker_archives ${${name}_STATIC})
  endif()
endforeach()
list(REMOVE_DUPLICATES checker_archives)
list(JOIN checker_archives "\naddlib " additions)
file(GENERATE OUTPUT checker.mri
  CONTENT "create joined.a\naddlib ${additions}\nsave\nend\n")
add_custom_command(OUTPUT ${library_folder}/libassay-checker.a
  COMMAND ${CMAKE_AR} -M < checker.mri
  COMMAND ${CMAKE_COMMAND} -E rename joined.a ${library_folder}/libassay-checker.a
  DEPENDS ${checker_parts} assay-jail)
add_custom_target(assay-checker-archive ALL DEPENDS ${library_folder}/libassay-checker.a)

if(ASSAY_TESTS OR ASSAY_FUZZERS)
  add_subdirectory(tests)
endif()
