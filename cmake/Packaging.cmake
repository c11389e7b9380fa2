# Tells `hipcts-run coverage` which headers the suite was built with.
if(HIPCTS_BUILD_SUITE AND HIPCTS_PLATFORM STREQUAL "amd")
  execute_process(COMMAND ${HIPCTS_DEVICE_COMPILER} ${HIPCTS_ARCHITECTURE_FLAGS} -print-resource-dir
                  OUTPUT_VARIABLE clang_folder OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(folders_file "${PROJECT_BINARY_DIR}/${HIPCTS_DATA_DIR}/header-folders.txt")
  file(WRITE "${folders_file}" "${HIPCTS_HIP_INCLUDE_DIR}\n${clang_folder}/include\n")
  install(FILES "${folders_file}" DESTINATION "${HIPCTS_DATA_DIR}")
endif()

install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/hipcts)
install(DIRECTORY docs DESTINATION share/doc/hipcts)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The hipcts authors")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/([.]git|build[^/]*|results)/")
include(CPack)
