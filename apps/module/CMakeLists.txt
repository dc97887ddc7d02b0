# The WebAssembly modules under the JavaScript bindings: the library without its extras and with them, and with the
# games for the playground.

function(skua_add_module name)
  add_executable(${name} EXCLUDE_FROM_ALL module.c)
  skua_configure(${name})
  target_compile_options(${name} PRIVATE -flto)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # Whatever is marked SKUA_API is exported. JavaScript adds its callbacks to the table. Memory ends at 2 GiB, since
  # JavaScript sees an address as a signed number.
  target_link_libraries(${name} PRIVATE -Wl,--whole-archive ${ARGN} -Wl,--no-whole-archive)
  target_link_options(${name} PRIVATE -mexec-model=reactor
                      LINKER:--export-dynamic,--export-table,--growable-table,--max-memory=2147483648,--strip-debug)
  # With any other level, Clang runs wasm-opt if it happens to find it. The generator always does.
  target_link_options(${name} PRIVATE -O0)
  # Loop strength reduction and partial redundancy elimination trade arithmetic for more variables, which costs bytes
  # and gains no speed in V8.
  target_link_options(${name} PRIVATE LINKER:-mllvm,-disable-lsr,-mllvm,-enable-pre=false)
endfunction()

# Constant tables cannot depend on sk_has_extras, so this module has its own build of the saved worlds' schema.
skua_add_module(skua_module "$<FILTER:$<TARGET_OBJECTS:skua>,EXCLUDE,/io/saved/schema[.]c>")
target_sources(skua_module PRIVATE ${PROJECT_SOURCE_DIR}/src/io/saved/schema.c)
target_compile_options(skua_module PRIVATE -Oz -mbulk-memory -msign-ext -mnontrapping-fptoint)
skua_add_module(full_module skua)
add_dependencies(skua_module skua full_module skua_cli) # the npm package holds all three
target_compile_definitions(skua_module PRIVATE WITHOUT_EXTRAS)
skua_add_module(games_module skua_games skua)

# Every runtime with vectors has these features. Clang 14 cannot compile a use of errno with bulk memory, so they are
# not in the toolchain file.
target_compile_options(skua PRIVATE -flto -mbulk-memory -msign-ext -mnontrapping-fptoint)
set_target_properties(skua PROPERTIES POSITION_INDEPENDENT_CODE OFF)

# Lists the sources whose path under src/ starts with the regular expression.
function(skua_find_sources result pattern)
  file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*.c)
  list(FILTER sources INCLUDE REGEX "^(${pattern})")
  if(NOT sources)
    message(FATAL_ERROR "No file under src/ starts with ${pattern}")
  endif()
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/)
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Gives options to the sources that match any of the further arguments. A later call replaces them.
function(skua_compile_with options)
  foreach(pattern IN LISTS ARGN)
    skua_find_sources(sources "${pattern}")
    set_source_files_properties(${sources} TARGET_DIRECTORY skua PROPERTIES COMPILE_OPTIONS "${options}")
  endforeach()
endfunction()

# The download has a limit, so code is compiled for size unless a profile of the step shows it.
skua_compile_with("-Oz;-DSKUA_COMPACT_KERNELS" ".")
# Gzip does better on repeated calls than on inlined copies, even short ones.
skua_compile_with("-Oz;-fno-inline-functions" io/ net/ presets/)
# The kernels, and what else visits every body or pair in each step. In V8, -Os is as fast as -O2.
skua_compile_with("-Os;-DSKUA_COMPACT_KERNELS" ".*wide" math/ "base/(sort|workers)" world/hash step/islands/islands
                  "step/broad_phase/(pair_array|sweep_and_prune)" step/solver/plan)
# These kernels take little of a step, and at -Oz they share their helpers.
skua_compile_with("-Oz;-DSKUA_COMPACT_KERNELS" "step/solver/joints/(joints|coupling|motor|prismatic|wheel)"
                  "step/solver/direct/(contact|joint)_rows")
# Up to half of a step, so all its helpers are inlined.
skua_compile_with("-Os" step/solver/contacts)
# Only the full module has these. Inlining their helpers takes 6 to 9% off a step; -O2 would add 9 KB for 2 to 6% more.
skua_compile_with("-Os" step/fluids/ step/solver/wet_bodies)
# Half of a step of soft bodies, which only the full module has.
skua_compile_with("-O2" "step/soft/(constraints|passes|springs|stiffness)")

# Functions are laid out in the order of their files. Gzip looks back only 32 KB and fits its codes to each stretch, so
# similar code goes together: each pattern's files are moved to the end in turn.
set(ordered_sources ${skua_sources})
foreach(pattern "(io|net)/" "(base|game|presets|world)/" "(ballistics|forces|geometry|query)/" step/ "math/|.*wide")
  skua_find_sources(sources "${pattern}")
  list(REMOVE_ITEM ordered_sources ${sources})
  list(APPEND ordered_sources ${sources})
endforeach()
set_target_properties(skua PROPERTIES SOURCES "${ordered_sources}")
