#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

// What device code asks of the host: printing, stopping, and memory from the heap.
namespace hipcts::kernels {

enum class Format {
  text,
  integers,
  wide_integers,
  integer_flags,
  reals,
  characters,
  strings,
  padded_strings,
  cut_strings,
  width_argument,
  pointer,
  many_arguments,
  run_time_format,
};

// For one thread. `one` is 1, and `text` a string of 200 characters that ends in "%d".
__global__ void print_format(Format format, int one, const char* text);
// Each thread whose index is no multiple of 3 prints "<index> <line> odd" or "<index> <line> even"
// for line 0 to `lines` - 1.
__global__ void print_lines(unsigned lines);

// Thread 70 stops the kernel unless `value` is 7. Each thread that goes on stores 1.
__global__ void assert_seven(int value, int* passed);
__global__ void abort_unless_seven(int value, int* passed);

struct Block {
  unsigned char* address;
  std::size_t size;
};

// Thread i allocates blocks[i], and fills its byte n with i + n.
__global__ void allocate_blocks(Block* blocks);
// Thread i of `count` sums the bytes of the block before its own, each times its place from 1, and
// frees that block.
__global__ void sum_and_free_blocks(const Block* blocks, unsigned count, unsigned* sums);

// Thread i makes one object and an array of i % 5 + 1 more, and deletes them. Each object adds 1 to
// counts[i] when made, and 100 when destroyed.
__global__ void make_and_delete_objects(unsigned* counts);

}  // namespace hipcts::kernels
