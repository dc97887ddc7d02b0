# Read by find_package(skua). It gives the static library skua::skua, the shared library skua::shared, and the flags
# for a game's tick, skua::deterministic. The component `maps` adds skua::maps and skua::maps_shared, and
# `server` and `connection` add two targets each, named in the same way.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/skua-targets.cmake)

foreach(skua_component IN LISTS skua_FIND_COMPONENTS)
  # A build that holds its dependencies, as one from SKUA_MAP_SOURCES does, installs no file to find them.
  set(skua_missing_dependencies)
  include(${CMAKE_CURRENT_LIST_DIR}/skua-${skua_component}-dependencies.cmake OPTIONAL)
  set(skua_${skua_component}_FOUND FALSE)
  if(NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/skua-${skua_component}-targets.cmake)
    set(skua_NOT_FOUND_MESSAGE "This Skua was built without ${skua_component}.")
  elseif(skua_missing_dependencies)
    set(skua_NOT_FOUND_MESSAGE "skua::${skua_component} needs the development files of ${skua_missing_dependencies}.")
  else()
    include(${CMAKE_CURRENT_LIST_DIR}/skua-${skua_component}-targets.cmake)
    set(skua_${skua_component}_FOUND TRUE)
  endif()
  if(skua_FIND_REQUIRED_${skua_component} AND NOT skua_${skua_component}_FOUND)
    set(skua_FOUND FALSE)
  endif()
endforeach()
