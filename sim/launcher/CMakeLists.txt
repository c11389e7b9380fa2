add_executable(hipsim main.cpp)
add_dependencies(hipsim hipsim_opengl hipsim_preload)
target_link_libraries(hipsim PRIVATE hipsim_machine CLI11::CLI11)
target_compile_options(hipsim PRIVATE -O0)
target_compile_definitions(hipsim PRIVATE
  HIPSIM_LIBRARY="${HIPCTS_LIB_DIR}/$<TARGET_FILE_NAME:hipsim_preload>"
  HIPSIM_VERSION="${PROJECT_VERSION}")
install(TARGETS hipsim RUNTIME DESTINATION bin)
