# Programs as release 0.1's manual showed them: see docs/compatibility.md. They are built as a user's would be, with
# none of the project's settings. Each exits with 0 if its result is right.

file(GLOB programs CONFIGURE_DEPENDS 0.1/programs/*.c 0.1/programs/*.cpp)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(release_${name} ${source})
  set_target_properties(release_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 17 CXX_EXTENSIONS OFF)
  target_compile_options(release_${name} PRIVATE -O0 -pedantic-errors -Wall $<$<BOOL:${SKUA_WERROR}>:-Werror>)
  target_link_libraries(release_${name} PRIVATE skua::skua m)
  add_test(NAME release/programs/${name} COMMAND release_${name})
endforeach()
set_tests_properties(release/programs/hello PROPERTIES PASS_REGULAR_EXPRESSION "at rest at a height of 0\\.50 m")

if(SKUA_APPS)
  add_test(NAME release/programs/commands
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/0.1/programs/commands.sh $<TARGET_FILE:skua_cli>)
endif()
