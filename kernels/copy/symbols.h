#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

inline constexpr unsigned kSymbolWords = 4201;

enum class Space { device, constant };

// What HIP_SYMBOL gives for an array of kSymbolWords in that space.
const void* symbol_in(Space space);

// These reach the arrays by name, so they owe nothing to the calls under test.
__global__ void load_symbol(unsigned* words, Space space);
__global__ void store_device_symbol(const unsigned* words);
__global__ void locate_device_symbol(void** address);

// A third variable, which nothing else changes.
struct Greeting {
  char text[13];
};
inline constexpr Greeting kGreeting{"hello, world"};

// These call the overloads that take the variable itself, with their default arguments.
hipError_t copy_from_greeting(Greeting* to);
hipError_t greeting_size(size_t* size);
hipError_t greeting_address(void** address);

}  // namespace hipcts::kernels
