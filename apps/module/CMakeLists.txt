# The WebAssembly modules under the JavaScript bindings: the library alone, and with the games for the playground.

function(skua_add_module name)
  add_executable(${name} EXCLUDE_FROM_ALL module.c allocator.c strings.c)
  skua_configure(${name})
  target_compile_options(${name} PRIVATE -Oz -fno-builtin)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # Whatever is marked SKUA_API is exported. JavaScript adds its callbacks to the table. Memory ends at 2 GiB, since
  # JavaScript sees an address as a signed number.
  target_link_libraries(${name} PRIVATE -Wl,--whole-archive ${ARGN} -Wl,--no-whole-archive)
  target_link_options(${name} PRIVATE -mexec-model=reactor
                      LINKER:--export-dynamic,--export-table,--growable-table,--max-memory=2147483648,--strip-debug)
  # With any other level, Clang runs wasm-opt for speed on what it has linked. The generator runs it for size.
  target_link_options(${name} PRIVATE -O0)
  # Rewriting loops' counters as pointers adds code, and measures no faster in V8.
  target_link_options(${name} PRIVATE LINKER:-mllvm,-disable-lsr)
  # Across files, inline only what clearly shrinks. Kernels and each file's own helpers are already inlined.
  target_link_options(${name} PRIVATE LINKER:-mllvm,-inline-threshold=-15,-mllvm,-inlinehint-threshold=-15)
  # Moving a value to where it is partly known takes a copy on each path.
  target_link_options(${name} PRIVATE LINKER:-mllvm,-enable-pre=false,-mllvm,-enable-load-pre=false)
endfunction()

skua_add_module(skua_module skua)
skua_add_module(games_module skua_games skua)

# The download is made small by optimising the whole program for size. What runs over every body or pair
# gets -Os, which still inlines, and is as fast as -O3. Files that take little of a step's time do without.
target_compile_options(skua PRIVATE -Oz -flto -mbulk-memory -msign-ext -mnontrapping-fptoint)
target_compile_definitions(skua PRIVATE SKUA_SMALL_CODE)
set_target_properties(skua PROPERTIES POSITION_INDEPENDENT_CODE OFF)
set(hot_patterns *.wide.c geometry/tree*.c base/sort.c base/id_set.c world/hash.c world/body_motion.c)
list(TRANSFORM hot_patterns PREPEND ${PROJECT_SOURCE_DIR}/src/)
file(GLOB_RECURSE hot_sources CONFIGURE_DEPENDS ${hot_patterns})
list(FILTER hot_sources EXCLUDE REGEX "/(coupling|generators|joints|prismatic|wheel|motor|distance|impacts|seams)\\.wide\\.c$")
set_source_files_properties(${hot_sources} TARGET_DIRECTORY skua PROPERTIES COMPILE_OPTIONS "-Os;-DSKUA_HOT_FILE")
