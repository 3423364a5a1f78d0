find_package(Threads REQUIRED)
find_package(GTest REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(FMT_INCLUDE_DIR fmt/core.h REQUIRED)
find_library(DATE_TZ_LIBRARY date-tz REQUIRED)

foreach(name yaml-cpp re2 archive nettle acl)
  find_library(${name}_SHARED ${name} REQUIRED)
  list(APPEND ASSAY_SHARED_LIBRARIES ${${name}_SHARED})
endforeach()

# What a kit carries is linked statically, so that it starts on any distribution.
foreach(name yaml-cpp re2 archive nettle acl z bz2 lzma zstd seccomp gtest rapidcheck)
  find_library(${name}_STATIC lib${name}.a REQUIRED)
endforeach()
foreach(name yaml-cpp re2 archive nettle acl z bz2 lzma zstd)
  list(APPEND ASSAY_STATIC_LIBRARIES ${${name}_STATIC})
endforeach()

foreach(name asm asm-tree)
  find_file(${name}_JAR ${name}.jar PATHS /usr/share/java REQUIRED)
  file(REAL_PATH ${${name}_JAR} ${name}_JAR_FILE)
endforeach()
