#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>

// Each __HIP_ARCH_HAS_*__ macro, with its field of hipDeviceArch_t.
#define HIPCTS_ARCHITECTURE_FEATURES(ROW)                                  \
  ROW(__HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__, hasGlobalInt32Atomics)        \
  ROW(__HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__, hasGlobalFloatAtomicExch) \
  ROW(__HIP_ARCH_HAS_SHARED_INT32_ATOMICS__, hasSharedInt32Atomics)        \
  ROW(__HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__, hasSharedFloatAtomicExch) \
  ROW(__HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__, hasFloatAtomicAdd)                \
  ROW(__HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__, hasGlobalInt64Atomics)        \
  ROW(__HIP_ARCH_HAS_SHARED_INT64_ATOMICS__, hasSharedInt64Atomics)        \
  ROW(__HIP_ARCH_HAS_DOUBLES__, hasDoubles)                                \
  ROW(__HIP_ARCH_HAS_WARP_VOTE__, hasWarpVote)                             \
  ROW(__HIP_ARCH_HAS_WARP_BALLOT__, hasWarpBallot)                         \
  ROW(__HIP_ARCH_HAS_WARP_SHUFFLE__, hasWarpShuffle)                       \
  ROW(__HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__, hasFunnelShift)                  \
  ROW(__HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__, hasThreadFenceSystem)          \
  ROW(__HIP_ARCH_HAS_SYNC_THREAD_EXT__, hasSyncThreadsExt)                 \
  ROW(__HIP_ARCH_HAS_SURFACE_FUNCS__, hasSurfaceFuncs)                     \
  ROW(__HIP_ARCH_HAS_3DGRID__, has3dGrid)                                  \
  ROW(__HIP_ARCH_HAS_DYNAMIC_PARALLEL__, hasDynamicParallelism)

// The types that __ldg takes, the 16-bit floats aside.
#define HIPCTS_LOADED_TYPES(ROW)              \
  ROW(char, "Char")                           \
  ROW(signed char, "SignedChar")              \
  ROW(unsigned char, "UnsignedChar")          \
  ROW(short, "Short")                         \
  ROW(unsigned short, "UnsignedShort")        \
  ROW(int, "Int")                             \
  ROW(unsigned, "Unsigned")                   \
  ROW(long, "Long")                           \
  ROW(unsigned long, "UnsignedLong")          \
  ROW(long long, "LongLong")                  \
  ROW(unsigned long long, "UnsignedLongLong") \
  ROW(float, "Float")                         \
  ROW(double, "Double")                       \
  ROW(char2, "Char2")                         \
  ROW(char4, "Char4")                         \
  ROW(uchar2, "Uchar2")                       \
  ROW(uchar4, "Uchar4")                       \
  ROW(short2, "Short2")                       \
  ROW(short4, "Short4")                       \
  ROW(ushort2, "Ushort2")                     \
  ROW(int2, "Int2")                           \
  ROW(int4, "Int4")                           \
  ROW(uint2, "Uint2")                         \
  ROW(uint4, "Uint4")                         \
  ROW(longlong2, "Longlong2")                 \
  ROW(ulonglong2, "Ulonglong2")               \
  ROW(float2, "Float2")                       \
  ROW(float4, "Float4")                       \
  ROW(double2, "Double2")

namespace hipcts::kernels {

// For one thread. Stores the macros in the order above.
__global__ void report_features(int* features);

inline constexpr unsigned kClockSamples = 64;

// One thread takes kClockSamples, each as soon as the clock has moved or after 10000 polls.
struct ClockArguments {
  long long* samples;
};

// Thread i handles element i.
struct LoadArguments {
  const void* from;
  void* to;
};

inline constexpr std::size_t kByteSlot = 48;

// One thread's call, within its own kByteSlot bytes of each array.
struct ByteCall {
  unsigned to;
  unsigned from;
  unsigned size;
  int value;
};

struct ByteArguments {
  const ByteCall* calls;
  const unsigned char* from;
  unsigned char* to;
  std::ptrdiff_t* returned;  // as an offset into the slot
};

}  // namespace hipcts::kernels
