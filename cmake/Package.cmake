# What an installed tree has besides its samples, and the packages that are made of it.
configure_file(tools/rungs-qa bin/rungs-qa COPYONLY)
install(PROGRAMS tools/rungs-qa DESTINATION bin)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION .)
install(FILES Samples/SamplesInfo.dtd DESTINATION Samples)
install(DIRECTORY doc examples DESTINATION .)

include(CMakePackageConfigHelpers)
configure_file(cmake/RungsConfig.cmake.in RungsConfig.cmake @ONLY)
write_basic_package_version_file(RungsConfigVersion.cmake
  VERSION ${RUNGS_VERSION} COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_BINARY_DIR}/RungsConfig.cmake ${CMAKE_BINARY_DIR}/RungsConfigVersion.cmake
  DESTINATION lib/cmake/Rungs)
install(EXPORT Rungs NAMESPACE Rungs:: FILE RungsTargets.cmake DESTINATION lib/cmake/Rungs)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME rungs)
set(CPACK_PACKAGE_VERSION ${RUNGS_VERSION})
set(CPACK_PACKAGE_FILE_NAME rungs-${RUNGS_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Rungs project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "CUDA samples that check their answers")
set(CPACK_PACKAGE_DESCRIPTION "N-body gravity, Monte Carlo Pi and stereo matching, for testing GPUs.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS cmake)  # For rungs-qa.
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackagePrefix.cmake)
include(CPack)
