#pragma once

#include <cstddef>

// The table that joins device functions in .hip files to host-only tests, by name. C++17.
namespace hipcts {

inline constexpr int kMostArguments = 4;

// Enough of a type to name it in a message.
struct TypeSketch {
  enum Kind : unsigned { kOther, kBool, kSigned, kUnsigned, kFloat };
  Kind kind;
  unsigned size;
};

struct ResultTypeCheck {
  unsigned same;
  TypeSketch actual;
  TypeSketch documented;
};

// The argument of every kernel in the table: results[i] = f(columns[0][i], columns[1][i], ...).
// A null first column stands for the 32-bit values first, first + 1, ..., made on the device.
struct MapArguments {
  void* results;
  const void* columns[kMostArguments];
  unsigned count;
  unsigned first;
  ResultTypeCheck* type_check;  // filled in unless null
};

struct DeviceFunctionEntry {
  void (*kernel)(MapArguments);
  std::size_t result_size;
  std::size_t argument_sizes[kMostArguments];  // 0 past the last
};

void add_device_function_entry(const char* name, const DeviceFunctionEntry& entry);

}  // namespace hipcts
