# skua-fuzz, which holds every fuzz target: see docs/testing.md.

file(GLOB fuzz_sources CONFIGURE_DEPENDS *.c)

if(NOT SKUA_FUZZ)
  # Never built. It gives clang-tidy the files' compile commands.
  add_library(skua_fuzz_sources OBJECT EXCLUDE_FROM_ALL ${fuzz_sources})
  skua_configure(skua_fuzz_sources)
  target_link_libraries(skua_fuzz_sources PRIVATE skua_test_support skua_map_format)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(fuzz_libraries REQUIRED IMPORTED_TARGET cmocka jansson expat zlib libzstd)

# The library as it ships, but with four lanes only.
add_library(skua_fuzzed OBJECT ${skua_sources})
skua_configure_engine(skua_fuzzed)
# Edges alone. -fsanitize=fuzzer-no-link would also trace the stack's depth and comparisons, most of which are UBSan's
# own, of addresses: that is slow, and makes a seeded run vary.
set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table)
target_compile_options(skua_fuzzed PRIVATE ${coverage})

add_library(skua_fuzzed_maps OBJECT ${skua_map_sources})
skua_configure(skua_fuzzed_maps)
target_compile_options(skua_fuzzed_maps PRIVATE ${coverage})
target_link_libraries(skua_fuzzed_maps PRIVATE skua_maps_internals PkgConfig::fuzz_libraries)

set(support calls.c character_calls.c check.c digest.c fluid_calls.c plane.c random.c script.c soft_calls.c
            stage.c survey.c)
list(TRANSFORM support PREPEND ../support/)
add_executable(skua-fuzz ${fuzz_sources} ${support})
skua_configure(skua-fuzz)
set_target_properties(skua-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(skua-fuzz PRIVATE .. ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src
                                             ${PROJECT_SOURCE_DIR}/maps/include)
target_compile_definitions(skua-fuzz PRIVATE SKUA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_options(skua-fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(skua-fuzz PRIVATE skua_fuzzed skua_fuzzed_maps PkgConfig::fuzz_libraries Threads::Threads m)
