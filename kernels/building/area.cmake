# These are built when their tests run, so they are only copied, at the path by which they are included.
set(source_dir "${PROJECT_BINARY_DIR}/${HIPCTS_LIB_DIR}/sources")
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" building/programs/*)
foreach(source IN LISTS sources)
  add_custom_command(OUTPUT "${source_dir}/${source}" DEPENDS "${PROJECT_SOURCE_DIR}/${source}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/${source}" "${source_dir}/${source}")
  list(APPEND runtime_files "${source_dir}/${source}")
endforeach()
install(DIRECTORY "${source_dir}" DESTINATION "${HIPCTS_LIB_DIR}")
