if(HIPCTS_PLATFORM STREQUAL "amd" AND HIPCTS_HIP_MAJOR GREATER_EQUAL 7)
  set_source_files_properties(matrix/wave64.hip PROPERTIES COMPILE_OPTIONS -mwavefrontsize64)
endif()
