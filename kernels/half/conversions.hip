#include "kernels/half/families.h"

// After hip_runtime.h, which it needs.
#include <hip/hip_fp16.h>

LANE_MOVES(half, __half, __half2);
BINARY(__half2, make_half2, __half);
RAW_TYPES(__half, __half2);

FLOAT_CONVERSIONS(half, __half, __half2);
ROUNDINGS(__half, __float2half, float);
UNARY(__half2, __float2half2_rn, float);
BINARY(__half2, __floats2half2_rn, float);

#define BOTH_WAYS(word, Integer)             \
  ROUNDINGS(Integer, __half2##word, __half); \
  ROUNDINGS(__half, __##word##2half, Integer)
BOTH_WAYS(short, short);
BOTH_WAYS(ushort, unsigned short);
BOTH_WAYS(int, int);
BOTH_WAYS(uint, unsigned);
BOTH_WAYS(ll, long long);
BOTH_WAYS(ull, unsigned long long);

CLASS_CONVERSIONS(__half);
CONSTRUCT_AND_ASSIGN(long long, __half);
CONSTRUCT_AND_ASSIGN(unsigned long long, __half);

#define LOAD(f)                                                          \
  DEVICE_FUNCTION(#f "(__half)", __half, (const __half* from), f(from)); \
  DEVICE_FUNCTION(#f "(__half2)", __half2, (const __half2* from), f(from))
LOAD(__ldg);
LOAD(__ldca);
LOAD(__ldcg);
LOAD(__ldcs);

#if HIPCTS_HAS_NARROW_CONSTANTS
CONSTANTS(__half, FP16);
#endif
