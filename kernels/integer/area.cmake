# At higher levels another pass narrows these divisions before the GPU's back end sees them.
if(HIPCTS_PLATFORM STREQUAL "amd")
  set_source_files_properties(integer/narrow_division.hip PROPERTIES COMPILE_OPTIONS -O1)
endif()
