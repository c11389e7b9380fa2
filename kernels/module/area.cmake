# The sample module in its other forms: bare for each architecture, and for a GPU that is not here.
set(samples module/modules/samples.hip)
set(stem "${module_dir}/module/samples")
foreach(architecture IN LISTS HIPCTS_RESOLVED_ARCHITECTURES)
  hipcts_code_object_flags(${architecture} flags)
  string(REGEX REPLACE ":.*" "" processor "${architecture}")
  hipcts_compile_device_code("${stem}.${processor}.co" ${samples} MODULE ${flags})
  list(APPEND runtime_files "${stem}.${processor}.co")
endforeach()

hipcts_code_object_flags(${HIPCTS_FOREIGN_ARCHITECTURE} flags)
hipcts_compile_device_code("${stem}.foreign.co" ${samples} MODULE ${flags})
hipcts_compile_device_code("${stem}.foreign.bundle" ${samples} MODULE ${HIPCTS_BUNDLE_FLAGS}
                           ${HIPCTS_FOREIGN_ARCHITECTURE_FLAGS})
list(APPEND runtime_files "${stem}.foreign.co" "${stem}.foreign.bundle")

if(HIPCTS_PLATFORM STREQUAL "amd")
  include("${CMAKE_CURRENT_LIST_DIR}/front_ends.cmake")
endif()
