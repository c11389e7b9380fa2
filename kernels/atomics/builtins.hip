#include <utility>

#include "kernels/atomics/builtins.h"
#include "kernels/atomics/kernel.h"

namespace hipcts::kernels {
namespace {

#if HIPCTS_AMD
// In the order of AtomicOrder. A load, or a comparison that fails, cannot release, and a store
// cannot acquire.
constexpr int kOrders[]{__ATOMIC_RELAXED, __ATOMIC_ACQUIRE, __ATOMIC_RELEASE, __ATOMIC_ACQ_REL,
                        __ATOMIC_SEQ_CST};
constexpr int kLoadOrders[]{__ATOMIC_RELAXED, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED, __ATOMIC_ACQUIRE,
                            __ATOMIC_SEQ_CST};
constexpr int kStoreOrders[]{__ATOMIC_RELAXED, __ATOMIC_RELAXED, __ATOMIC_RELEASE, __ATOMIC_RELEASE,
                             __ATOMIC_SEQ_CST};
constexpr int kScopes[]{__HIP_MEMORY_SCOPE_SINGLETHREAD, __HIP_MEMORY_SCOPE_WAVEFRONT,
                        __HIP_MEMORY_SCOPE_WORKGROUP, __HIP_MEMORY_SCOPE_AGENT,
                        __HIP_MEMORY_SCOPE_SYSTEM};

template <int Index, int Pairs>
struct Constants {
  static constexpr OrderAndScope kPair = order_and_scope(Index, Pairs);
  static constexpr int kOrder = kOrders[static_cast<int>(kPair.order)];
  static constexpr int kLoad = kLoadOrders[static_cast<int>(kPair.order)];
  static constexpr int kStore = kStoreOrders[static_cast<int>(kPair.order)];
  static constexpr int kScope = kScopes[static_cast<int>(kPair.scope)];
};

#define BUILTIN(Row, function)                                       \
  struct Row {                                                       \
    static constexpr const char* kName = #function;                  \
    template <typename With, typename T>                             \
    static __device__ auto call(T* cell, T operand, T /*compare*/) { \
      return function(cell, operand, With::kOrder, With::kScope);    \
    }                                                                \
  }

BUILTIN(FetchAdd, __hip_atomic_fetch_add);
BUILTIN(FetchMin, __hip_atomic_fetch_min);
BUILTIN(FetchMax, __hip_atomic_fetch_max);
BUILTIN(FetchAnd, __hip_atomic_fetch_and);
BUILTIN(FetchOr, __hip_atomic_fetch_or);
BUILTIN(FetchXor, __hip_atomic_fetch_xor);
BUILTIN(Exchange, __hip_atomic_exchange);
#if __has_builtin(__hip_atomic_fetch_sub)
BUILTIN(FetchSub, __hip_atomic_fetch_sub);
#endif

struct LoadThenStore {
  static constexpr const char* kName = "__hip_atomic_load";
  template <typename With, typename T>
  static __device__ auto call(T* cell, T operand, T /*compare*/) {
    const auto old = __hip_atomic_load(cell, With::kLoad, With::kScope);
    __hip_atomic_store(cell, operand, With::kStore, With::kScope);
    return old;
  }
};

// The value that a comparison saw, with every bit flipped if its answer does not go with that.
template <typename T>
__device__ T seen_if_consistent(bool stored, T seen, T compare) {
  return stored == (to_word(seen) == to_word(compare)) ? seen : from_word<T>(~to_word(seen));
}

struct Strong {
  static constexpr const char* kName = "__hip_atomic_compare_exchange_strong";
  template <typename With, typename T>
  static __device__ T call(T* cell, T operand, T compare) {
    T seen = compare;
    const bool stored = __hip_atomic_compare_exchange_strong(cell, &seen, operand, With::kOrder,
                                                             With::kLoad, With::kScope);
    return seen_if_consistent(stored, seen, compare);
  }
};

// It may fail for no reason, but not for ever.
struct Weak {
  static constexpr const char* kName = "__hip_atomic_compare_exchange_weak";
  template <typename With, typename T>
  static __device__ T call(T* cell, T operand, T compare) {
    T seen = compare;
    bool stored = false;
    while (!stored && to_word(seen) == to_word(compare)) {
      stored = __hip_atomic_compare_exchange_weak(cell, &seen, operand, With::kOrder, With::kLoad,
                                                  With::kScope);
    }
    return seen_if_consistent(stored, seen, compare);
  }
};

template <typename Row, typename T, int... Indices>
__device__ __forceinline__ T call_with_pair(T* cell, const AtomicCall& call,
                                            std::integer_sequence<int, Indices...>) {
  constexpr int kPairs = sizeof...(Indices);
  const int index = static_cast<int>(blockIdx.x * kPairs / gridDim.x);
  const T operand = from_word<T>(call.operand);
  const T compare = from_word<T>(call.compare);
  T old{};
  static_cast<void>(
      ((index == Indices &&
        (old = Row::template call<Constants<Indices, kPairs>>(cell, operand, compare), true)) ||
       ...));
  return old;
}

// As atomic_kernel, in its plain form alone.
template <typename Row, typename T>
__global__ void __launch_bounds__(kAtomicBlock) builtin_kernel(AtomicArguments arguments) {
  constexpr std::make_integer_sequence<int, std::is_same_v<T, unsigned> ? kEveryPair : kEachOnce>
      kIndices;
  __shared__ T shared[kAtomicBlock];
  T* const global = static_cast<T*>(arguments.cells);
  const unsigned first = blockIdx.x * arguments.shared_cells;
  const bool copies = threadIdx.x < arguments.shared_cells;
  if (copies) shared[threadIdx.x] = global[first + threadIdx.x];
  __syncthreads();

  const AtomicCall call = arguments.calls[global_index()];
  arguments.returned[global_index()] =
      to_word(arguments.shared_cells != 0
                  ? call_with_pair<Row>(shared + (call.cell - first), call, kIndices)
                  : call_with_pair<Row>(global + call.cell, call, kIndices));
  using Result = decltype(Row::template call<Constants<0, kEachOnce>>(global, T{}, T{}));
  *arguments.has_documented_type = kIsSameToACaller<Result, T>;

  __syncthreads();
  if (copies) global[first + threadIdx.x] = shared[threadIdx.x];
}

template <typename T, typename... Rows>
void add_builtins(const std::string& type) {
  (add_kernel(Rows::kName + (" " + type), builtin_kernel<Rows, T>), ...);
}

template <typename T>
void add_type(const std::string& type) {
  add_builtins<T, FetchAdd, Exchange, Strong, Weak, LoadThenStore>(type);
#if __has_builtin(__hip_atomic_fetch_sub)
  add_builtins<T, FetchSub>(type);
#else
  leave_out_kernels({"__hip_atomic_fetch_sub *"});
#endif
  if constexpr (std::is_integral_v<T>) add_builtins<T, FetchAnd, FetchOr, FetchXor>(type);
  if constexpr (std::is_integral_v<T> || __clang_major__ >= 17) {
    add_builtins<T, FetchMin, FetchMax>(type);
  } else {
    leave_out_kernels({"__hip_atomic_fetch_m@(in|ax) @(Float|Double)"});
  }
}

const bool kAdded = [] {
  add_type<unsigned>("Unsigned");
  add_type<unsigned long long>("UnsignedLongLong");
  add_type<float>("Float");
  add_type<double>("Double");
  add_builtins<int, FetchMin, FetchMax>("Int");
  add_builtins<long long, FetchMin, FetchMax>("LongLong");
  return true;
}();
#else
LEFT_OUT_KERNELS("__hip_atomic_*");
#endif

}  // namespace
}  // namespace hipcts::kernels
