#pragma once

#include "common/device/portability.h"
#include "kernels/litmus/instances.h"

#if !HIPCTS_AMD
#include <cuda/atomic>
#endif

// Atomics with a scope and an order. HIP has none on NVIDIA, where CUDA's stand in.
namespace hipcts::kernels::litmus {

#if HIPCTS_AMD

template <Scope Reach, Order Ordering>
struct Atomic {
  static constexpr int kScope = __HIP_MEMORY_SCOPE_WAVEFRONT + static_cast<int>(Reach);
  static constexpr int kOrder = Ordering == Order::acquire   ? __ATOMIC_ACQUIRE
                                : Ordering == Order::release ? __ATOMIC_RELEASE
                                : Ordering == Order::seq_cst ? __ATOMIC_SEQ_CST
                                                             : __ATOMIC_RELAXED;

  __device__ unsigned load() const { return __hip_atomic_load(word, kOrder, kScope); }
  __device__ void store(unsigned value) const { __hip_atomic_store(word, value, kOrder, kScope); }
  __device__ unsigned add(unsigned value) const {
    return __hip_atomic_fetch_add(word, value, kOrder, kScope);
  }

  unsigned* word;
};

#else

template <Scope Reach, Order Ordering>
struct Atomic {
  using Reference = cuda::atomic_ref<unsigned, Reach == Scope::system   ? cuda::thread_scope_system
                                               : Reach == Scope::device ? cuda::thread_scope_device
                                                                        : cuda::thread_scope_block>;
  static constexpr auto kOrder = Ordering == Order::acquire   ? cuda::memory_order_acquire
                                 : Ordering == Order::release ? cuda::memory_order_release
                                 : Ordering == Order::seq_cst ? cuda::memory_order_seq_cst
                                                              : cuda::memory_order_relaxed;

  __device__ unsigned load() const { return Reference(*word).load(kOrder); }
  __device__ void store(unsigned value) const { Reference(*word).store(value, kOrder); }
  __device__ unsigned add(unsigned value) const {
    return Reference(*word).fetch_add(value, kOrder);
  }

  unsigned* word;
};

#endif

template <Scope Reach>
__device__ void thread_fence() {
  if constexpr (Reach == Scope::system) {
    __threadfence_system();
  } else if constexpr (Reach == Scope::device) {
    __threadfence();
  } else {
    __threadfence_block();
  }
}

}  // namespace hipcts::kernels::litmus
