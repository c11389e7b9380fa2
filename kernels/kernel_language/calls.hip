// C++ in device code. Each row takes two words, so that neighbouring lanes take different paths.
#include "common/device/function.h"

namespace hipcts::kernels {
namespace {

// At most 6 deep, which fits the default stack of 1 KiB.
__device__ __noinline__ unsigned tree(unsigned depth, unsigned seed) {
  if (depth == 0) return seed;
  return 3 * tree(depth - 1, seed + 1) ^ tree(depth / 2, seed * 5);
}

__device__ __noinline__ unsigned odd_step(unsigned depth, unsigned seed);
__device__ __noinline__ unsigned even_step(unsigned depth, unsigned seed) {
  return depth == 0 ? seed : odd_step(depth - 1, seed + 7) * 3 + depth;
}
__device__ __noinline__ unsigned odd_step(unsigned depth, unsigned seed) {
  return depth == 0 ? ~seed : even_step(depth - 1, seed * 5) ^ seed;
}

using Operation = unsigned (*)(unsigned);
__device__ __noinline__ unsigned increment(unsigned x) { return x + 1; }
__device__ __noinline__ unsigned square(unsigned x) { return x * x; }
__device__ __noinline__ unsigned invert(unsigned x) { return ~x; }

__device__ __noinline__ unsigned apply(Operation operation, unsigned x) { return operation(x); }

__device__ unsigned by_pointer(unsigned choice, unsigned x) {
  return apply(choice % 3 == 0 ? increment : choice % 3 == 1 ? square : invert, x);
}

class Shape {
 public:
  __device__ explicit Shape(unsigned& destroyed) : destroyed_(destroyed) {}
  __device__ virtual ~Shape() { destroyed_ += 1; }
  __device__ virtual unsigned of(unsigned x) const { return x + 1; }

 protected:
  unsigned& destroyed_;
};

// A first base, so that the second is at an offset and its calls go through thunks.
struct Padding {
  __device__ virtual ~Padding() {}
  unsigned factor = 0;
};

struct Square : Padding, Shape {
  __device__ Square(unsigned& destroyed, unsigned x) : Shape(destroyed) { factor = x; }
  __device__ ~Square() override { destroyed_ += 10; }
  __device__ unsigned of(unsigned x) const override { return x * factor; }
};

struct Inverse : Shape {
  __device__ explicit Inverse(unsigned& destroyed) : Shape(destroyed) {}
  __device__ ~Inverse() override { destroyed_ += 100; }
  __device__ unsigned of(unsigned x) const override { return ~x; }
};

__device__ __noinline__ unsigned ask(const Shape& shape, unsigned x) { return shape.of(x); }
__device__ __noinline__ void destroy(Shape* shape) { shape->~Shape(); }

// Gives the virtual function's result, or else what the destructors counted.
__device__ unsigned by_object(unsigned choice, unsigned x, bool count_destructors) {
  alignas(Square) char room[sizeof(Square)];
  unsigned destroyed = 0;
  Shape* const shape = choice % 3 == 0   ? new (room) Shape(destroyed)
                       : choice % 3 == 1 ? static_cast<Shape*>(new (room) Square(destroyed, x))
                                         : new (room) Inverse(destroyed);
  const unsigned result = ask(*shape, x);
  destroy(shape);
  return count_destructors ? destroyed : result;
}

struct Operations {
  unsigned x;
  __device__ __noinline__ unsigned increment() const { return x + 1; }
  __device__ __noinline__ unsigned square() const { return x * x; }
  __device__ __noinline__ unsigned invert() const { return ~x; }
};

__device__ unsigned by_member_pointer(unsigned choice, unsigned x) {
  const auto member = choice % 3 == 0   ? &Operations::increment
                      : choice % 3 == 1 ? &Operations::square
                                        : &Operations::invert;
  return (Operations{x}.*member)();
}

template <typename First, typename... Rest>
__device__ unsigned call_nth(unsigned n, const First& first, const Rest&... rest) {
  if constexpr (sizeof...(Rest) != 0) {
    if (n != 0) return call_nth(n - 1, rest...);
  }
  return first(1U);
}

__device__ unsigned by_lambda(unsigned choice, unsigned x) {
  unsigned late = 0;
  const auto by_value = [x](unsigned step) { return x + step; };
  const auto by_reference = [&late](auto) { return late * late; };
  const auto by_initializer = [inverse = ~x](auto one) { return inverse * one; };
  late = x;
  x = 0;
  return call_nth(choice % 3, by_value, by_reference, by_initializer);
}

// More than fits the registers that carry arguments and results.
struct Words {
  unsigned word[40];
};

__device__ __noinline__ Words running_sums(Words words) {
  for (int i = 1; i < 40; ++i) words.word[i] += words.word[i - 1];
  return words;
}

__device__ unsigned by_large_value(unsigned choice, unsigned x) {
  Words words;
  for (unsigned i = 0; i < 40; ++i) words.word[i] = x ^ i;
  const Words sums = running_sums(words);
  return sums.word[choice % 40] - words.word[choice % 40];
}

template <typename... Arguments>
__device__ __noinline__ unsigned sum_up_to(unsigned count, Arguments... arguments) {
  unsigned sum = 0;
  unsigned index = 0;
  ((sum += index++ < count ? arguments : 0), ...);
  return sum;
}

template <unsigned... Index>
__device__ unsigned by_many_arguments(unsigned choice, unsigned x,
                                      std::integer_sequence<unsigned, Index...>) {
  return sum_up_to(choice % 40, (x ^ Index)...);
}

// Fills an array, then follows a chain of indices through it, changing each element on the way.
template <typename T, unsigned Size>
__device__ unsigned walk_array(unsigned at, unsigned x) {
  T array[Size];
#pragma unroll 1
  for (unsigned i = 0; i < Size; ++i) {
    const unsigned value = x + i * i;
    array[i] = static_cast<T>(value);
  }
  for (int step = 0; step < 16; ++step) at = 5 * at + static_cast<unsigned>(array[at % Size]++);
  return at;
}

// All of the values are live at once, which is more than a block of 1024 has registers for.
__device__ unsigned spill(unsigned rounds, unsigned x) {
  constexpr unsigned kCount = 150;
  unsigned live[kCount];
#pragma unroll
  for (unsigned i = 0; i < kCount; ++i) live[i] = x ^ i;
#pragma unroll 1
  for (unsigned round = 0; round < rounds % 4; ++round) {
#pragma unroll
    for (unsigned i = 0; i < kCount; ++i) live[i] += live[(i + 1) % kCount] >> 1;
  }
  unsigned sum = 0;
#pragma unroll
  for (const unsigned value : live) sum += value;
  return sum;
}

__device__ __noinline__ void square_in_place(unsigned* word) { *word *= *word; }

// One pointer, to private, shared or global memory from lane to lane.
__device__ unsigned global_words[1024];
__device__ unsigned by_generic_pointer(unsigned choice, unsigned x) {
  __shared__ unsigned shared_words[1024];
  unsigned private_word = x;
  unsigned& shared_word = shared_words[threadIdx.x] = x + 1;
  unsigned& global_word = global_words[global_index() % 1024] = x + 2;
  square_in_place(choice % 3 == 0 ? &private_word : choice % 3 == 1 ? &shared_word : &global_word);
  return private_word + 3 * shared_word + 5 * global_word;
}

// Counts the steps of the Collatz sequence, with every way to leave or skip part of a loop.
__device__ unsigned collatz_steps(unsigned most, unsigned x) {
  unsigned steps = 0;
  for (x = x % 1000 + 1;; ++steps) {
    if (steps == most % 64) break;
    switch (x % 4) {
      case 1:
        if (x == 1) return steps;
        [[fallthrough]];
      case 3:
        x = 3 * x + 1;
        continue;
      default:
        x /= 2;
    }
  }
  return steps + 1000 * x;
}

}  // namespace

// A pointer that the loader has to fill in.
__device__ Operation operation_table[] = {increment, square, invert};

#define LANGUAGE_ROW(name, ...) \
  DEVICE_FUNCTION(name, unsigned, (unsigned a, unsigned x), __VA_ARGS__)

LANGUAGE_ROW("recursion", tree(a % 6, x));
LANGUAGE_ROW("mutual recursion", even_step(a % 6, x));
LANGUAGE_ROW("function pointer", by_pointer(a, x));
LANGUAGE_ROW("table of function pointers", operation_table[a % 3](x));
LANGUAGE_ROW("member function pointer", by_member_pointer(a, x));
LANGUAGE_ROW("virtual function", by_object(a, x, false));
LANGUAGE_ROW("virtual destructor", by_object(a, x, true));
LANGUAGE_ROW("lambda", by_lambda(a, x));
LANGUAGE_ROW("large value", by_large_value(a, x));
LANGUAGE_ROW("many arguments", by_many_arguments(a, x, std::make_integer_sequence<unsigned, 40>{}));
LANGUAGE_ROW("13 private words", walk_array<unsigned, 13>(a, x));
LANGUAGE_ROW("301 private bytes", walk_array<unsigned char, 301>(a, x));
LANGUAGE_ROW("301 private shorts", walk_array<unsigned short, 301>(a, x));
LANGUAGE_ROW("2048 private long words", walk_array<unsigned long long, 2048>(a, x));
LANGUAGE_ROW("spilled values", spill(a, x));
LANGUAGE_ROW("generic pointer", by_generic_pointer(a, x));
LANGUAGE_ROW("divergent loop", collatz_steps(a, x));

}  // namespace hipcts::kernels
