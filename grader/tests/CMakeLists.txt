if(ASSAY_TESTS)
  find_package(PNG)
endif()
if(ASSAY_TESTS AND PNG_FOUND)
  set(root ${PROJECT_SOURCE_DIR})
  file(GLOB unit_tests CONFIGURE_DEPENDS unit/*.cpp)
  file(GLOB references CONFIGURE_DEPENDS ${root}/reference/*.cpp)
  add_executable(assay-tests EXCLUDE_FROM_ALL ${unit_tests} fuzz/targets.cpp ${references}
    ${root}/student_template/maze_provided.cpp ${root}/student_template/nqueens_provided.cpp
    ${root}/student_template/png.cpp ${root}/testcases/maze/judge.cpp
    ${root}/testcases/maze/mazes.cpp ${root}/testcases/vankin/boards.cpp
    ${root}/testcases/vankin/games.cpp)
  target_include_directories(assay-tests PRIVATE
    ${root}/student_template ${root}/reference ${root}/testcases)
  # The tests are compiled as two units, so their private names must differ. Those with RapidCheck's
  # own properties have one to themselves, as the SDK replaces the way that those are run.
  set_target_properties(assay-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(test ${unit_tests})
    file(STRINGS ${test} includes REGEX "#include \"properties.hpp\"")
    if(includes)
      set_source_files_properties(${test} PROPERTIES UNITY_GROUP properties)
    else()
      set_source_files_properties(${test} PROPERTIES UNITY_GROUP examples)
    endif()
  endforeach()
  target_compile_options(assay-tests PRIVATE -O0 $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  target_compile_definitions(assay-tests PRIVATE
    ASSAY_FUZZ_CORPUS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/corpus")
  target_precompile_headers(assay-tests PRIVATE <gtest/gtest.h> <rapidcheck.h> <filesystem>)
  target_link_libraries(assay-tests PRIVATE assay-import assay-review assay-serve assay-checker assay-shared
    ${rapidcheck_STATIC} GTest::gtest PNG::PNG)
  add_dependencies(assay-tests share_assay_assets)
  set_target_properties(assay-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

if(ASSAY_FUZZERS)
  add_executable(assay-fuzz fuzz/entry.cpp fuzz/targets.cpp)
  target_link_options(assay-fuzz PRIVATE -fsanitize=fuzzer)
  target_link_libraries(assay-fuzz PRIVATE assay-import assay-checker assay-shared
    ${rapidcheck_STATIC} GTest::gtest)
endif()
