#pragma once

#include <cstddef>

// Libraries with the same names in them and different code. Each has a variable `total` on the
// device, and a kernel that makes it total * multiplier + addend.
namespace hipcts::kernels {

struct CounterLibrary {
  const char* name;
  unsigned start;
  unsigned multiplier;
};

constexpr CounterLibrary kFirstCounter{"process/first_counter", 5, 3};
constexpr CounterLibrary kSecondCounter{"process/second_counter", 7, 11};
constexpr CounterLibrary kManagedCounter{"process/managed_counter", 13, 17};

// The second one also has an array of this size.
constexpr std::size_t kCounterArrayBytes = 4 << 20;

// Their host functions, which return a hipError_t and leave no work in flight.
using SelectDevice = int(int device);
using AdvanceTotal = int(unsigned addend);
using ReadTotal = int(unsigned* value);

}  // namespace hipcts::kernels
