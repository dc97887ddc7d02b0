# A user's project that finds an installed Skua.
cmake_minimum_required(VERSION 3.21)
project(hello C)

include(sample.cmake) # from docs/building.md

add_executable(hello_shared hello.c)
target_link_libraries(hello_shared PRIVATE skua::shared)
