# Whole programs, for what happens before main and after it. The tests tell them where the runtime is.
set(program_dir "${PROJECT_BINARY_DIR}/${HIPCTS_LIB_DIR}/process")
file(GLOB sources CONFIGURE_DEPENDS process/programs/*.hip)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  hipcts_compile_device_code("${program_dir}/${name}" "${source}" MODULE -lpthread
                             ${HIPCTS_ARCHITECTURE_FLAGS})
  list(APPEND runtime_files "${program_dir}/${name}")
endforeach()

add_executable(hipcts_load_library process/programs/load_library.cpp)
target_link_libraries(hipcts_load_library PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(hipcts_load_library PROPERTIES OUTPUT_NAME load_library
                      RUNTIME_OUTPUT_DIRECTORY "${program_dir}")
list(APPEND runtime_files hipcts_load_library)

install(DIRECTORY "${program_dir}" DESTINATION "${HIPCTS_LIB_DIR}" USE_SOURCE_PERMISSIONS)
