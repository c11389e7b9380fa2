#include "common/device/lane_function.h"

// After hip_runtime.h, which it needs.
#include <hip/hip_fp16.h>

// NVIDIA has them from sm_80 on. The host's pass cannot tell, so it goes by the list of all passes.
#ifdef __CUDA_ARCH_LIST__
constexpr int kArchitectures[]{__CUDA_ARCH_LIST__};
constexpr bool kHasReductions = kArchitectures[0] >= 800;
#else
[[maybe_unused]] constexpr bool kHasReductions = HIPCTS_AMD;
#endif

namespace hipcts::kernels {
namespace {

#if HIPCTS_NVIDIA_OR_FROM(7, 0)
#define REDUCTION(Row, function)                                \
  template <typename T>                                         \
  struct Row {                                                  \
    static constexpr const char* kName = #function;             \
    static __device__ auto call(const Lane& lane) {             \
      return function(mask_of(lane), from_word<T>(lane.value)); \
    }                                                           \
  }

REDUCTION(Add, __reduce_add_sync);
REDUCTION(Min, __reduce_min_sync);
REDUCTION(Max, __reduce_max_sync);
REDUCTION(And, __reduce_and_sync);
REDUCTION(Or, __reduce_or_sync);
REDUCTION(Xor, __reduce_xor_sync);

template <typename T, template <typename> class... Rows>
void add_reductions([[maybe_unused]] const std::string& type) {
  if constexpr (kHasReductions) {
    (add_lane_function<Rows<T>, T>(Rows<T>::kName + (" " + type)), ...);
  } else {
    leave_out_kernels({"__reduce_*_sync *"});
  }
}

const bool kAdded = [] {
  add_reductions<unsigned, Add, Min, Max, And, Or, Xor>("Unsigned");
  add_reductions<int, Add, Min, Max>("Int");
#if HIPCTS_AMD
  add_reductions<int, And, Or, Xor>("Int");
  add_reductions<long long, Add, Min, Max, And, Or, Xor>("LongLong");
  add_reductions<unsigned long long, Add, Min, Max, And, Or, Xor>("UnsignedLongLong");
  add_reductions<__half, Add, Min, Max>("Half");
  add_reductions<float, Add, Min, Max>("Float");
  add_reductions<double, Add, Min, Max>("Double");
#else
  leave_out_kernels(
      {"__reduce_*_sync @(*LongLong|Half|Float|Double)", "__reduce_@(and|or|xor)_sync Int"});
#endif
  return true;
}();
#else
LEFT_OUT_KERNELS("__reduce_*_sync *");
#endif

}  // namespace
}  // namespace hipcts::kernels
