#include "common/device/named_kernel.h"
#include "common/device/portability.h"
#include "kernels/kernel_language/address_spaces.h"

namespace hipcts::kernels {
namespace {

// Each thread moves two elements, which the compiler may join into one instruction.
template <typename T>
__device__ __forceinline__ void reverse_pairs(T* staged, const ReverseArguments& arguments) {
  constexpr unsigned kHalf = kReversedElements / 2;
  const unsigned own = threadIdx.x;
  const unsigned opposite = kHalf - 1 - own;
  const T first = static_cast<const T*>(arguments.from)[own];
  const T second = static_cast<const T*>(arguments.from)[own + kHalf];
  staged[own] = first;
  staged[own + kHalf] = second;
  __syncthreads();
  const T lower = staged[opposite];
  const T upper = staged[opposite + kHalf];
  static_cast<T*>(arguments.to)[own] = upper;
  static_cast<T*>(arguments.to)[own + kHalf] = lower;
}

template <typename T>
__global__ void reverse_through_shared(ReverseArguments arguments) {
  __shared__ T staged[kReversedElements];
  reverse_pairs(staged, arguments);
}

template <typename T>
__global__ void reverse_through_generic(ReverseArguments arguments) {
  __shared__ T staged[kReversedElements];
  reverse_pairs(arguments.staging == nullptr ? staged : static_cast<T*>(arguments.staging),
                arguments);
}

template <typename... T>
bool add_kernels() {
  (add_kernel("shared " + std::to_string(sizeof(T)), reverse_through_shared<T>), ...);
  return (add_kernel("generic " + std::to_string(sizeof(T)), reverse_through_generic<T>) && ...);
}

const bool kAdded =
    add_kernels<unsigned char, unsigned short, unsigned, unsigned long long, uint4>();

}  // namespace
}  // namespace hipcts::kernels
