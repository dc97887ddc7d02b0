# The programs that the server's tests need beside skua-server: `make test-server` builds them.

add_executable(own-host EXCLUDE_FROM_ALL own_host.c)
target_link_libraries(own-host PRIVATE skua_server_shared Threads::Threads)
target_include_directories(own-host PRIVATE ${PROJECT_SOURCE_DIR}/games)

add_library(stalled-disk MODULE EXCLUDE_FROM_ALL stalled_disk.c)
target_compile_definitions(stalled-disk PRIVATE _GNU_SOURCE)
target_link_libraries(stalled-disk PRIVATE ${CMAKE_DL_LIBS})

foreach(target own-host stalled-disk)
  skua_configure(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
