#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>

// Each __HIP_ARCH_HAS_*__ macro, with its field of hipDeviceArch_t.
#define HIPCTS_ARCHITECTURE_FEATURES(ROW)                 \
  ROW(GLOBAL_INT32_ATOMICS, hasGlobalInt32Atomics)        \
  ROW(GLOBAL_FLOAT_ATOMIC_EXCH, hasGlobalFloatAtomicExch) \
  ROW(SHARED_INT32_ATOMICS, hasSharedInt32Atomics)        \
  ROW(SHARED_FLOAT_ATOMIC_EXCH, hasSharedFloatAtomicExch) \
  ROW(FLOAT_ATOMIC_ADD, hasFloatAtomicAdd)                \
  ROW(GLOBAL_INT64_ATOMICS, hasGlobalInt64Atomics)        \
  ROW(SHARED_INT64_ATOMICS, hasSharedInt64Atomics)        \
  ROW(DOUBLES, hasDoubles)                                \
  ROW(WARP_VOTE, hasWarpVote)                             \
  ROW(WARP_BALLOT, hasWarpBallot)                         \
  ROW(WARP_SHUFFLE, hasWarpShuffle)                       \
  ROW(WARP_FUNNEL_SHIFT, hasFunnelShift)                  \
  ROW(THREAD_FENCE_SYSTEM, hasThreadFenceSystem)          \
  ROW(SYNC_THREAD_EXT, hasSyncThreadsExt)                 \
  ROW(SURFACE_FUNCS, hasSurfaceFuncs)                     \
  ROW(3DGRID, has3dGrid)                                  \
  ROW(DYNAMIC_PARALLEL, hasDynamicParallelism)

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

// One thread takes kClockSamples, each as soon as the clock has moved or it has tired of waiting.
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
