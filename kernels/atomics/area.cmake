if(HIPCTS_PLATFORM STREQUAL "amd")
  set_source_files_properties(atomics/unsafe_build.hip PROPERTIES
                              COMPILE_OPTIONS -munsafe-fp-atomics)
endif()
