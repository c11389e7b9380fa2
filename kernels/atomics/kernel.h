#pragma once

#include <hip/hip_runtime.h>

#include <string>
#include <type_traits>

#include "common/device/named_kernel.h"
#include "common/device/parallel_features.h"
#include "kernels/atomics/arguments.h"

// Declares Row, which calls `function` with a cell and the arguments that follow.
#define ATOMIC(Row, function, ...)                                                \
  struct Row {                                                                    \
    static constexpr const char* kName = #function;                               \
    template <typename T>                                                         \
    static __device__ auto call(T* cell, T operand, [[maybe_unused]] T compare) { \
      return function(cell, __VA_ARGS__);                                         \
    }                                                                             \
  }

namespace hipcts::kernels {

// As long and long long are.
// NOLINTBEGIN(misc-redundant-expression): it is only where A is B
template <typename A, typename B>
constexpr bool kIsSameToACaller =
    std::is_same_v<A, B> || (std::is_integral_v<A> && std::is_integral_v<B> &&
                             sizeof(A) == sizeof(B) && std::is_signed_v<A> == std::is_signed_v<B>);
// NOLINTEND(misc-redundant-expression)

template <typename Row, typename T>
__device__ __forceinline__ void call_atomic(const AtomicArguments& arguments, T* cell,
                                            bool keep_result) {
  const AtomicCall call = arguments.calls[global_index()];
  const T operand = from_word<T>(call.operand);
  const T compare = from_word<T>(call.compare);
  using Result = decltype(Row::call(cell, operand, compare));
  if constexpr (!std::is_void<Result>::value) {
    if (keep_result) {
      arguments.returned[global_index()] = to_word(Row::call(cell, operand, compare));
      *arguments.has_documented_type = kIsSameToACaller<Result, T>;
      return;
    }
  }
  // Or the compiler merges the two calls, and no instruction without a result is tested.
  asm volatile("" ::: "memory");
  Row::call(cell, operand, compare);
}

template <typename Row, typename T>
__global__ void __launch_bounds__(kAtomicBlock) atomic_kernel(AtomicArguments arguments) {
  using Word = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;
  __shared__ Word shared_words[kAtomicBlock];
  const unsigned first = blockIdx.x * arguments.shared_cells;
  Word* const global_word = static_cast<Word*>(arguments.cells) + first + threadIdx.x;
  const bool copies = threadIdx.x < arguments.shared_cells;
  if (copies) shared_words[threadIdx.x] = *global_word;
  __syncthreads();

  const unsigned cell = arguments.calls[global_index()].cell;
  T* const global = static_cast<T*>(arguments.cells);
  T* const shared = reinterpret_cast<T*>(shared_words);
  const bool in_shared = arguments.shared_cells != 0;
  const bool keep_result = arguments.form != AtomicForm::result_unused;
  if (arguments.form == AtomicForm::generic_pointer) {
    call_atomic<Row>(arguments, in_shared ? shared + (cell - first) : global + cell, true);
  } else if (in_shared) {
    call_atomic<Row>(arguments, shared + (cell - first), keep_result);
  } else if (arguments.form == AtomicForm::same_address) {
    call_atomic<Row>(arguments, global, true);
  } else {
    call_atomic<Row>(arguments, global + cell, keep_result);
  }

  __syncthreads();
  if (copies) *global_word = shared_words[threadIdx.x];
}

// Adds "atomicAdd Int" and so on.
template <typename T, typename... Rows>
void add_atomics(const std::string& type) {
  (add_kernel(Rows::kName + (" " + type), atomic_kernel<Rows, T>), ...);
}

}  // namespace hipcts::kernels
