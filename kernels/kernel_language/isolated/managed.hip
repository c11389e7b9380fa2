#include <hip/hip_runtime.h>

#include "kernels/kernel_language/data.h"

using namespace hipcts::kernels;

__managed__ unsigned primes[kTableWords] = {2, 3, 5, 7, 11, 13, 17, 19};
__managed__ unsigned counters[kTableWords];

extern "C" {

unsigned* primes_on_host() { return primes; }
unsigned* counters_on_host() { return counters; }

__global__ void read_managed_primes(VariableArguments arguments) {
  arguments.results[threadIdx.x] = primes[threadIdx.x];
}

__global__ void add_to_managed_counters(CounterArguments arguments) {
  arguments.before[threadIdx.x] = counters[threadIdx.x];
  counters[threadIdx.x] += arguments.addends[threadIdx.x];
}

}  // extern "C"
