# What `cmake --install` and CPack deliver. No installed file names the prefix, so the tree can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS skua skua_shared skua_deterministic EXPORT skua INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/skua TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/skua)
if(SKUA_APPS)
  install(TARGETS skua_cli)
  install(DIRECTORY scenes DESTINATION ${CMAKE_INSTALL_DATADIR}/skua)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/skua)
install(EXPORT skua NAMESPACE skua:: FILE skua-targets.cmake DESTINATION ${package_folder})
# Programs that follow the manual keep working in later releases.
write_basic_package_version_file(skua-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/skua-config.cmake ${PROJECT_BINARY_DIR}/skua-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(name skua skua-deterministic)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  string(TOLOWER skua-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  include(CPack)
endif()
