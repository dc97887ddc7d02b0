# Read by find_package(skua). It gives the static library skua::skua, the shared library skua::shared, and the flags
# for a game's tick, skua::deterministic.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/skua-targets.cmake)
