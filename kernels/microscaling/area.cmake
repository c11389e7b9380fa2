# Inlined into each of up to 32 lanes, the header's conversions take several times as long to compile.
if(HIPCTS_PLATFORM STREQUAL "amd")
  set_source_files_properties(microscaling/extensions.hip PROPERTIES
                              COMPILE_OPTIONS "-Xarch_device;-Oz")
endif()
