add_library(hipsim_preload MODULE
  directories.cpp file_status.cpp libc.cpp libdrm.cpp libdrm_gaps.cpp mappings.cpp process.cpp
  rocr.cpp sanitizer.cpp sysfs.cpp)
set_target_properties(hipsim_preload PROPERTIES OUTPUT_NAME hipsim)
target_link_libraries(hipsim_preload PRIVATE hipsim_driver ${CMAKE_DL_LIBS})
# A fortified C library defines open() inline.
target_compile_options(hipsim_preload PRIVATE -U_FORTIFY_SOURCE)
target_link_options(hipsim_preload PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
install(TARGETS hipsim_preload LIBRARY DESTINATION ${HIPCTS_LIB_DIR})
