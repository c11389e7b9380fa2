# Runs hipcts_detect_architectures on a made-up topology: cmake -DFOLDER=<scratch> -P <this file>
cmake_minimum_required(VERSION 3.22)

function(add_node number version id)
  file(WRITE "${FOLDER}/${number}/properties"
       "simd_count 4\ngfx_target_version ${version}\nunique_id ${id}\n")
endfunction()

add_node(0 0 0)
add_node(1 100301 18364758544493064720)  # 0xfedcba9876543210
file(WRITE "${FOLDER}/2/properties" "")  # not ours to use
add_node(3 110003 0)
add_node(10 90010 255)

# The arguments after `want` are NAME=VALUE. env sets them, since set(ENV) cannot give an empty one.
function(expect want)
  set(clean "")
  foreach(name IN ITEMS HSA_OVERRIDE_GFX_VERSION ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES
                        CUDA_VISIBLE_DEVICES)
    list(APPEND clean -u ${name})
  endforeach()
  file(WRITE "${FOLDER}/print.cmake" "cmake_minimum_required(VERSION 3.22)
    include(\"${CMAKE_CURRENT_LIST_DIR}/../../cmake/DetectArchitectures.cmake\")
    hipcts_detect_architectures(found \"${FOLDER}\")
    message(STATUS \"found [\${found}]\")")
  execute_process(COMMAND env ${clean} ${ARGN} "${CMAKE_COMMAND}" -P "${FOLDER}/print.cmake"
                  OUTPUT_VARIABLE output ERROR_VARIABLE output)
  string(REPLACE ";" " " output "${output}")
  if(NOT output MATCHES "${want}")
    message(SEND_ERROR "With '${ARGN}', want ${want}, got:\n${output}")
  endif()
endfunction()

macro(expect_found architectures)
  expect("found .${architectures}.\n" ${ARGN})
endmacro()

expect_found("gfx1031 gfx1103 gfx90a")
expect_found("gfx1030" HSA_OVERRIDE_GFX_VERSION=10.3.0)
expect_found("gfx90c" HSA_OVERRIDE_GFX_VERSION=9.0.12)
expect_found("gfx1030 gfx1100" HSA_OVERRIDE_GFX_VERSION=10.3.0 HSA_OVERRIDE_GFX_VERSION_2=11.0.0)
expect("no version such as" HSA_OVERRIDE_GFX_VERSION=gfx1030)

foreach(variable IN ITEMS ROCR_VISIBLE_DEVICES HIP_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES)
  expect_found("gfx90a gfx1031" ${variable}=2,0)
  expect_found("gfx1103" ${variable}=1,3,0)
  expect_found("gfx90a gfx1031" ${variable}=GPU-00000000000000ff,GPU-fedcba987)
  expect_found("" ${variable}=-1)
  expect_found("" ${variable}=)
endforeach()
expect_found("gfx1103" ROCR_VISIBLE_DEVICES=1,1,0)
expect_found("gfx1103 gfx1031" HIP_VISIBLE_DEVICES=1,1,0)
expect_found("gfx1031" ROCR_VISIBLE_DEVICES=2,0 HIP_VISIBLE_DEVICES=1)
expect_found("gfx1103" HIP_VISIBLE_DEVICES=1 CUDA_VISIBLE_DEVICES=2)
expect_found("gfx1031 gfx1103 gfx90a" GPU_DEVICE_ORDINAL=1)
