#include <cstdint>
#include <type_traits>

#include "common/device/numeric_rows.h"

namespace {

// For results that HIP's manual and CUDA's declare with different signs.
template <typename Integer>
__device__ std::make_signed_t<Integer> either_sign(Integer value) {
  return value;
}

}  // namespace

#define EITHER_SIGN(f, T, parameters, arguments) \
  DEVICE_FUNCTION(#f "(" #T ")", int, parameters, either_sign(f arguments))
#define SEARCH(f, T) EITHER_SIGN(f, T, (T x), (x))
#define NTH_SEARCH(f, T) EITHER_SIGN(f, T, (T x, unsigned base, int offset), (x, base, offset))

SEARCH(__clz, int);
SEARCH(__clzll, long long);
SEARCH(__ffs, int);
SEARCH(__ffs, unsigned);
SEARCH(__ffsll, long long);
SEARCH(__ffsll, unsigned long long);
#if HIPCTS_HAS_FNS
NTH_SEARCH(__fns, unsigned);
#endif

UNARY(unsigned, __brev, unsigned);
UNARY(unsigned long long, __brevll, unsigned long long);
TERNARY(unsigned, __byte_perm, unsigned);
TERNARY(unsigned, __funnelshift_l, unsigned);
TERNARY(unsigned, __funnelshift_lc, unsigned);
TERNARY(unsigned, __funnelshift_r, unsigned);
TERNARY(unsigned, __funnelshift_rc, unsigned);

BINARY(int, __mul24, int);
BINARY(unsigned, __umul24, unsigned);
BINARY(int, __mulhi, int);
BINARY(unsigned, __umulhi, unsigned);
BINARY(long long, __mul64hi, long long);
BINARY(unsigned long long, __umul64hi, unsigned long long);

EITHER_SIGN(__hadd, int, (int x, int y), (x, y));
EITHER_SIGN(__rhadd, int, (int x, int y), (x, y));
BINARY(unsigned, __uhadd, unsigned);
BINARY(unsigned, __urhadd, unsigned);
EITHER_SIGN(__sad, int, (int x, int y, unsigned z), (x, y, z));
TERNARY(unsigned, __usad, unsigned);

#if HIPCTS_HAS_AMD_NUMERICS
NTH_SEARCH(__fns32, unsigned);
NTH_SEARCH(__fns64, unsigned long long);
SEARCH(__lastbit_u32_u64, unsigned long long);

#define DOT(Sum, Packed)                                                                         \
  DEVICE_FUNCTION("amd_mixed_dot(" #Packed ")", Sum, (Packed x, Packed y, Sum z, bool saturate), \
                  amd_mixed_dot(x, y, z, saturate))
DOT(int, short2);
DOT(unsigned, ushort2);
DOT(int, char4);
DOT(unsigned, uchar4);
DOT(int, int);
DOT(unsigned, unsigned);
#endif
