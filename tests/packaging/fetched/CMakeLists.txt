# A user's project that fetches Skua from REPOSITORY, and checks that it is left as it was.
cmake_minimum_required(VERSION 3.21)
project(hello VERSION 1 LANGUAGES C)

include(FetchContent) # the sample does so too, but its variables are not Skua's
find_package(Threads) # part of the C library, and all that Skua may look for

function(list_settings out)
  get_cmake_property(names VARIABLES)
  list(FILTER names EXCLUDE REGEX "^(SKUA_|skua_|FETCHCONTENT_|__cmake_|GIT_EXECUTABLE$|ARG|out$|before$)")
  list(REMOVE_DUPLICATES names)
  foreach(name IN LISTS names)
    list(APPEND settings "${name}=${${name}}")
  endforeach()
  foreach(name COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    get_directory_property(value ${name})
    list(APPEND settings "${name}=${value}")
  endforeach()
  set(${out} ${settings} PARENT_SCOPE)
endfunction()

list_settings(before)
include(sample.cmake) # from docs/building.md
list_settings(after)

list(REMOVE_ITEM after ${before})
get_directory_property(folders DIRECTORY ${skua_SOURCE_DIR} SUBDIRECTORIES)
if(after OR folders)
  message(FATAL_ERROR "Skua added more than its library: ${after} ${folders}")
endif()

include(rules.cmake) # from docs/building.md
add_executable(hello hello.c)
target_link_libraries(hello PRIVATE skua::skua)
