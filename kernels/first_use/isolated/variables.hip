#include <hip/hip_runtime.h>

#include "kernels/first_use/variables.h"

using namespace hipcts::kernels;

__device__ unsigned device_variable[kVariableWords] =
    HIPCTS_FIRST_WORDS(first_word_in(VariableSpace::device));
__constant__ unsigned constant_variable[kVariableWords] =
    HIPCTS_FIRST_WORDS(first_word_in(VariableSpace::constant));
__managed__ unsigned managed_variable[kVariableWords] =
    HIPCTS_FIRST_WORDS(first_word_in(VariableSpace::managed));

// On AMD the runtime gives kernels this address. If it has not, the test fails without a GPU fault.
static __device__ unsigned* managed_or_null() {
  unsigned* volatile address = managed_variable;
  return address;
}

extern "C" {

// What HIP_SYMBOL gives. For the managed variable it is also its address.
void* symbol_of(VariableSpace space) {
  if (space == VariableSpace::managed) return managed_variable;
  return space == VariableSpace::device ? device_variable : constant_variable;
}

__global__ void load_variable(unsigned* to, VariableSpace space) {
  const unsigned i = threadIdx.x;
  if (space == VariableSpace::device) to[i] = device_variable[i];
  if (space == VariableSpace::constant) to[i] = constant_variable[i];
  if (space == VariableSpace::managed && managed_or_null() != nullptr) to[i] = managed_variable[i];
}

__global__ void store_variable(const unsigned* from, unsigned first, VariableSpace space) {
  const unsigned i = threadIdx.x;
  if (space == VariableSpace::device) device_variable[first + i] = from[i];
  if (space == VariableSpace::managed && managed_or_null() != nullptr)
    managed_variable[first + i] = from[i];
}

}  // extern "C"
