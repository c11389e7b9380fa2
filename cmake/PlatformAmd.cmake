# HIP on AMD GPUs, from AMD's packages (ROCM_PATH, /opt/rocm) or a distribution's.
set(ROCM_PATH "$ENV{ROCM_PATH}" CACHE PATH "Where ROCm is (empty: /opt/rocm, then the system's)")

if(ROCM_PATH)
  # Spack keeps HIP apart from the rest.
  set(places PATHS "${ROCM_PATH}" ENV HIP_PATH NO_DEFAULT_PATH)
else()
  set(places HINTS /opt/rocm)
endif()
find_program(HIPCTS_HIPCC hipcc ${places} PATH_SUFFIXES bin)
if(HIPCTS_HIPCC AND NOT ROCM_PATH)
  # A module may put only hipcc on a search path.
  get_filename_component(prefix "${HIPCTS_HIPCC}/../.." ABSOLUTE)
  list(APPEND places "${prefix}" ENV HIP_PATH)
endif()
find_path(HIPCTS_HIP_INCLUDE_DIR hip/hip_runtime_api.h ${places} PATH_SUFFIXES include)
find_library(HIPCTS_HIP_LIBRARY amdhip64 ${places} PATH_SUFFIXES lib lib64)
if(NOT HIPCTS_HIPCC OR NOT HIPCTS_HIP_INCLUDE_DIR OR NOT HIPCTS_HIP_LIBRARY)
  message(FATAL_ERROR
    "HIP is missing or incomplete (ROCM_PATH is '${ROCM_PATH}').\n"
    "  hipcc: ${HIPCTS_HIPCC}\n  hip/hip_runtime_api.h: ${HIPCTS_HIP_INCLUDE_DIR}\n"
    "  libamdhip64: ${HIPCTS_HIP_LIBRARY}\nRun ci/install, or set ROCM_PATH.")
endif()

file(STRINGS "${HIPCTS_HIP_INCLUDE_DIR}/hip/hip_version.h" line REGEX "define HIP_VERSION_MAJOR ")
string(REGEX MATCH "[0-9]+" HIPCTS_HIP_MAJOR "${line}")

target_compile_definitions(hipcts_hip INTERFACE __HIP_PLATFORM_AMD__)
target_include_directories(hipcts_hip SYSTEM INTERFACE "${HIPCTS_HIP_INCLUDE_DIR}")
# RUNPATH, unlike RPATH, lets LD_LIBRARY_PATH swap the runtime under one build.
# A program that looks HIP's functions up by name needs the library all the same.
target_link_libraries(hipcts_hip INTERFACE -Wl,--push-state,--no-as-needed "${HIPCTS_HIP_LIBRARY}"
                      -Wl,--pop-state -Wl,--enable-new-dtags)

include(DetectArchitectures)

if(NOT HIPCTS_RESOLVED_ARCHITECTURES)
  hipcts_detect_architectures(HIPCTS_RESOLVED_ARCHITECTURES)
endif()
if(NOT HIPCTS_RESOLVED_ARCHITECTURES)
  message(WARNING "The driver reports no AMD GPU, so device code is built for gfx90a. "
                  "Set HIPCTS_ARCHITECTURES to build for others.")
  set(HIPCTS_RESOLVED_ARCHITECTURES gfx90a)
endif()

set(HIPCTS_HIP_ENVIRONMENT "${CMAKE_COMMAND}" -E env HIP_PLATFORM=amd)
if(ROCM_PATH)
  list(APPEND HIPCTS_HIP_ENVIRONMENT "ROCM_PATH=${ROCM_PATH}")
endif()
# Later compilers default to version 6, which 6.0 and 6.1 cannot load. Generic targets need it.
set(HIPCTS_CODE_OBJECT_FLAGS "")
if(HIPCTS_HIP_MAJOR EQUAL 6 AND NOT HIPCTS_RESOLVED_ARCHITECTURES MATCHES "-generic")
  set(HIPCTS_CODE_OBJECT_FLAGS -mcode-object-version=5)
endif()
# hipcc 5.2.3 crashes on some C++20.
set(HIPCTS_DEVICE_COMPILER ${HIPCTS_HIP_ENVIRONMENT} "${HIPCTS_HIPCC}" -std=c++17 -fPIC
    ${HIPCTS_CODE_OBJECT_FLAGS} ${HIPCTS_WARNINGS} -Wno-unused-command-line-argument)
list(TRANSFORM HIPCTS_RESOLVED_ARCHITECTURES PREPEND --offload-arch=
     OUTPUT_VARIABLE HIPCTS_ARCHITECTURE_FLAGS)
# hipcc goes by the last -O that it sees, so its default is repeated.
set(HIPCTS_PLAIN_HOST_FLAGS -Xarch_host -O0 -Xarch_device -O3)
set(HIPCTS_BUNDLE_FLAGS --genco)
include(TrialCompile)

set(others gfx900 gfx906 gfx908 gfx902 gfx904)
list(REMOVE_ITEM others ${HIPCTS_RESOLVED_ARCHITECTURES})
list(GET others 0 HIPCTS_FOREIGN_ARCHITECTURE)
set(HIPCTS_FOREIGN_ARCHITECTURE_FLAGS --offload-arch=${HIPCTS_FOREIGN_ARCHITECTURE})

function(hipcts_code_object_flags architecture result)
  set(${result} --genco --no-gpu-bundle-output --offload-arch=${architecture} PARENT_SCOPE)
endfunction()
