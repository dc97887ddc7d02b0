# Writes the further arguments' files to `output`, each as a C initialiser of its name, bytes and size. A change to one
# configures the build again.
function(skua_embed_files output)
  set(rows "")
  foreach(path IN LISTS ARGN)
    get_filename_component(name "${path}" NAME)
    file(SIZE "${path}" size)
    file(READ "${path}" digits HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes "${digits}")
    string(APPEND rows "{\"${name}\", (const unsigned char[]){${bytes}}, ${size}},\n")
  endforeach()
  file(CONFIGURE OUTPUT "${output}" CONTENT "${rows}" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()
