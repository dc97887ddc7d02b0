# Runs the frozen programs of every release that has a folder here. See docs/compatibility.md.

add_custom_target(release_programs)
file(GLOB checksum_lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */SHA256SUMS)
foreach(list IN LISTS checksum_lists)
  cmake_path(GET list PARENT_PATH release)
  set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})
  add_test(NAME release/${release}/checksums COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-sums ${release})

  # They are built as a user's would be, with none of the project's settings. Structs may grow, so a field that is left
  # out is no fault.
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/c/*.c ${folder}/c/*.cpp)
  foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    set(target release_${release}_${name})
    add_executable(${target} ${source})
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE -O0 -pedantic-errors -Wall -Wextra -Wno-missing-field-initializers
                                             $<$<BOOL:${SKUA_WERROR}>:-Werror>)
    target_link_libraries(${target} PRIVATE skua::skua m)
    add_dependencies(release_programs ${target})
    add_test(NAME release/${release}/c/${name} COMMAND ${target} WORKING_DIRECTORY ${folder}/files)
  endforeach()

  if(SKUA_APPS)
    file(GLOB scripts CONFIGURE_DEPENDS ${folder}/command/*.cmake)
    list(FILTER scripts EXCLUDE REGEX "/expect\\.cmake$")
    foreach(script IN LISTS scripts)
      cmake_path(GET script STEM name)
      add_test(NAME release/${release}/command/${name}
               COMMAND ${CMAKE_COMMAND} -DSKUA=$<TARGET_FILE:skua_cli> -P ${script})
    endforeach()
  endif()
endforeach()

add_test(NAME release/coverage/headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-coverage headers)
if(SKUA_APPS)
  add_test(NAME release/coverage/flags COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-coverage flags $<TARGET_FILE:skua_cli>)
endif()
