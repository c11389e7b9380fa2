# HIP on NVIDIA GPUs: AMD's headers over CUDA 12. `ci/matrix nvidia` fetches both.
set(HIPCTS_HIP_INCLUDE_DIR "" CACHE PATH "The folder that holds hip/nvidia_detail")
if(NOT EXISTS "${HIPCTS_HIP_INCLUDE_DIR}/hip/nvidia_detail")
  message(FATAL_ERROR "HIPCTS_HIP_INCLUDE_DIR ('${HIPCTS_HIP_INCLUDE_DIR}') does not hold "
                      "hip/nvidia_detail. Point it at HIP 5.7's headers, or run ci/matrix nvidia.")
endif()
find_package(CUDAToolkit 12 REQUIRED)

target_compile_definitions(hipcts_hip INTERFACE __HIP_PLATFORM_NVIDIA__)
target_include_directories(hipcts_hip SYSTEM INTERFACE "${HIPCTS_HIP_INCLUDE_DIR}")
# The shared runtime, so that isolated kernels register with the one that launches them.
target_link_libraries(hipcts_hip INTERFACE CUDA::cudart CUDA::cuda_driver)

if(NOT HIPCTS_RESOLVED_ARCHITECTURES)
  set(HIPCTS_RESOLVED_ARCHITECTURES sm_90)
endif()

set(HIPCTS_DEVICE_COMPILER "${CUDAToolkit_NVCC_EXECUTABLE}" -ccbin "${CMAKE_CXX_COMPILER}" -x cu
    -std=c++17 -O2 --expt-relaxed-constexpr --extended-lambda -cudart shared -Xcompiler -fPIC
    -Wno-deprecated-gpu-targets -Wno-deprecated-declarations
    -diag-suppress 177  # an unused member, even if it is marked as such
    -D__HIP_PLATFORM_NVIDIA__ -isystem "${HIPCTS_HIP_INCLUDE_DIR}")
list(TRANSFORM HIPCTS_RESOLVED_ARCHITECTURES REPLACE "sm_(.*)" "-gencode=arch=compute_\\1,code=sm_\\1"
     OUTPUT_VARIABLE HIPCTS_ARCHITECTURE_FLAGS)
set(HIPCTS_PLAIN_HOST_FLAGS "")  # as nvcc does anyway
set(HIPCTS_BUNDLE_FLAGS -fatbin)
set(HIPCTS_FOREIGN_ARCHITECTURE sm_70)
set(HIPCTS_FOREIGN_ARCHITECTURE_FLAGS -gencode=arch=compute_70,code=sm_70)

function(hipcts_code_object_flags architecture result)
  set(${result} -cubin -arch=${architecture} PARENT_SCOPE)
endfunction()
