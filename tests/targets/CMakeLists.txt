# The test programs that are built for other targets and flags, and only on request: see `make test-targets`.

set(support calls.c character_calls.c digest.c fluid_calls.c random.c script.c soft_calls.c survey.c)
list(TRANSFORM support PREPEND ../support/)
add_executable(play_script EXCLUDE_FROM_ALL play_script.c ${support})
skua_configure(play_script)
set_target_properties(play_script PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(play_script PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(play_script PRIVATE skua m)

# Records the platformer's scripted input, for the playground's tests to compare with.
if(SKUA_MAPS)
  add_executable(play_route EXCLUDE_FROM_ALL ../games/play_route.c)
  skua_configure(play_route)
  set_target_properties(play_route PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_compile_definitions(play_route PRIVATE SKUA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(play_route PRIVATE skua_games skua_maps)
endif()

# A user's game, with none of the project's settings. Only its tick asks for exact arithmetic.
add_library(game_tick OBJECT EXCLUDE_FROM_ALL game/tick.c)
target_link_libraries(game_tick PRIVATE skua::skua skua::deterministic)
add_executable(play_game EXCLUDE_FROM_ALL game/main.c)
set_target_properties(play_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(play_game PRIVATE game_tick skua::skua)

# Never built: check-guards compiles it by hand. It gives clang-tidy the file's compile command.
add_library(skua_guard_source OBJECT EXCLUDE_FROM_ALL guard.c)
skua_configure_engine(skua_guard_source)
