# skua::maps, which loads Tiled and LDtk files through the engine's public API. Without SKUA_MAPS there is only
# skua_map_format, by which the command can tell a map and say that it was built without them.

# The library has its own copy of the engine's JSON reader and of what that needs, since the engine hides them. The
# copy's functions get other names, so that it also links beside a build of the engine that does not.
set(engine ${PROJECT_SOURCE_DIR}/src)
file(GLOB json_files CONFIGURE_DEPENDS ${engine}/io/json/*.[ch])
set(borrowed ${json_files} ${engine}/base/error.h ${engine}/base/memory.c ${engine}/base/memory.h
             ${engine}/math/float_mode.c ${engine}/math/float_mode.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${borrowed})
foreach(file IN LISTS borrowed)
  file(READ ${file} text)
  string(REGEX MATCHALL "sk_[a-z0-9_]+" names "${text}")
  list(APPEND renames ${names})
endforeach()
list(REMOVE_DUPLICATES renames)
list(TRANSFORM renames REPLACE "^sk_(.*)" "sk_\\1=sk_maps_\\1")

add_library(skua_maps_internals INTERFACE)
target_include_directories(skua_maps_internals INTERFACE include src ${engine} ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(skua_maps_internals INTERFACE ${renames})

function(skua_add_map_objects name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  skua_configure(${name})
  target_link_libraries(${name} PRIVATE skua_maps_internals)
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
    target_compile_options(${name} PRIVATE -Os)
  else()
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
endfunction()

set(format_sources ${CMAKE_CURRENT_SOURCE_DIR}/src/document/error.c ${CMAKE_CURRENT_SOURCE_DIR}/src/document/format.c)
skua_add_map_objects(skua_map_format ${format_sources} ${borrowed})
target_include_directories(skua_map_format INTERFACE include)
if(NOT SKUA_MAPS)
  return()
endif()

if(SKUA_MAP_SOURCES)
  include(${PROJECT_SOURCE_DIR}/cmake/map-sources.cmake)
  set(dependencies $<BUILD_INTERFACE:skua_map_dependencies>)
  set(dependency_objects $<TARGET_OBJECTS:skua_map_dependencies>)
else()
  include(${PROJECT_SOURCE_DIR}/cmake/skua-maps-dependencies.cmake)
  if(skua_missing_dependencies)
    message(FATAL_ERROR "skua::maps needs the development files of ${skua_missing_dependencies}. On Debian, run "
                        "`scripts/install-packages maps`. To build without maps, set SKUA_MAPS to OFF.")
  endif()
  set(dependencies EXPAT::EXPAT ZLIB::ZLIB skua::zstd)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
set(skua_map_sources ${sources} ${borrowed} PARENT_SCOPE) # for the fuzzer
list(REMOVE_ITEM sources ${format_sources})
skua_add_map_objects(skua_map_objects ${sources})
target_link_libraries(skua_map_objects PRIVATE ${dependencies})

function(skua_add_map_library target public_name type engine)
  add_library(${target} ${type} $<TARGET_OBJECTS:skua_map_format> $<TARGET_OBJECTS:skua_map_objects>
                                ${dependency_objects})
  add_library(skua::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME skua_maps EXPORT_NAME ${public_name} LINKER_LANGUAGE C
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PUBLIC ${engine} PRIVATE ${dependencies} $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
endfunction()

skua_add_map_library(skua_maps maps STATIC skua)
if(TARGET skua_shared AND NOT WIN32)
  skua_add_map_library(skua_maps_shared maps_shared SHARED skua_shared)
  set_target_properties(skua_maps_shared PROPERTIES VERSION ${PROJECT_VERSION} INSTALL_RPATH $ORIGIN
                                                    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(NOT SKUA_INSTALL)
    set_target_properties(skua_maps_shared PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endif()
