# Here the host's code is under test too, so it is optimised as a user's would be.
if(HIPCTS_PLATFORM STREQUAL "amd")
  set_source_files_properties(launch/calls.hip PROPERTIES COMPILE_OPTIONS -O3)
endif()
