# The manual's samples and references. Samples are built as their test runs, so a broken page stops no other test.

set(root ${PROJECT_SOURCE_DIR})
file(GLOB pages RELATIVE ${root} CONFIGURE_DEPENDS ${root}/README.md ${root}/docs/*.md)

if(SKUA_MAPS)
  set(maps -Imaps/include $<TARGET_FILE:skua_maps> -lexpat -lz -lzstd)
endif()
list(TRANSFORM SKUA_SANITIZE PREPEND -fsanitize= OUTPUT_VARIABLE sanitizers)
pkg_check_modules(sdl2 QUIET sdl2>=2.0.18) # for the one guide whose program opens a window
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  set(window "")
  if(name MATCHES "^(server|connecting)$") # guide.test.js and own-game.test.js in tests/server build their samples
    continue()
  endif()
  if(name STREQUAL "platformer")
    if(NOT sdl2_FOUND)
      continue()
    endif()
    set(window ${sdl2_CFLAGS} ${sdl2_LDFLAGS})
  endif()
  add_test(NAME docs/programs/${name} WORKING_DIRECTORY ${root}
           COMMAND tests/docs/check-programs ${page} ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER} ${sanitizers}
                   -fno-sanitize-recover=all $<TARGET_FILE:skua_games> ${maps} $<TARGET_FILE:skua> ${window})
endforeach()

if(SKUA_APPS)
  add_test(NAME docs/commands WORKING_DIRECTORY ${root}
           COMMAND tests/docs/check-commands $<TARGET_FILE:skua_cli> ${pages})
endif()

file(GLOB_RECURSE other_pages RELATIVE ${root} CONFIGURE_DEPENDS ${root}/examples/*.md)
list(APPEND other_pages js/README.md)
file(GLOB runners CONFIGURE_DEPENDS ${root}/tests/*/check* ${root}/tests/*/*.sh ${root}/tests/*/*.test.js
     ${root}/js/test/*.test.js ${root}/web/test/*.test.js ${root}/tests/node-host/guide*.js)
add_test(NAME docs/coverage WORKING_DIRECTORY ${root}
         COMMAND awk -f tests/docs/blocks.awk -f tests/docs/coverage.awk Makefile ${runners} ${pages} ${other_pages})

# The server's sources name its metrics, and the build files its options.
file(GLOB sources ${root}/include/skua/*.h ${root}/maps/include/skua/*.h ${root}/online/include/skua/*.h
     ${root}/online/src/server/*.c ${root}/js/bin/host-options.js
     ${root}/CMakeLists.txt ${root}/cmake/*.cmake ${root}/*/CMakeLists.txt)
add_test(NAME docs/references WORKING_DIRECTORY ${root}
         COMMAND awk -f tests/docs/references.awk Makefile ${sources} ${pages} ${other_pages})
