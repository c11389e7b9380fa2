# One library is both libGL and Xlib. It lies in a folder of its own, which only --opengl adds to the
# search path.
set(folder "${HIPCTS_LIB_DIR}/opengl")
add_library(hipsim_opengl MODULE buffers.cpp display.cpp gaps.cpp)
set_target_properties(hipsim_opengl PROPERTIES
  OUTPUT_NAME GL SUFFIX .so.1 LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
target_include_directories(hipsim_opengl SYSTEM PRIVATE
  $<TARGET_PROPERTY:hipsim_driver,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(hipsim_opengl PRIVATE hipsim_machine ${CMAKE_DL_LIBS})
target_link_options(hipsim_opengl PRIVATE
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/../preload/exports.map")
add_custom_command(TARGET hipsim_opengl POST_BUILD
  COMMAND "${CMAKE_COMMAND}" -E create_symlink libGL.so.1
          "${PROJECT_BINARY_DIR}/${folder}/libX11.so.6")
install(TARGETS hipsim_opengl LIBRARY DESTINATION "${folder}")
install(FILES "${PROJECT_BINARY_DIR}/${folder}/libX11.so.6" DESTINATION "${folder}")
