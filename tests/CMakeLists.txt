# Each test_*.c below this folder is one cmocka program: world/test_sleep.c is the test world/sleep.

find_package(PkgConfig REQUIRED)
pkg_check_modules(test_libraries REQUIRED IMPORTED_TARGET cmocka jansson)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(skua_test_support STATIC ${support_sources})
skua_configure(skua_test_support)
target_include_directories(skua_test_support PUBLIC ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
# The library hides its internal functions, so tests link its object files.
target_link_libraries(skua_test_support INTERFACE ${skua_objects})
target_link_libraries(skua_test_support PUBLIC skua skua_games PkgConfig::test_libraries Threads::Threads m)
target_compile_definitions(skua_test_support PUBLIC SKUA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                    SKUA_COMMAND="${PROJECT_BINARY_DIR}/skua")
if(SKUA_SANITIZE)
  target_compile_definitions(skua_test_support PUBLIC SKUA_SANITIZED)
endif()

file(GLOB_RECURSE test_sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS test_*.c)
if(NOT SKUA_MAPS)
  list(FILTER test_sources EXCLUDE REGEX "^(maps/|cli/test_maps)")
endif()
if(NOT SKUA_SERVER)
  list(FILTER test_sources EXCLUDE REGEX "^online/")
endif()
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1" name ${source})
  string(REPLACE "/" "_" target test/${name})
  add_executable(${target} ${source})
  skua_configure(${target})
  target_compile_options(${target} PRIVATE -O0) # they take longer to optimise than to run
  target_link_libraries(${target} PRIVATE skua_test_support)
  if(name MATCHES "maps")
    target_link_libraries(${target} PRIVATE skua_maps)
  endif()
  if(name MATCHES "^online/")
    target_link_libraries(${target} PRIVATE skua_server skua_connection)
  endif()
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600) # only there to end a deadlock
endforeach()

# Each public header stands alone, as strict C99 and as C++17.
enable_language(CXX)
file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/skua/*.h
     ${PROJECT_SOURCE_DIR}/maps/include/skua/*.h ${PROJECT_SOURCE_DIR}/online/include/skua/*.h)
set(strict -I${PROJECT_SOURCE_DIR}/include -fsyntax-only -pedantic -Wall -Wextra -Werror)
add_test(NAME headers/c99 COMMAND ${CMAKE_C_COMPILER} -std=c99 ${strict} -x c ${public_headers})
add_test(NAME headers/c++17 COMMAND ${CMAKE_CXX_COMPILER} -std=c++17 ${strict} -x c++ ${public_headers})

if(SKUA_APPS)
  add_test(NAME examples/hello COMMAND hello)
  set_tests_properties(examples/hello PROPERTIES PASS_REGULAR_EXPRESSION "at rest at a height of 0\\.50 m")

  set(command $<TARGET_FILE:skua_cli>)
  add_test(NAME targets/recorded_hashes WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND tests/targets/check-hashes ${command} "${command}|--lanes 4" "${command}|--threads 3"
                   "${command}|--rollback 3")
endif()

add_subdirectory(docs)
add_subdirectory(layers)
add_subdirectory(release)
