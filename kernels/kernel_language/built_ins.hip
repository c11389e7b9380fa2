#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cstring>

#include "common/device/position_function.h"
#include "kernels/kernel_language/built_ins.h"

namespace hipcts::kernels {
namespace {

#define BUILT_IN_INDEX(variable, ...)                                       \
  POSITION_FUNCTION(#variable, packed(variable.x, variable.y, variable.z)); \
  POSITION_FUNCTION(#variable " as dim3", dim3(variable));                  \
  POSITION_FUNCTION(#variable " by macro", packed(__VA_ARGS__))

BUILT_IN_INDEX(threadIdx, hipThreadIdx_x, hipThreadIdx_y, hipThreadIdx_z);
BUILT_IN_INDEX(blockIdx, hipBlockIdx_x, hipBlockIdx_y, hipBlockIdx_z);
BUILT_IN_INDEX(blockDim, hipBlockDim_x, hipBlockDim_y, hipBlockDim_z);
BUILT_IN_INDEX(gridDim, hipGridDim_x, hipGridDim_y, hipGridDim_z);

// A function that is really called gets them from its caller.
#define BUILT_IN_IN_A_CALL(variable)                        \
  __device__ __noinline__ std::uint64_t read_##variable() { \
    return packed(variable.x, variable.y, variable.z);      \
  }                                                         \
  POSITION_FUNCTION(#variable " in a call", read_##variable())

BUILT_IN_IN_A_CALL(threadIdx);
BUILT_IN_IN_A_CALL(blockIdx);
BUILT_IN_IN_A_CALL(blockDim);
BUILT_IN_IN_A_CALL(gridDim);

// HIP 5 has operators of its own for these products.
POSITION_FUNCTION("gridDim * blockDim",
                  packed(gridDim.x* blockDim.x, gridDim.y* blockDim.y, gridDim.z* blockDim.z));
POSITION_FUNCTION("blockDim * gridDim",
                  packed(blockDim.x* gridDim.x, blockDim.y* gridDim.y, blockDim.z* gridDim.z));
POSITION_FUNCTION("warpSize", warpSize);

#if HIPCTS_AMD
#define HCC_INDEX(function) \
  POSITION_FUNCTION(#function, packed(function(0), function(1), function(2)))
HCC_INDEX(hc_get_workitem_id);
HCC_INDEX(hc_get_group_id);
HCC_INDEX(hc_get_group_size);
HCC_INDEX(hc_get_num_groups);
HCC_INDEX(hc_get_workitem_absolute_id);

POSITION_FUNCTION("__smid", __smid());
#else
LEFT_OUT_KERNELS("hc_get_*", "__smid");
#endif

// Each thread stores its rank in dynamic shared memory, which follows some static shared
// memory, and gives what it finds through `base` in the place of the next thread.
#define DYNAMIC_BASE(kernel, name, base)                                              \
  __global__ void kernel(PositionArguments arguments) {                               \
    __shared__ volatile unsigned next[64];                                            \
    HIP_DYNAMIC_SHARED(unsigned, ranks)                                               \
    next[threadIdx.x] = (threadIdx.x + 1) % blockDim.x;                               \
    ranks[threadIdx.x] = threadIdx.x;                                                 \
    __syncthreads();                                                                  \
    arguments.results[threadIdx.x] = static_cast<unsigned*>(base)[next[threadIdx.x]]; \
  }                                                                                   \
  const bool kernel##_added = add_kernel(name, kernel)

DYNAMIC_BASE(by_macro, "HIP_DYNAMIC_SHARED", ranks);
#if HIPCTS_AMD
DYNAMIC_BASE(by_function, "__get_dynamicgroupbaseptr", __get_dynamicgroupbaseptr());
DYNAMIC_BASE(by_alias, "__amdgcn_get_dynamicgroupbaseptr", __amdgcn_get_dynamicgroupbaseptr());
DYNAMIC_BASE(by_conversion, "__local_to_generic", __local_to_generic(ranks));
#else
LEFT_OUT_KERNELS("__?(amdgcn_)get_dynamicgroupbaseptr", "__local_to_generic");
#endif

#define CLOCK(kernel, name, function)                                     \
  __global__ void kernel(ClockArguments arguments) {                      \
    long long last = function();                                          \
    for (unsigned sample = 0; sample < kClockSamples; ++sample) {         \
      for (int polls = 0; polls < 10000 && function() == last; ++polls) { \
        pause_briefly();                                                  \
      }                                                                   \
      arguments.samples[sample] = last = function();                      \
    }                                                                     \
  }                                                                       \
  const bool kernel##_added = add_kernel(name, kernel)

CLOCK(sample_clock, "clock", clock);
CLOCK(sample_clock64, "clock64", clock64);
CLOCK(sample_prefixed_clock, "__clock", __clock);
CLOCK(sample_prefixed_clock64, "__clock64", __clock64);
#if HIPCTS_AMD
CLOCK(sample_wall_clock, "wall_clock64", wall_clock64);
#else
LEFT_OUT_KERNELS("wall_clock64");
#endif

// The result is stored with its own type, so one of the wrong size shows.
#define LOAD(Row, function)                                                        \
  template <typename T>                                                            \
  __global__ void Row(LoadArguments arguments) {                                   \
    auto value = function(static_cast<const T*>(arguments.from) + global_index()); \
    static_cast<decltype(value)*>(arguments.to)[global_index()] = value;           \
  }

LOAD(load_read_only, __ldg)
LOAD(load_all_levels, __ldca)
LOAD(load_global_level, __ldcg)
LOAD(load_streaming, __ldcs)

#define ADD_LOAD(Type, name) add_kernel("__ldg " name, load_read_only<Type>);

template <typename T>
void add_cached_loads(const std::string& type) {
  add_kernel("__ldg " + type, load_read_only<T>);
  add_kernel("__ldca " + type, load_all_levels<T>);
  add_kernel("__ldcg " + type, load_global_level<T>);
  add_kernel("__ldcs " + type, load_streaming<T>);
}

const bool kLoadsAdded = [] {
  HIPCTS_LOADED_TYPES(ADD_LOAD)
  add_cached_loads<__half>("Half");
  add_cached_loads<__half2>("Half2");
  return true;
}();

#define BYTE_FUNCTION(kernel, function, source)                                      \
  __global__ void kernel(ByteArguments arguments) {                                  \
    const ByteCall call = arguments.calls[global_index()];                           \
    const std::size_t slot = global_index() * kByteSlot;                             \
    void* const result = function(arguments.to + slot + call.to, source, call.size); \
    arguments.returned[global_index()] =                                             \
        static_cast<unsigned char*>(result) - (arguments.to + slot);                 \
  }                                                                                  \
  const bool kernel##_added = add_kernel(#function, kernel)

BYTE_FUNCTION(copy_bytes, memcpy, arguments.from + slot + call.from);
BYTE_FUNCTION(set_bytes, memset, call.value);
#if HIPCTS_AMD
BYTE_FUNCTION(copy_bytes_as_hcc, __hip_hc_memcpy, arguments.from + slot + call.from);
BYTE_FUNCTION(set_bytes_as_hcc, __hip_hc_memset, call.value);
#else
LEFT_OUT_KERNELS("__hip_hc_mem@(cpy|set)");
#endif

}  // namespace

__global__ void report_features(int* features) {
#define REPORT_FEATURE(macro, field) *features++ = macro;
  HIPCTS_ARCHITECTURE_FEATURES(REPORT_FEATURE)
}

}  // namespace hipcts::kernels
