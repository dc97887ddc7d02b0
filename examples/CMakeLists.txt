# Each C file here is a program of the same name that uses the public API alone.

file(GLOB example_sources CONFIGURE_DEPENDS *.c)
if(NOT CMAKE_CROSSCOMPILING)
  find_package(SDL2 2.0.18 CONFIG QUIET)
endif()
if(NOT TARGET SDL2::SDL2)
  list(FILTER example_sources EXCLUDE REGEX "/sdl2\\.c$")
endif()
if(WIN32) # its sockets are POSIX's
  list(FILTER example_sources EXCLUDE REGEX "/online\\.c$")
endif()

foreach(source IN LISTS example_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  skua_configure(${name})
  target_link_libraries(${name} PRIVATE skua::skua)
endforeach()

if(TARGET online)
  target_link_libraries(online PRIVATE skua::deterministic)
endif()
if(TARGET sdl2)
  target_link_libraries(sdl2 PRIVATE $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
endif()
