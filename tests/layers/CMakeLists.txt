# The rules of docs/architecture.md, under "Layers".

add_test(NAME layers/includes WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND tests/layers/check-includes)

# A sanitizer adds data and calls of its own to every object.
if(NOT SKUA_SANITIZE AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_test(NAME layers/objects WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND_EXPAND_LISTS
           COMMAND tests/layers/check-objects ${CMAKE_NM} ${skua_objects})
endif()
