# The rules of the bundled games. They use the public API alone, and no libm, so they give the same bits everywhere.

file(GLOB game_sources CONFIGURE_DEPENDS */*.c)
add_library(skua_games STATIC ${game_sources})
skua_configure(skua_games)
target_include_directories(skua_games PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(skua_games PUBLIC skua PRIVATE skua::deterministic)
