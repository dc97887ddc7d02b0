# Finds the system's libraries that skua::maps needs, for its own build and for find_package(skua). Those that are not
# there are named in skua_missing_dependencies.

find_package(EXPAT QUIET)
find_package(ZLIB QUIET)
# CMake has no module for zstd, and not every system installs zstd's own.
find_path(SKUA_ZSTD_INCLUDE_DIR zstd.h)
find_library(SKUA_ZSTD_LIBRARY NAMES zstd zstd_static)
if(SKUA_ZSTD_INCLUDE_DIR AND SKUA_ZSTD_LIBRARY AND NOT TARGET skua::zstd)
  add_library(skua::zstd UNKNOWN IMPORTED)
  set_target_properties(skua::zstd PROPERTIES IMPORTED_LOCATION ${SKUA_ZSTD_LIBRARY}
                                              INTERFACE_INCLUDE_DIRECTORIES ${SKUA_ZSTD_INCLUDE_DIR})
endif()

set(skua_missing_dependencies)
foreach(skua_dependency EXPAT::EXPAT ZLIB::ZLIB skua::zstd)
  if(NOT TARGET ${skua_dependency})
    string(REGEX REPLACE ".*::" "" skua_dependency ${skua_dependency})
    string(TOLOWER ${skua_dependency} skua_dependency)
    list(APPEND skua_missing_dependencies ${skua_dependency})
  endif()
endforeach()
list(JOIN skua_missing_dependencies ", " skua_missing_dependencies)
