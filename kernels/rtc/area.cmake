if(HIPCTS_PLATFORM STREQUAL "amd")
  set(output "${module_dir}/rtc/scale.bundle")
  hipcts_compile_device_code("${output}" rtc/bitcode/scale.hip MODULE -c -fgpu-rdc -nogpuinc
                             --cuda-device-only --gpu-bundle-output ${HIPCTS_ARCHITECTURE_FLAGS})
  list(APPEND runtime_files "${output}")
endif()
