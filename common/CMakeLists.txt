# References are the plainest code that is right: no HIP, and no fused or reordered arithmetic.
file(GLOB sources CONFIGURE_DEPENDS reference/*.cpp)
add_library(hipcts_reference STATIC ${sources})
target_compile_options(hipcts_reference PRIVATE -O2 PUBLIC -ffp-contract=off)
target_link_libraries(hipcts_reference PUBLIC hipcts::mpfr)

add_library(hipcts_common STATIC)
foreach(folder check hip inputs platform)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(hipcts_common PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${folder})
endforeach()
file(GLOB sources CONFIGURE_DEPENDS device/*.hip)
hipcts_target_device_sources(hipcts_common SOURCES ${sources})
if(HIPCTS_PLATFORM STREQUAL "amd")
  target_sources(hipcts_common PRIVATE api/forwarding.cpp)
endif()
add_dependencies(hipcts_common hipcts_api_sources)
target_link_libraries(hipcts_common PUBLIC hipcts_program hipcts_reference hipcts_hip
                      fmt::fmt Threads::Threads ${CMAKE_DL_LIBS})
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipcts_common PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  set_target_properties(hipcts_reference PROPERTIES UNITY_BUILD ON)
endif()
# Deprecated calls are still part of HIP, and CUDA 12 deprecates some that HIP maps to.
target_compile_options(hipcts_common PUBLIC -Og -Wno-deprecated-declarations)
if(HIPCTS_PLATFORM STREQUAL "nvidia")
  target_precompile_headers(hipcts_common PRIVATE platform/whole_nvidia_api.h)
endif()
target_precompile_headers(hipcts_common PRIVATE harness.h)

string(REPLACE ";" " " architectures "${HIPCTS_RESOLVED_ARCHITECTURES}")
configure_file(build_facts.h.in "${PROJECT_BINARY_DIR}/generated/common/build_facts.h")
target_include_directories(hipcts_common PUBLIC "${PROJECT_BINARY_DIR}/generated")

function(hipcts_use_harness target)
  target_link_libraries(${target} PRIVATE hipcts_common)
  target_precompile_headers(${target} REUSE_FROM hipcts_common)
  # The precompiled header was built with -fPIC, which a program would otherwise replace by -fPIE.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE -fPIC)
  # Isolated kernels register their device functions with the program that loads them.
  target_link_options(${target} PRIVATE "LINKER:--export-dynamic-symbol=*add_device_function*")
endfunction()
