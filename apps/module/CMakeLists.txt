# The WebAssembly modules under the JavaScript bindings: the library alone, and with the games for the playground.

function(skua_add_module name)
  add_executable(${name} EXCLUDE_FROM_ALL module.c)
  skua_configure(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # Whatever is marked SKUA_API is exported. JavaScript adds its callbacks to the table. Memory ends at 2 GiB, since
  # JavaScript sees an address as a signed number.
  target_link_libraries(${name} PRIVATE -Wl,--whole-archive ${ARGN} -Wl,--no-whole-archive)
  target_link_options(${name} PRIVATE -mexec-model=reactor
                      LINKER:--export-dynamic,--export-table,--growable-table,--max-memory=2147483648,--strip-debug)
  # With any other level, Clang runs wasm-opt if it happens to find it. The generator always does.
  target_link_options(${name} PRIVATE -O0)
endfunction()

skua_add_module(skua_module skua)
add_dependencies(skua_module skua_cli) # the npm package holds both
skua_add_module(games_module skua_games skua)

# In V8, -Os steps as fast as -O2 and is 15 KB smaller gzipped, and link-time optimisation saves 4 KB more. -Oz is
# smaller still but a tenth slower, so it is for what a game does not run in every frame.
# Every runtime with vectors has these features. Clang 14 cannot compile a use of errno with bulk memory, so they are
# not in the toolchain file.
target_compile_options(skua PRIVATE -Os -flto -mbulk-memory -msign-ext -mnontrapping-fptoint)
set_target_properties(skua PROPERTIES POSITION_INDEPENDENT_CODE OFF)
set(cold_sources ${skua_sources})
list(FILTER cold_sources INCLUDE REGEX "/src/(io|net|presets|world)/")
list(FILTER cold_sources EXCLUDE REGEX "/src/world/(body_forces|body_motion|hash|history|index|journal|ring|solid)\\.c$")
set_source_files_properties(${cold_sources} TARGET_DIRECTORY skua PROPERTIES COMPILE_OPTIONS -Oz)
