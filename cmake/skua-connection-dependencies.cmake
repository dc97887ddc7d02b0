# Finds what skua::connection needs, for Skua's own build and for a project that uses the installed library. Any that
# are not there are named in skua_missing_dependencies.

set(skua_missing_dependencies "")

find_package(OpenSSL 3.0 QUIET COMPONENTS SSL)
if(NOT OpenSSL_FOUND)
  list(APPEND skua_missing_dependencies "OpenSSL 3")
endif()

# Some builds of wslay install a CMake package and some a pkg-config file, so neither can be relied on.
find_path(SKUA_wslay_INCLUDE_DIR wslay/wslay.h)
find_library(SKUA_wslay_LIBRARY wslay)
if(NOT SKUA_wslay_INCLUDE_DIR OR NOT SKUA_wslay_LIBRARY)
  list(APPEND skua_missing_dependencies wslay)
elseif(NOT TARGET skua::wslay)
  add_library(skua::wslay UNKNOWN IMPORTED)
  set_target_properties(skua::wslay PROPERTIES IMPORTED_LOCATION ${SKUA_wslay_LIBRARY}
                                               INTERFACE_INCLUDE_DIRECTORIES ${SKUA_wslay_INCLUDE_DIR})
endif()

list(JOIN skua_missing_dependencies " and " skua_missing_dependencies)
