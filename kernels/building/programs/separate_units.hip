// What two units may have in common without relocatable device code.
#include "kernels/building/programs/checks.h"

using Kernel = void (*)(int*, int);

#ifdef SECOND_UNIT
constexpr int kUnit = 2;
#else
constexpr int kUnit = 1;
#endif

// Each unit has its own of these, under one name.
static __device__ int own_variable = 10 * kUnit;
static __constant__ int own_constant = 100 * kUnit;

// Before their kernel; static_symbol.hip has the other order.
[[maybe_unused]] static void set_own(int variable, int constant) {
  set_symbol(own_variable, variable);
  set_symbol(own_constant, constant);
}

static __device__ __attribute__((noinline)) int own_function(int x) { return x + kUnit; }
static __global__ void own_kernel(int* out, int x) { *out = own_function(x); }
static __global__ void read_own_variables(int* out, int) { *out = own_variable + own_constant; }

namespace {
struct OwnType {
  __device__ int operator()(int x) const { return x * kUnit; }
};
__global__ void unnamed_kernel(int* out, int x) { *out = x - kUnit; }
}  // namespace

// Both units define these alike.
inline __device__ __attribute__((noinline)) int square(int x) { return x * x; }

template <int kAddend>
__global__ void add_to_square(int* out, int x) {
  __shared__ volatile int staged;
  staged = square(x);
  *out = staged + kAddend;
}

template <typename Function>
__global__ void apply(int* out, int x, Function function) {
  *out = function(x);
}

template <typename Function>
int applied(int x, Function function) {
  int* const out = poisoned_result();
  apply<<<1, 1>>>(out, x, function);
  return take_result(out);
}

inline int apply_common_lambda(int x) {
  // The host's lambda must not shift the number in the device's one's name.
  const int factor = [] { return 3; }();
  return applied(x, [factor] __device__(int y) { return factor * y; });
}

static int apply_own_lambda(int x) {
  return applied(x, [] __device__(int y) { return y << kUnit; });
}

// The second unit defines these.
__global__ void negate(int* out, int x);
extern "C" __global__ void plain_name(int* out, int x);
template <typename T>
__global__ void size_of(int* out, int);
template <>
__global__ void add_to_square<0>(int* out, int x);

namespace second {
Kernel address_of_own_kernel();
Kernel address_of_unnamed_kernel();
Kernel address_of_template();
int own_variables();
void set_own_variables(int variable, int constant);
int own_type(int x);
int common_lambda(int x);
int own_lambda(int x);
}  // namespace second

#ifdef SECOND_UNIT

__global__ void negate(int* out, int x) { *out = -x; }
extern "C" __global__ void plain_name(int* out, int x) { *out = ~x; }
template <typename T>
__global__ void size_of(int* out, int) {
  *out = sizeof(T);
}
template __global__ void size_of<double>(int*, int);
template <>
__global__ void add_to_square<0>(int* out, int x) {
  *out = x + 1000;
}

Kernel second::address_of_own_kernel() { return own_kernel; }
Kernel second::address_of_unnamed_kernel() { return unnamed_kernel; }
Kernel second::address_of_template() { return add_to_square<1>; }
int second::own_variables() { return result_of(read_own_variables, 0); }
void second::set_own_variables(int variable, int constant) { set_own(variable, constant); }
int second::own_type(int x) { return applied(x, OwnType()); }
int second::common_lambda(int x) { return apply_common_lambda(x); }
int second::own_lambda(int x) { return apply_own_lambda(x); }

#else

int main(int, char** argv) {
  const Check checks[] = {
      {"the other unit's kernel, by its address", [] { return result_of(negate, 5); }, -5},
      {"the other unit's kernel, by chevrons",
       [] {
         int* const out = poisoned_result();
         negate<<<1, 1>>>(out, 6);
         return take_result(out);
       },
       -6},
      {"the other unit's extern C kernel", [] { return result_of(plain_name, 5); }, ~5},
      {"an explicit instantiation", [] { return result_of(size_of<double>, 0); }, 8},
      {"an explicit specialization", [] { return result_of(add_to_square<0>, 5); }, 1005},
      {"a template of both units, here", [] { return result_of(add_to_square<1>, 5); }, 26},
      {"a template of both units, there",
       [] { return result_of(second::address_of_template(), 6); }, 37},
      {"one address for a template of both units",
       [] { return second::address_of_template() == add_to_square<1> ? 1 : 0; }, 1},
      {"a static kernel, here", [] { return result_of(own_kernel, 5); }, 6},
      {"a static kernel, there", [] { return result_of(second::address_of_own_kernel(), 5); }, 7},
      {"a kernel in an unnamed namespace, here", [] { return result_of(unnamed_kernel, 5); }, 4},
      {"a kernel in an unnamed namespace, there",
       [] { return result_of(second::address_of_unnamed_kernel(), 5); }, 3},
      {"a template on a unit's own type, here", [] { return applied(5, OwnType()); }, 5},
      {"a template on a unit's own type, there", [] { return second::own_type(5); }, 10},
      {"an inline function's lambda, here", [] { return apply_common_lambda(5); }, 15},
      {"an inline function's lambda, there", [] { return second::common_lambda(6); }, 18},
      {"a static function's lambda, here", [] { return apply_own_lambda(5); }, 10},
      {"a static function's lambda, there", [] { return second::own_lambda(5); }, 20},
      {"static variables, there",
       [] {
         second::set_own_variables(3, 4000);
         return second::own_variables();
       },
       4003},
      {"static variables, here", [] { return result_of(read_own_variables, 0); }, 110},
      {"a static variable's symbol, here", [] { return symbol_value(own_variable); }, 10},
      {"a static constant's symbol, here", [] { return symbol_value(own_constant); }, 100}};
  return RUN_CHECKS(checks, argv);
}

#endif
