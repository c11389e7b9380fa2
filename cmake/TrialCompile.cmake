# Compiles one small kernel, so that a broken hipcc is one message and not a hundred failed files.
set(trial_command ${HIPCTS_DEVICE_COMPILER} ${HIPCTS_ARCHITECTURE_FLAGS} -c
                  ${HIPCTS_RESOLVED_DEVICE_FLAGS})
if(HIPCTS_WORKING_DEVICE_COMPILER STREQUAL trial_command)
  return()
endif()

set(trial "${PROJECT_BINARY_DIR}/CMakeFiles/trial")
file(WRITE "${trial}.hip" "#include <hip/hip_runtime.h>\n#include <cmath>\n"
                          "__global__ void trial(float* x) { *x = sinf(*x); }\n")
execute_process(COMMAND ${trial_command} "${trial}.hip" -o "${trial}.o"
                RESULT_VARIABLE status OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)
if(status EQUAL 0)
  set(HIPCTS_WORKING_DEVICE_COMPILER "${trial_command}" CACHE INTERNAL "")
  return()
endif()

if(complaint MATCHES "'(cmath|cstdlib|new)' file not found|Could not find standard C\\+\\+ header")
  string(CONCAT advice
    "Its clang takes the newest GCC in /usr/lib/gcc, whose C++ headers are not installed. Install "
    "them (libstdc++-12-dev on Ubuntu 22.04, libstdc++-14-dev on 24.04), or name another GCC: "
    "export HIPCC_COMPILE_FLAGS_APPEND=--gcc-install-dir=/usr/lib/gcc/x86_64-linux-gnu/VERSION")
elseif(complaint MATCHES "(invalid target ID|unsupported HIP gpu architecture|device library for gfx)")
  string(CONCAT advice
    "This ROCm does not know one of these GPUs. Use a later ROCm, or set HIPCTS_ARCHITECTURES "
    "(and, for a GPU that runs a relative's code, HSA_OVERRIDE_GFX_VERSION).")
elseif(complaint MATCHES "cannot find ROCm device library")
  set(advice "Install ROCm's device libraries (rocm-device-libs), or set HIP_DEVICE_LIB_PATH.")
elseif(HIPCTS_RESOLVED_DEVICE_FLAGS)
  set(advice "Check HIPCTS_DEVICE_FLAGS, which is '${HIPCTS_DEVICE_FLAGS}'.")
else()
  set(advice "Mend this ROCm, or point ROCM_PATH at another.")
endif()
string(SUBSTRING "${complaint}" 0 1500 complaint)
string(REPLACE "\n" "\n  " complaint "  ${complaint}")
message(FATAL_ERROR "${HIPCTS_HIPCC} cannot compile a one-line kernel for "
                    "${HIPCTS_RESOLVED_ARCHITECTURES}. ${advice}\nIt said:\n${complaint}")
