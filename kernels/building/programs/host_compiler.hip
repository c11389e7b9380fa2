// The first unit is for the host's compiler, as C or as C++, and the second for hipcc.
#include <hip/hip_runtime.h>
#ifdef __cplusplus
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>
#endif

#include "kernels/building/programs/checks.h"

#define VECTORS_OF(ROW, scalar) ROW(scalar##1) ROW(scalar##2) ROW(scalar##3) ROW(scalar##4)
// clang-format off
#define C_TYPES(ROW)                                                                  \
  ROW(dim3) ROW(hipDeviceProp_t) ROW(hipPointerAttribute_t) ROW(hipMemcpy3DParms)     \
  ROW(hipKernelNodeParams) ROW(hipFuncAttributes) ROW(hipChannelFormatDesc)           \
  ROW(hipResourceDesc) ROW(hipTextureDesc) ROW(hipError_t)                            \
  VECTORS_OF(ROW, char) VECTORS_OF(ROW, short) VECTORS_OF(ROW, int)                   \
  VECTORS_OF(ROW, longlong) VECTORS_OF(ROW, float) VECTORS_OF(ROW, double)
// clang-format on
#define CXX_TYPES(ROW) ROW(__half) ROW(__half2) ROW(hipFloatComplex) ROW(hipDoubleComplex)

// A size of 16 and an alignment of 8 read 16008.
#define LAYOUT(type) (int)(1000 * sizeof(type) + __alignof__(type))

#ifdef __cplusplus
extern "C" {
#endif
__global__ void twice(int* out, int x);
int launch_twice(int x);
#define DECLARE(type) int hipccs_layout_of_##type(void);
C_TYPES(DECLARE)
CXX_TYPES(DECLARE)
#ifdef __cplusplus
}

// Each returns the last component. A vector that the compilers pass in different places loses it.
int last_of(int2 v);
int last_of(int4 v);
int last_of(float2 v);
int last_of(float3 v);
int last_of(float4 v);
int last_of(double2 v);
int last_of(double4 v);
int last_of(dim3 v);
int last_of(__half v);
float4 count_from(float first);
#endif

#ifdef SECOND_UNIT

__global__ void twice(int* out, int x) { *out = 2 * x; }

int launch_twice(int x) {
  int* const out = poisoned_result();
  twice<<<1, 1>>>(out, x);
  return take_result(out);
}

#define DEFINE(type) \
  int hipccs_layout_of_##type() { return LAYOUT(type); }
C_TYPES(DEFINE)
CXX_TYPES(DEFINE)

int last_of(int2 v) { return v.y; }
int last_of(int4 v) { return v.w; }
int last_of(float2 v) { return static_cast<int>(v.y); }
int last_of(float3 v) { return static_cast<int>(v.z); }
int last_of(float4 v) { return static_cast<int>(v.w); }
int last_of(double2 v) { return static_cast<int>(v.y); }
int last_of(double4 v) { return static_cast<int>(v.w); }
int last_of(dim3 v) { return static_cast<int>(v.z); }
int last_of(__half v) { return static_cast<__half_raw>(v).x; }
float4 count_from(float first) { return make_float4(first, first + 1, first + 2, first + 3); }

#else

static int launch_there(void) { return launch_twice(21); }
static int launch_here(void) { return result_of(twice, 22); }

#define SAME_LAYOUT(type) \
  {"hipcc's size and alignment of " #type, hipccs_layout_of_##type, LAYOUT(type)},

int main(int argc, char** argv) {
  const struct Check checks[] = {
      {"a launch by hipcc's unit", launch_there, 42},
      {"hipLaunchKernel of hipcc's kernel", launch_here, 44},
#ifdef __cplusplus
      {"an int2 by value", [] { return last_of(make_int2(1, 12)); }, 12},
      {"an int4 by value", [] { return last_of(make_int4(1, 2, 3, 14)); }, 14},
      {"a float2 by value", [] { return last_of(make_float2(1, 22)); }, 22},
      {"a float3 by value", [] { return last_of(make_float3(1, 2, 23)); }, 23},
      {"a float4 by value", [] { return last_of(make_float4(1, 2, 3, 24)); }, 24},
      {"a double2 by value", [] { return last_of(make_double2(1, 32)); }, 32},
      {"a double4 by value", [] { return last_of(make_double4(1, 2, 3, 34)); }, 34},
      {"a dim3 by value", [] { return last_of(dim3(1, 2, 43)); }, 43},
      {"a __half by value", [] { return last_of(__float2half(1.5F)); }, 0x3e00},
      {"a float4 as a result", [] { return static_cast<int>(count_from(50).w); }, 53},
      CXX_TYPES(SAME_LAYOUT)
#endif
          C_TYPES(SAME_LAYOUT)};
  return argc == 3 ? RUN_CHECKS(checks, argv) : EXIT_FAILURE;
}

#endif
