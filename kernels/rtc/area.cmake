# Bitcode links only with hipRTC's if it has the default version of code objects.
function(hipcts_compile_bitcode output source)
  list(FILTER HIPCTS_DEVICE_COMPILER EXCLUDE REGEX "^-mcode-object-version")
  hipcts_compile_device_code("${output}" ${source} MODULE -c -fgpu-rdc -nogpuinc
                             --cuda-device-only --gpu-bundle-output ${HIPCTS_ARCHITECTURE_FLAGS})
endfunction()

if(HIPCTS_PLATFORM STREQUAL "amd")
  hipcts_compile_bitcode("${module_dir}/rtc/scale.bundle" rtc/bitcode/scale.hip)
  list(APPEND runtime_files "${module_dir}/rtc/scale.bundle")
endif()
