# Code objects from OpenCL C and OpenMP, built by the clang that hipcc drives. Neither is part of
# HIP, so one that cannot be built only skips its test.
set(HIPCTS_OPENMP_RUNTIME_DIR "" CACHE PATH
    "Where OpenMP's device runtime (libomptarget-amdgpu*.bc) is, if not beside clang")

list(GET HIPCTS_ARCHITECTURE_FLAGS 0 one_architecture)
execute_process(COMMAND ${HIPCTS_DEVICE_COMPILER} ${one_architecture} "-###" -c -x hip /dev/null
                ERROR_VARIABLE plan OUTPUT_QUIET)
string(REGEX MATCH "\"([^\"]+)\" \"-cc1\"" ignored "${plan}")
set(clang "${CMAKE_MATCH_1}")
string(REGEX MATCH "\"([^\"]+)/ocml.bc\"" ocml "${plan}")
set(device_libraries "${CMAKE_MATCH_1}")
get_filename_component(llvm "${clang}/../.." ABSOLUTE)
string(REGEX MATCH "/clang/([0-9]+)" resources "${plan}")
set(clang_major "${CMAKE_MATCH_1}")
set(runtime_dirs "${HIPCTS_OPENMP_RUNTIME_DIR}/${clang_major}" "${HIPCTS_OPENMP_RUNTIME_DIR}"
                 "${llvm}/lib" "${llvm}/lib/amdgcn-amd-amdhsa")
set(sources "${CMAKE_CURRENT_LIST_DIR}/front_ends")

function(hipcts_add_optional_module output source)
  add_custom_command(OUTPUT "${output}" DEPENDS "${source}" VERBATIM
    COMMAND "${HIPCTS_COMPILE_IF_POSSIBLE}" "${output}" "${source}" ${ARGN} -o "${output}")
endfunction()

foreach(architecture IN LISTS HIPCTS_RESOLVED_ARCHITECTURES)
  string(REGEX REPLACE ":.*" "" processor "${architecture}")
  set(for_gpu "${clang}" --target=amdgcn-amd-amdhsa -mcpu=${architecture} -nogpulib -O2
              ${HIPCTS_CODE_OBJECT_FLAGS})

  set(output "${module_dir}/module/opencl_copy.${processor}.co")
  hipcts_add_optional_module("${output}" "${sources}/opencl_copy.cl"
                             ${for_gpu} "${sources}/opencl_copy.cl")
  list(APPEND runtime_files "${output}")

  unset(runtime)
  find_file(runtime NAMES libomptarget-amdgpu-${processor}.bc libomptarget-amdgpu.bc
            PATHS ${runtime_dirs} NO_DEFAULT_PATH NO_CACHE)
  set(output "${module_dir}/module/openmp_copy.${processor}.co")
  if(NOT runtime)
    message(STATUS "No OpenMP device runtime for ${processor}: its module test will be skipped")
    file(REMOVE "${output}")
    file(WRITE "${output}.log" "OpenMP's device runtime was not found (HIPCTS_OPENMP_RUNTIME_DIR)")
    continue()
  endif()
  set(bitcode "${CMAKE_CURRENT_BINARY_DIR}/openmp_copy.${processor}.bc")
  hipcts_add_optional_module("${bitcode}" "${sources}/openmp_copy.c"
    "${clang}" -O2 -fopenmp --offload-arch=${architecture} --offload-device-only
    ${HIPCTS_CODE_OBJECT_FLAGS} -Wno-unused-command-line-argument
    "--libomptarget-amdgpu-bc-path=${runtime}" "--rocm-device-lib-path=${device_libraries}"
    -c "${sources}/openmp_copy.c")
  # Later clangs leave the runtime to the linker.
  set(late_runtime "")
  if(clang_major GREATER 15)
    set(late_runtime -flto -Xlinker "${runtime}")
  endif()
  hipcts_add_optional_module("${output}" "${bitcode}" ${for_gpu} "${bitcode}" ${late_runtime})
  list(APPEND runtime_files "${output}")
endforeach()
