#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace hipcts::kernels {

// Each of these launches with <<< >>> in the null stream, and does not wait.

// Passes the nth word as a bool, char, double, short, float, long long, unsigned char and int in
// turn, as the parameters' types convert it. One thread stores them all as doubles.
void launch_with_scalars(const std::vector<int>& words, double* received);

// With padding inside and behind, and more alignment than any scalar has.
struct alignas(64) WithPadding {
  char first;
  double second;
  short third;
};
// Passes `before`, an empty object, `padded` and `after`. One thread stores the five numbers.
void launch_with_structs(char before, const WithPadding& padded, char after, double* received);

// With the pointer that follows it, the 4 KiB that arguments may take.
struct LargeArgument {
  unsigned words[1022];
};
// Thread i adds i to its own copy of word 0, and then stores the sum of words 0 and i.
void launch_with_large_argument(const LargeArgument& argument, unsigned* sums);

// Thread i of `count` stores factor * i + offset, computed by what the name says.
void launch_with_lambda(unsigned count, unsigned factor, unsigned offset, unsigned* results);
void launch_with_functor(unsigned count, unsigned factor, unsigned offset, unsigned* results);

// Thread i of 64 stores i * 7 in the first instance, i * 0.5 in the second.
void launch_template_instances(int* whole, double* real);

inline constexpr unsigned kLaunchBound = 96;
// Thread i stores i.
__global__ void count_within_bound(unsigned* results);
__global__ void count_within_bound_and_hint(unsigned* results);

inline constexpr unsigned kTableWords = 8;
inline constexpr unsigned kPrimes[kTableWords] = {2, 3, 5, 7, 11, 13, 17, 19};

// Kernels that take this have thread i of kTableWords read element i of some variable.
struct VariableArguments {
  unsigned* results;
};

// Thread i adds addends[i] to element i of a variable, and stores what it held.
struct CounterArguments {
  const unsigned* addends;
  unsigned* before;
};

inline constexpr unsigned kConstantWords = 8192;
[[nodiscard]] hipError_t write_constant_table(const unsigned* words);
// Thread i stores the word at indices[i] plus the word at `common`.
__global__ void read_constant_table(const unsigned* indices, unsigned common, unsigned* results);

}  // namespace hipcts::kernels
