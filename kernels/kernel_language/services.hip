#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

// Including it again would replace an assert of HIP's own, which is the one under test.
#ifndef assert
#include <cassert>
#endif

#include "common/device/parallel_features.h"
#include "kernels/kernel_language/services.h"

namespace hipcts::kernels {

__global__ void print_format(Format format, int one, const char* text) {
  switch (format) {
    case Format::text:
      printf("100%% plain\ttext\n");
      break;
    case Format::integers:
      printf("%d %i %u %o %x %X %hd", -one, 42 * one, -one, 8 * one, 255 * one, 255 * one,
             static_cast<short>(-3 * one));
      break;
    case Format::wide_integers:
      printf("%ld %lu %lld %llx", -5000000000L * one, 0UL - one, -9223372036854775807LL - one,
             0x123456789ABCDEF0ULL * one);
      break;
    case Format::integer_flags:
      printf("[%5d][%-5d][%05d][%+d][% d][%#x][%.3d]", one, one, -one, one, one, 16 * one, one);
      break;
    case Format::reals:
      printf("%f %.2f %e %E %g %G %a %8.3f", 1.5F * one, 0.126 * one, 12345.678 * one, 0.5 * one,
             1e-5 * one, 1e20 * one, 3.0 * one, -2.0 * one);
      break;
    case Format::characters:
      printf("%c%c%3c", 'a' * one, 'Z' * one, '!' * one);
      break;
    case Format::strings:
      printf("%s|%s|%s|%s|%s|%d", "", "1234567", "12345678", one == 1 ? "yes" : "no", text, one);
      break;
    case Format::padded_strings:
      printf("[%12s] %d [%-12s] %d %d %d", "ab", one, "cd", 2 * one, 3 * one, 4 * one);
      break;
    case Format::cut_strings:
      printf("[%.3s] %d", "abcdefghijklmnop", one);
      break;
    case Format::width_argument:
      printf("[%*d] %d", 4 * one, 7 * one, one);
      break;
    case Format::pointer:
      printf("%p", static_cast<const void*>(text));
      break;
    case Format::many_arguments:
      printf("%d %d %d %d %d %d %d %.1f %d %d %d %d %d %d %d %lld", one, 2 * one, 3 * one, 4 * one,
             5 * one, 6 * one, 7 * one, 8.0 * one, 9 * one, 10 * one, 11 * one, 12 * one, 13 * one,
             14 * one, 15 * one, 16LL * one);
      break;
    case Format::run_time_format:
      printf(text, one);
      break;
  }
}

__global__ void print_lines(unsigned lines) {
  const unsigned thread = rank_in_grid();
  if (thread % 3 == 0) return;
  for (unsigned line = 0; line < lines; ++line) {
    if (thread % 2 == 0) {
      printf("%u %u even\n", thread, line);
    } else {
      printf("%u %u %s\n", thread, line, "odd");
    }
  }
}

// <cassert> is left out on purpose: it would replace the assert() that HIP's header brings.
__global__ void assert_seven(int value, int* passed) {
  if (threadIdx.x == 70) assert(value == 7);
  passed[threadIdx.x] = 1;
}

__global__ void abort_unless_seven(int value, int* passed) {
  if (threadIdx.x == 70 && value != 7) HIPCTS_ABORT_KERNEL();
  passed[threadIdx.x] = 1;
}

__global__ void allocate_blocks(Block* blocks) {
  const unsigned thread = rank_in_grid();
  const std::size_t size = blocks[thread].size;
  auto* const bytes = static_cast<unsigned char*>(malloc(size));
  blocks[thread].address = bytes;
  for (std::size_t i = 0; bytes != nullptr && i < size; ++i) bytes[i] = thread + i;
}

__global__ void sum_and_free_blocks(const Block* blocks, unsigned count, unsigned* sums) {
  const Block block = blocks[(rank_in_grid() + count - 1) % count];
  unsigned sum = 0;
  for (unsigned i = 0; block.address != nullptr && i < block.size; ++i) {
    sum += block.address[i] * (i + 1);
  }
  sums[rank_in_grid()] = sum;
  free(block.address);
}

namespace {

struct Counted {
  __device__ Counted() {}
  __device__ ~Counted() { *count += 100; }
  __device__ void count_in(unsigned* total) { *(count = total) += made; }

  unsigned made = 1;
  unsigned* count = nullptr;
};

// Keeps the compiler from doing without the heap.
__device__ __noinline__ void count_all(Counted* objects, unsigned size, unsigned* total) {
  for (unsigned i = 0; i < size; ++i) objects[i].count_in(total);
}

}  // namespace

__global__ void make_and_delete_objects(unsigned* counts) {
  const unsigned thread = rank_in_grid();
  const unsigned size = thread % 5 + 1;
  counts[thread] = 0;
  auto* const one = new Counted;
  auto* const many = new Counted[size];
  count_all(one, 1, counts + thread);
  count_all(many, size, counts + thread);
  delete one;
  delete[] many;
}

}  // namespace hipcts::kernels
