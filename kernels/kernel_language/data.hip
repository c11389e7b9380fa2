// How data reaches a kernel: in its arguments, and in variables.
#include <hip/hip_runtime.h>

#include <iterator>

#include "common/device/named_kernel.h"
#include "common/device/portability.h"
#include "kernels/kernel_language/data.h"

namespace hipcts::kernels {
namespace {

template <typename... Values>
__device__ void store_all(double* received, Values... values) {
  ((*received++ = static_cast<double>(values)), ...);
}

__global__ void take_scalars(bool a, signed char b, double c, short d, float e, long long f,
                             unsigned char g, double* received, int h) {
  store_all(received, a, b, c, d, e, f, g, h);
}

struct Empty {};

__global__ void take_structs(char before, Empty, WithPadding padded, char after, double* received) {
  store_all(received, before, padded.first, padded.second, padded.third, after);
}

__global__ void take_large_argument(LargeArgument argument, unsigned* sums) {
  const unsigned thread = global_index();
  argument.words[0] += thread;
  sums[thread] = argument.words[0] + argument.words[thread];
}

template <typename Result, typename Function>
__global__ void tabulate(Function function, Result* results) {
  results[threadIdx.x] = function(threadIdx.x);
}

class Line {
 public:
  Line(unsigned factor, unsigned offset) : factor_(factor), offset_(offset) {}
  __device__ unsigned operator()(unsigned x) const { return factor_ * x + offset_; }

 private:
  unsigned factor_;
  unsigned offset_;
};

template <typename T, int Numerator, int Denominator>
__global__ void scale(T* results) {
  results[threadIdx.x] = static_cast<T>(threadIdx.x) * Numerator / Denominator;
}

}  // namespace

void launch_with_scalars(const std::vector<int>& words, double* received) {
  take_scalars<<<1, 1>>>(words[0], words[1], words[2], words[3], words[4], words[5], words[6],
                         received, words[7]);
}

void launch_with_structs(char before, const WithPadding& padded, char after, double* received) {
  take_structs<<<1, 1>>>(before, {}, padded, after, received);
}

void launch_with_large_argument(const LargeArgument& argument, unsigned* sums) {
  take_large_argument<<<std::size(argument.words) / 73, 73>>>(argument, sums);
}

void launch_with_lambda(unsigned count, unsigned factor, unsigned offset, unsigned* results) {
  tabulate<<<1, count>>>([=] __device__(unsigned x) { return factor * x + offset; }, results);
}

void launch_with_functor(unsigned count, unsigned factor, unsigned offset, unsigned* results) {
  tabulate<<<1, count>>>(Line(factor, offset), results);
}

void launch_template_instances(int* whole, double* real) {
  scale<int, 7, 1><<<1, 64>>>(whole);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<double, 1, 2>), 1, 64, 0, nullptr, real);
}

__global__ void __launch_bounds__(kLaunchBound) count_within_bound(unsigned* results) {
  results[threadIdx.y * blockDim.x + threadIdx.x] = threadIdx.y * blockDim.x + threadIdx.x;
}

__global__ void __launch_bounds__(kLaunchBound, 2) count_within_bound_and_hint(unsigned* results) {
  results[threadIdx.y * blockDim.x + threadIdx.x] = threadIdx.y * blockDim.x + threadIdx.x;
}

// These have external linkage, so the compiler has to allow for the host changing them.
#define PRIMES {2, 3, 5, 7, 11, 13, 17, 19}
__device__ unsigned device_primes[kTableWords] = PRIMES;
__constant__ unsigned constant_primes[kTableWords] = PRIMES;
__device__ const unsigned* pointer_to_primes = device_primes;
__device__ unsigned device_zeros[kTableWords];
__constant__ unsigned constant_zeros[kTableWords];
__device__ unsigned device_counters[kTableWords];
__constant__ unsigned constant_table[kConstantWords];

template <typename T>
__device__ T primes_of[kTableWords] = PRIMES;

struct Tagged {
  char tag;
  double number;
};
__device__ Tagged tagged_primes[kTableWords] = {{1, 1}, {1, 2}, {2, 3}, {3, 4},
                                                {5, 6}, {6, 7}, {8, 9}, {9, 10}};

namespace {

__device__ const unsigned* local_primes() {
  static const unsigned primes[kTableWords] = PRIMES;
  return primes;
}

__device__ unsigned* local_counters() {
  static unsigned counters[kTableWords];
  return counters;
}

#define VARIABLE(kernel, name, ...)                     \
  __global__ void kernel(VariableArguments arguments) { \
    const unsigned i = threadIdx.x;                     \
    arguments.results[i] = __VA_ARGS__;                 \
  }                                                     \
  const bool kernel##_added = add_kernel(name, kernel)

VARIABLE(read_device, "__device__ array", device_primes[i]);
VARIABLE(read_constant, "__constant__ array", constant_primes[i]);
VARIABLE(read_pointer, "__device__ pointer", pointer_to_primes[i]);
VARIABLE(read_template, "__device__ template",
         i % 2 == 0 ? primes_of<short>[i] : primes_of<float>[i]);
VARIABLE(read_structs, "__device__ structs", tagged_primes[i].tag + tagged_primes[i].number);
VARIABLE(read_local, "static local", local_primes()[i]);
VARIABLE(read_literal, "string literal", static_cast<unsigned char>("\2\3\5\7\13\15\21\23"[i]));
VARIABLE(read_device_zeros, "__device__ zeros", device_zeros[i]);
VARIABLE(read_constant_zeros, "__constant__ zeros", constant_zeros[i]);

template <bool Local>
__global__ void add_to_counters(CounterArguments arguments) {
  unsigned& counter = (Local ? local_counters() : device_counters)[threadIdx.x];
  arguments.before[threadIdx.x] = counter;
  counter += arguments.addends[threadIdx.x];
}

const bool kCountersAdded = add_kernel("__device__ counters", add_to_counters<false>) &&
                            add_kernel("static local counters", add_to_counters<true>);

}  // namespace

hipError_t write_constant_table(const unsigned* words) {
  return hipMemcpyToSymbol(HIP_SYMBOL(constant_table), words, sizeof constant_table);
}

__global__ void read_constant_table(const unsigned* indices, unsigned common, unsigned* results) {
  results[global_index()] = constant_table[indices[global_index()]] + constant_table[common];
}

}  // namespace hipcts::kernels
