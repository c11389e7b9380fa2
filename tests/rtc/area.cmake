# hipRTC is a library of its own in some packages, and part of libamdhip64 in the others.
if(HIPCTS_PLATFORM STREQUAL "amd")
  get_filename_component(folder "${HIPCTS_HIP_LIBRARY}" DIRECTORY)
  find_library(HIPCTS_HIPRTC_LIBRARY hiprtc PATHS "${folder}" NO_DEFAULT_PATH)
  if(HIPCTS_HIPRTC_LIBRARY)
    # Its functions are looked up by name, so the linker sees no use of it.
    target_link_libraries(hipcts PRIVATE -Wl,--push-state,--no-as-needed "${HIPCTS_HIPRTC_LIBRARY}"
                          -Wl,--pop-state)
  endif()
endif()
