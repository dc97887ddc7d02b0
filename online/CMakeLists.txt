# skua::server, which hosts rooms of any game through the engine's public API.

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "skua::server runs only on Linux. Set SKUA_SERVER to OFF.")
endif()
include(${PROJECT_SOURCE_DIR}/cmake/skua-server-dependencies.cmake)
if(skua_missing_dependencies)
  message(FATAL_ERROR "skua::server needs the development files of ${skua_missing_dependencies}. On Debian, run "
                      "`scripts/install-packages server`.")
endif()
set(dependencies skua::microhttpd skua::wslay skua::hiredis OpenSSL::SSL Threads::Threads m)

file(GLOB sources CONFIGURE_DEPENDS src/server/*.c)
add_library(skua_server_objects OBJECT EXCLUDE_FROM_ALL ${sources})
skua_configure(skua_server_objects)
set_target_properties(skua_server_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(skua_server_objects PRIVATE _GNU_SOURCE)
target_compile_options(skua_server_objects PRIVATE -fno-lto) # only machine code can be merged
target_include_directories(skua_server_objects PRIVATE include src ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(skua_server_objects PRIVATE ${dependencies})

set(object_targets skua_server_objects)
list(TRANSFORM object_targets REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
set(archived ${objects})
if(skua_can_hide)
  set(archived ${CMAKE_CURRENT_BINARY_DIR}/skua_server$<CONFIG>.o)
  skua_merge_objects(${archived} "${object_targets}" "${objects}")
endif()

function(skua_add_server_library target public_name engine)
  add_library(${target} ${ARGN})
  add_library(skua::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME skua_server EXPORT_NAME ${public_name} LINKER_LANGUAGE C
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PUBLIC ${engine} PRIVATE ${dependencies})
endfunction()

skua_add_server_library(skua_server server skua STATIC ${archived})
skua_add_server_library(skua_server_shared server_shared skua_shared SHARED ${objects})
set_target_properties(skua_server_shared PROPERTIES VERSION ${PROJECT_VERSION} INSTALL_RPATH $ORIGIN
                                                    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(NOT SKUA_INSTALL)
  set_target_properties(skua_server_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
