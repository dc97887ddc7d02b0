# The static and shared libraries. Files named *.wide.c hold vector kernels, and are compiled once for each width.

# Fused multiply-add and fast math would give other bits on other machines: see src/math/float_mode.h. In the other
# order, Clang 14 warns when they override fast math.
set(skua_exact_flags -ffp-contract=off -fno-fast-math)
# Each vectoriser is named, since -fno-tree-vectorize gives way to a flag that turns one on.
set(skua_exact_gcc_flags -fno-tree-loop-vectorize -fno-tree-slp-vectorize -fno-single-precision-constant)

# For a game's own tick. At link time, GCC would inline that into code with other flags, and fuse it there.
add_library(skua_deterministic INTERFACE)
add_library(skua::deterministic ALIAS skua_deterministic)
set_target_properties(skua_deterministic PROPERTIES EXPORT_NAME deterministic)
foreach(language C CXX)
  target_compile_options(skua_deterministic INTERFACE
                         "$<$<COMPILE_LANG_AND_ID:${language},GNU,Clang,AppleClang>:${skua_exact_flags}>"
                         "$<$<COMPILE_LANG_AND_ID:${language},GNU>:${skua_exact_gcc_flags};-fno-lto>")
endforeach()

# Gives a target the project's language level, warnings and floating-point rules.
function(skua_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS ON
                                             C_VISIBILITY_PRESET hidden)
  target_compile_options(${target} PRIVATE ${skua_exact_flags})
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # -Ofast also allows stores that the source does not have, which threads would race over.
    target_compile_options(${target} PRIVATE ${skua_exact_gcc_flags} -fno-allow-store-data-races)
  endif()
  # The state's records are read both by type and as plain fields.
  target_compile_options(${target} PRIVATE -fno-math-errno -fno-strict-aliasing
                                           -Wall -Wextra -Wstrict-prototypes -Wmissing-prototypes -Wvla
                                           -Wno-missing-field-initializers $<$<BOOL:${SKUA_WERROR}>:-Werror>)
  if(MINGW)
    # MinGW's own printf follows C99, but GCC would check formats against Microsoft's, which has no %zu.
    target_compile_definitions(${target} PRIVATE __USE_MINGW_ANSI_STDIO=1)
    target_compile_options(${target} PRIVATE -Wno-format)
  endif()
endfunction()

file(GLOB_RECURSE skua_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.c)
set(skua_wide_sources ${skua_sources})
list(FILTER skua_wide_sources INCLUDE REGEX "\\.wide\\.c$")

function(skua_configure_engine target)
  skua_configure(${target})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
endfunction()

# WebAssembly has only a plain archive, which apps/module optimises as a whole.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
  add_library(skua STATIC ${skua_sources})
  add_library(skua::skua ALIAS skua)
  skua_configure_engine(skua)
  target_include_directories(skua INTERFACE ${PROJECT_SOURCE_DIR}/include)
  return()
endif()

find_package(Threads REQUIRED)

# Compiles the engine with any further arguments as definitions, and lists the object files in the variable `name`.
# The targets that make them are listed in `name`_targets.
function(skua_add_objects name)
  set(targets ${name})
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${skua_sources})
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND targets ${name}_avx2)
    list(APPEND ARGN SKUA_HAS_AVX2)
    add_library(${name}_avx2 OBJECT EXCLUDE_FROM_ALL ${skua_wide_sources})
    target_compile_definitions(${name}_avx2 PRIVATE LANES=8)
    target_compile_options(${name}_avx2 PRIVATE -mavx2)
    set_target_properties(${name}_avx2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # or clang-tidy would check them twice
    if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
      # GCC does not align the stack to 32 bytes on Windows, yet assumes that it is (its bug 54412).
      target_compile_options(${name}_avx2 PRIVATE -Wa,-muse-unaligned-vector-move)
    endif()
  endif()
  foreach(target IN LISTS targets)
    skua_configure_engine(${target})
    target_compile_definitions(${target} PRIVATE ${ARGN})
    target_link_libraries(${target} PRIVATE Threads::Threads)
    if(SKUA_HIDE_INTERNALS)
      # Only machine code can be merged. Sections let a program's --gc-sections drop what it does not call.
      target_compile_options(${target} PRIVATE -fno-lto -ffunction-sections -fdata-sections)
    endif()
  endforeach()
  set(${name}_targets ${targets} PARENT_SCOPE)
  list(TRANSFORM targets REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
  set(${name} ${targets} PARENT_SCOPE)
endfunction()

function(skua_add_library target public_name)
  add_library(${target} ${ARGN})
  add_library(skua::${public_name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME skua EXPORT_NAME ${public_name} LINKER_LANGUAGE C)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PRIVATE Threads::Threads)
endfunction()

# An archive shows every function that its files share, unless they are first merged into one. That takes ELF's tools,
# and 32-bit x86 has hidden helpers that must stay shared with the program.
set(skua_can_hide OFF)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set(skua_can_hide ON)
endif()
option(SKUA_HIDE_INTERNALS "Leave only skua_* visible in the static library (needs ELF and objcopy)" ${skua_can_hide})

function(skua_merge_objects merged targets objects)
  if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
    set(target_option ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET})
  endif()
  add_custom_command(OUTPUT ${merged} DEPENDS ${targets} ${objects}
                     COMMAND ${CMAKE_C_COMPILER} ${target_option} -r -nostdlib -o ${merged} ${objects}
                     COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${merged}
                     COMMENT "Hiding the library's internal symbols" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

skua_add_objects(skua_objects)
if(SKUA_HIDE_INTERNALS)
  set(merged ${PROJECT_BINARY_DIR}/skua$<CONFIG>.o)
  skua_merge_objects(${merged} "${skua_objects_targets}" "${skua_objects}")
  skua_add_library(skua skua STATIC ${merged})
else()
  skua_add_library(skua skua STATIC ${skua_objects})
endif()

if(WIN32)
  # Objects that are marked for export would make every program that links them statically export them too.
  skua_add_objects(skua_dll_objects SKUA_BUILDING_DLL)
  skua_add_library(skua_shared shared SHARED ${skua_dll_objects})
  target_compile_definitions(skua_shared INTERFACE SKUA_DLL)
else()
  skua_add_library(skua_shared shared SHARED ${skua_objects})
endif()
# Compiled programs are compatible within one minor version: see base.h.
set_target_properties(skua_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(NOT SKUA_INSTALL)
  set_target_properties(skua_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
