#include <hip/hip_fp16.h>

#include "common/device/lane_function.h"

#if HIPCTS_HAS_BFLOAT16_SHUFFLES
#include <hip/hip_bf16.h>
#endif

namespace hipcts::kernels {
namespace {

// A width of 0 stands for leaving that argument out.
#define SHUFFLE(Row, function, ...)                                                       \
  template <typename T>                                                                   \
  struct Row {                                                                            \
    static constexpr const char* kName = #function;                                       \
    static __device__ auto call(const Lane& lane) {                                       \
      const T value = from_word<T>(lane.value);                                           \
      return lane.width == 0 ? function(__VA_ARGS__) : function(__VA_ARGS__, lane.width); \
    }                                                                                     \
  }

template <typename T, template <typename> class... Rows>
void add_rows(const std::string& type) {
  (add_lane_function<Rows<T>, T>(Rows<T>::kName + (" " + type)), ...);
}

template <template <typename> class... Rows>
struct Shuffles {
  static bool add_scalars() {
    add_rows<int, Rows...>("Int");
    add_rows<unsigned, Rows...>("Unsigned");
    add_rows<long, Rows...>("Long");
    add_rows<unsigned long, Rows...>("UnsignedLong");
    add_rows<long long, Rows...>("LongLong");
    add_rows<unsigned long long, Rows...>("UnsignedLongLong");
    add_rows<float, Rows...>("Float");
    add_rows<double, Rows...>("Double");
    return true;
  }

  template <typename Single, typename Pair>
  static bool add_16_bit(const std::string& single, const std::string& pair) {
    add_rows<Single, Rows...>(single);
    add_rows<Pair, Rows...>(pair);
    return true;
  }
};

#if HIPCTS_HAS_MASKLESS_WAVE_FUNCTIONS
SHUFFLE(Index, __shfl, value, lane.operand);
SHUFFLE(Up, __shfl_up, value, static_cast<unsigned>(lane.operand));
SHUFFLE(Down, __shfl_down, value, static_cast<unsigned>(lane.operand));
SHUFFLE(Xor, __shfl_xor, value, lane.operand);
using Maskless = Shuffles<Index, Up, Down, Xor>;
const bool kMasklessScalars = Maskless::add_scalars();
#else
LEFT_OUT_KERNELS("__shfl?(_up|_down|_xor) *");
#endif

#if HIPCTS_HAS_MASKLESS_HALF_SHUFFLES
const bool kMasklessHalves = Maskless::add_16_bit<__half, __half2>("Half", "Half2");
#else
LEFT_OUT_KERNELS("__shfl?(_up|_down|_xor) Half?(2)");
#endif

#if HIPCTS_HAS_MASKED_WAVE_FUNCTIONS
SHUFFLE(IndexSync, __shfl_sync, mask_of(lane), value, lane.operand);
SHUFFLE(UpSync, __shfl_up_sync, mask_of(lane), value, static_cast<unsigned>(lane.operand));
SHUFFLE(DownSync, __shfl_down_sync, mask_of(lane), value, static_cast<unsigned>(lane.operand));
SHUFFLE(XorSync, __shfl_xor_sync, mask_of(lane), value, lane.operand);
using Masked = Shuffles<IndexSync, UpSync, DownSync, XorSync>;
const bool kMaskedScalars = Masked::add_scalars();
const bool kMaskedHalves = Masked::add_16_bit<__half, __half2>("Half", "Half2");
#else
LEFT_OUT_KERNELS("__shfl*_sync *");
#endif

#if HIPCTS_HAS_BFLOAT16_SHUFFLES
#if HIPCTS_AMD
using Bfloat16 = __hip_bfloat16;
using Bfloat162 = __hip_bfloat162;
#else
using Bfloat16 = __nv_bfloat16;
using Bfloat162 = __nv_bfloat162;
#endif
const bool kMaskedBfloats = Masked::add_16_bit<Bfloat16, Bfloat162>("Bfloat16", "Bfloat162");
#else
LEFT_OUT_KERNELS("__shfl*_sync Bfloat16?(2)");
#endif

}  // namespace
}  // namespace hipcts::kernels
