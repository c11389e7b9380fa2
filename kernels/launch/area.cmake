# Here the host's code is under test too, so it is optimised as a user's would be.
if(HIPCTS_PLATFORM STREQUAL "amd")
  set_source_files_properties(launch/calls.hip PROPERTIES COMPILE_OPTIONS -O3)

  # The same kernels as bare code objects, from which tests read what each one takes.
  foreach(architecture IN LISTS HIPCTS_RESOLVED_ARCHITECTURES)
    hipcts_code_object_flags(${architecture} flags)
    string(REGEX REPLACE ":.*" "" processor "${architecture}")
    set(output "${module_dir}/launch/register_use.${processor}.co")
    hipcts_compile_device_code("${output}" launch/register_use.hip MODULE ${flags})
    list(APPEND runtime_files "${output}")
  endforeach()
endif()
