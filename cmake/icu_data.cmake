# ICU's tables take 30 MB, and a kit needs three small ones. ASSAY_ICU_DATA is a source file that
# holds just those, under the name by which ICU looks for its data.

find_library(icudata_STATIC libicudata.a REQUIRED)
find_program(ICUPKG icupkg PATHS /usr/sbin REQUIRED)
string(REGEX MATCH "^[0-9]+" icu_major ${ICU_VERSION})
set(folder ${PROJECT_BINARY_DIR}/icu)
set(package icudt${icu_major}l.dat)
set(ASSAY_ICU_DATA ${folder}/data.cpp)

set(items "cnvalias.icu\nibm-5348_P100-1997.cnv\nibm-437_P100-1995.cnv\n")
file(CONFIGURE OUTPUT ${folder}/items.txt CONTENT "${items}")
# ccache does not look into the included file, so the source says what that holds.
file(CONFIGURE OUTPUT ${folder}/data.cpp.in CONTENT [[
/* From ICU @ICU_VERSION@: @items@ */
asm(".section .rodata\n.balign 16\n.global icudt@icu_major@_dat\nicudt@icu_major@_dat:\n"
    ".incbin \"@folder@/kit/@package@\"\n.text");
]] @ONLY)
add_custom_command(OUTPUT ${ASSAY_ICU_DATA}
  COMMAND ${CMAKE_COMMAND} -E make_directory all kit
  COMMAND ${CMAKE_AR} p ${icudata_STATIC} > all/data.o
  COMMAND ${CMAKE_OBJCOPY} -O binary --only-section=.rodata all/data.o all/${package}
  COMMAND ${ICUPKG} --extract items.txt --destdir all all/${package}
  COMMAND ${ICUPKG} --add items.txt --sourcedir all new kit/${package}
  COMMAND ${CMAKE_COMMAND} -E rm -r all
  COMMAND ${CMAKE_COMMAND} -E copy data.cpp.in data.cpp
  DEPENDS ${icudata_STATIC} ${folder}/items.txt ${folder}/data.cpp.in
  WORKING_DIRECTORY ${folder}
  COMMENT "Cutting ICU's data down for kits")
