# The build tree is laid out like an installation (bin/, lib/assay/, share/assay/), so the program
# finds its files the same way in both.

# Mirrors a folder into the build tree, and installs it from the source.
function(assay_data_folder from to)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS LIST_DIRECTORIES false ${from}/*)
  list(FILTER files EXCLUDE REGEX "/student_template/build/")
  string(MAKE_C_IDENTIFIER ${to} name)
  set(stamp ${PROJECT_BINARY_DIR}/stamps/${name}.stamp)
  # The list is an input too, so that a deleted file disappears from the copy.
  file(CONFIGURE OUTPUT stamps/${name}.list CONTENT "${files}" @ONLY)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${to}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/${from} ${to}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files} ${PROJECT_BINARY_DIR}/stamps/${name}.list
    COMMENT "Copying ${from}")
  add_custom_target(${name} ALL DEPENDS ${stamp})
  install(DIRECTORY ${from}/ DESTINATION ${to} USE_SOURCE_PERMISSIONS)
endfunction()

function(assay_data_file from folder name)
  configure_file(${from} ${folder}/${name} COPYONLY)
  install(FILES ${from} DESTINATION ${folder} RENAME ${name})
endfunction()

assay_data_folder(grader/sdk lib/assay/include)
assay_data_folder(grader/runner/cpp lib/assay/runner/cpp)
assay_data_folder(grader/runner/suite lib/assay/runner/suite)
assay_data_folder(grader/runner/java/assay lib/assay/runner/java/assay)
assay_data_folder(grader/runner/junit lib/assay/runner/junit)
assay_data_file(${asm_JAR_FILE} lib/assay/runner/java asm.jar)
assay_data_file(${asm-tree_JAR_FILE} lib/assay/runner/java asm-tree.jar)

assay_data_folder(grader/assets share/assay/assets)
# The review highlights code with Prism. These few files need no Node.
foreach(part core clike c cpp java python bash)
  assay_data_file(${PRISM_DIR}/prism-${part}.js share/assay/prism prism-${part}.js)
endforeach()
assay_data_file(docs/student.md share/assay student.md)
assay_data_file(LICENSE share/assay LICENSE)

assay_data_folder(examples/starter share/assay/assignments/starter)
assay_data_folder(examples/linked_list share/assay/assignments/linked-list)
assay_data_folder(examples/container share/assay/assignments/container)
assay_data_folder(examples/suite share/assay/assignments/suite)
assay_data_folder(examples/project share/assay/assignments/project)
assay_data_folder(examples/program share/assay/assignments/program)
assay_data_folder(examples/junit share/assay/assignments/junit)
assay_data_folder(examples/python share/assay/assignments/python)
assay_data_folder(examples/shell share/assay/assignments/shell)
foreach(folder reference student_template testcases)
  assay_data_folder(${folder} share/assay/assignments/five-problems/${folder})
endforeach()
assay_data_file(rubric.yaml share/assay/assignments/five-problems rubric.yaml)

install(TARGETS assay RUNTIME DESTINATION bin)
install(TARGETS assay-kit assay-jail RUNTIME DESTINATION lib/assay)
install(FILES ${PROJECT_BINARY_DIR}/lib/assay/libassay-checker.a DESTINATION lib/assay)
install(FILES docs/assay.1 DESTINATION share/man/man1)
install(FILES scripts/completion.bash DESTINATION share/bash-completion/completions RENAME assay)
# Laid out as in the repository, so that the manual's links hold.
install(DIRECTORY docs examples DESTINATION share/doc/assay USE_SOURCE_PERMISSIONS
  PATTERN assay.1 EXCLUDE PATTERN build EXCLUDE)
install(FILES rubric.yaml CHANGELOG.md DESTINATION share/doc/assay)
install(FILES testcases/equivalent_mutants.yaml DESTINATION share/doc/assay/testcases)
install(FILES LICENSE DESTINATION share/doc/assay RENAME copyright)
