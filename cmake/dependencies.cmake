find_package(Threads REQUIRED)
find_package(GTest REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(FMT_INCLUDE_DIR fmt/core.h REQUIRED)
find_library(DATE_TZ_LIBRARY date-tz REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(RE2 REQUIRED re2)
pkg_check_modules(ICU REQUIRED icu-uc)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
find_path(PRISM_DIR prism-core.js PATHS /usr/share/nodejs/prismjs/components REQUIRED)

foreach(name yaml-cpp archive magic nettle acl icui18n icuuc utf8proc xxhash git2 pugixml
    microhttpd md4c-html md4c)
  find_library(${name}_SHARED ${name} REQUIRED)
  list(APPEND ASSAY_SHARED_LIBRARIES ${${name}_SHARED})
endforeach()
list(APPEND ASSAY_SHARED_LIBRARIES ${RE2_LINK_LIBRARIES})
# An older compiler links with its own libstdc++, but ICU will run with the system's newer one.
list(APPEND ASSAY_SHARED_LIBRARIES -Wl,--allow-shlib-undefined)

# What a kit carries is linked statically, so that it starts on any distribution.
set(in_a_kit yaml-cpp archive magic nettle acl z bz2 lzma zstd icui18n icuuc utf8proc xxhash
  pugixml)
foreach(name ${in_a_kit} seccomp gtest rapidcheck)
  find_library(${name}_STATIC lib${name}.a REQUIRED)
endforeach()
foreach(name ${in_a_kit})
  list(APPEND ASSAY_STATIC_LIBRARIES ${${name}_STATIC})
endforeach()
# Since 2023, RE2 needs dozens of Abseil's libraries.
list(APPEND ASSAY_STATIC_LIBRARIES -Wl,--start-group ${RE2_STATIC_LDFLAGS} -Wl,--end-group)

foreach(name asm asm-tree)
  find_file(${name}_JAR ${name}.jar PATHS /usr/share/java REQUIRED)
  file(REAL_PATH ${${name}_JAR} ${name}_JAR_FILE)
endforeach()
