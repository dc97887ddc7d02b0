# A user's project that finds an installed Skua.
cmake_minimum_required(VERSION 3.21)
project(hello C)

include(sample.cmake) # from docs/building.md

add_executable(hello_shared hello.c)
target_link_libraries(hello_shared PRIVATE skua::shared)

# The same tick in C and in C++, under flags that would fuse its arithmetic.
if(NOT CMAKE_CROSSCOMPILING)
  enable_language(CXX)
  add_compile_options(-Ofast -march=native)
  include(rules.cmake) # from docs/building.md
  configure_file(tick.c tick.cpp COPYONLY)
  target_sources(rules PRIVATE ${PROJECT_BINARY_DIR}/tick.cpp)
  target_include_directories(rules PRIVATE .)
endif()
