#include "tests/generated/programs/prelude.h"

#include <fmt/format.h>

#include "tests/generated/programs/vectors.h"

namespace hipcts::generated {
namespace {

constexpr std::string_view kTypes = R"(typedef unsigned long long u64; typedef long long i64;
typedef unsigned u32; typedef int i32; typedef unsigned short u16; typedef short i16;
typedef unsigned char u8; typedef signed char i8; typedef float f32; typedef double f64;
struct Input { u64 u64s[2]; i64 i64s[2]; u32 u32s[2]; i32 i32s[2]; u16 u16s[2]; i16 i16s[2]; u8 u8s[2]; i8 i8s[2]; };
)";

// It is left out unless the text after it has `use`.
struct Helper {
  std::string_view use;
  std::string_view source;
};

// Those that others use come last.
constexpr Helper kHelpers[] = {
    {"ON_VECTORS(", R"(#ifdef __CUDACC__  // which has no vector types
#define CONVERT(E, x) (E)(x)
#define ON_VECTORS(name, E, crossed, result) template <typename W> __device__ W name(W x, W y) { \
  typedef E T, V; const int bits = 8 * sizeof(T), last = 8 * sizeof(W) - bits; W z = 0; \
  for (int at = 0; at <= last; at += bits) { \
    const T a = (T)(x >> at), b = (T)(y >> (crossed ? last - at : at)); \
    z |= (W)((u64)(T)(result) << (64 - bits) >> (64 - bits)) << at; } \
  return z; }
#else
template <typename T, int n> struct Vector { typedef T type __attribute__((vector_size(n * sizeof(T)))); };
#define CONVERT(E, x) __builtin_convertvector(x, typename Vector<E, n>::type)
#define ON_VECTORS(name, E, crossed, result) template <typename W> __device__ W name(W x, W y) { \
  typedef E T; const T bits = 8 * sizeof(T); const int n = sizeof(W) / sizeof(T); \
  typedef typename Vector<T, n>::type V; const V a = (V)x, c = (V)y; V b = c; \
  if (crossed) for (int i = 0; i < n; ++i) b[i] = c[n - 1 - i]; \
  return (W)(V)(result); }
#endif
)"},
    {"Parameters", "struct Parameters { u8 p0; i16 p1; u32 p2; u64 p3; };\n"},
    {"lesser<", "template <typename T> __device__ T lesser(T a, T b) { return a < b ? a : b; }\n"},
    {"greater<",
     "template <typename T> __device__ T greater(T a, T b) { return a < b ? b : a; }\n"},
    {"opaque<", "template <typename T> __device__ T opaque(T x) { volatile T y = x; return y; }\n"},
    {"load<",
     R"(template <typename T> __device__ T load(const void* p, u32 at) { T x; __builtin_memcpy(&x, (const char*)p + at, sizeof x); return x; }
)"},
    {"store(",
     R"(template <typename T> __device__ void store(void* p, u32 at, T x) { __builtin_memcpy((char*)p + at, &x, sizeof x); }
)"},
    {"exchange(", R"(__device__ inline u32 exchange(u32 x, u32 from) {
  __shared__ u32 offered[64];
  offered[threadIdx.x] = x; __syncthreads(); x = offered[from]; __syncthreads(); return x;
}
)"},
    {"shuffle<", R"(template <int width> __device__ u32 shuffle(u32 x, u32 from) {
#ifdef __HIP__
  return __shfl(x, from, width);
#else
  return __shfl_sync(~0u >> (32 - width) << (threadIdx.x & (32 - width)), x, from, width);
#endif
}
)"},
    {"vote(", R"(__device__ inline u32 vote(i32 yes) {  // of 8 threads
#ifdef __HIP__
  return (u8)(__ballot(yes) >> (__lane_id() & ~7u));
#else
  return (u8)(__ballot_sync(0xffu << (threadIdx.x & 24), yes) >> (threadIdx.x & 24));
#endif
}
)"},
    {"__builtin_memcpy", "#ifdef __CUDACC_RTC__\n#define __builtin_memcpy memcpy\n#endif\n"},
    // A wider type gives the same results, since none is rounded.
    {"f16", "#ifdef __HIP__\ntypedef _Float16 f16;\n#else\ntypedef float f16;\n#endif\n"},
};

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace

std::string prelude_for(std::string_view kernels) {
  std::string text;
  for (const VectorOperation& operation : vector_operations()) {
    if (!has(kernels, operation.function() + '(')) continue;
    text += fmt::format("ON_VECTORS({}, {}, {}, {})\n", operation.function(),
                        facts(operation.element).name, operation.reverses_b, operation.source);
  }
  for (const Helper& helper : kHelpers) {
    if (has(kernels, helper.use) || has(text, helper.use)) text.insert(0, helper.source);
  }
  return text.insert(0, kTypes);
}

}  // namespace hipcts::generated
