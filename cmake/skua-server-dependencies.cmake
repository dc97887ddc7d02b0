# Finds the system's libraries that skua::server needs, for its own build and for find_package(skua). Those that are not
# there are named in skua_missing_dependencies.

include(${CMAKE_CURRENT_LIST_DIR}/skua-connection-dependencies.cmake)

foreach(skua_header microhttpd.h hiredis/hiredis.h)
  cmake_path(GET skua_header STEM skua_dependency)
  find_path(SKUA_${skua_dependency}_INCLUDE_DIR ${skua_header})
  find_library(SKUA_${skua_dependency}_LIBRARY ${skua_dependency})
  if(NOT SKUA_${skua_dependency}_INCLUDE_DIR OR NOT SKUA_${skua_dependency}_LIBRARY)
    list(APPEND skua_missing_dependencies ${skua_dependency})
  elseif(NOT TARGET skua::${skua_dependency})
    add_library(skua::${skua_dependency} UNKNOWN IMPORTED)
    set_target_properties(skua::${skua_dependency} PROPERTIES
                          IMPORTED_LOCATION ${SKUA_${skua_dependency}_LIBRARY}
                          INTERFACE_INCLUDE_DIRECTORIES ${SKUA_${skua_dependency}_INCLUDE_DIR})
  endif()
endforeach()
list(JOIN skua_missing_dependencies ", " skua_missing_dependencies)
