#pragma once

#include <string>
#include <vector>

#include "common/check/default_streams.h"
#include "common/hip/memory_operand.h"

// Every copy call behind one signature, so that each promise is written once for all of them.
namespace hipcts {

using OperandKinds = std::vector<OperandKind>;

// How a call learns the direction.
enum class Direction { by_name, by_memcpy_kind, by_memory_types, by_addresses };

struct CopyCall {
  std::string function;
  int rank;
  StreamChoice stream;
  Direction direction;
  OperandKinds to;
  OperandKinds from;
  hipError_t (*invoke)(const MemcpyArguments&);
  // A function that takes both memory and arrays has a second suite, <Function>WithArrays.
  bool is_with_arrays_suite = false;

  bool uses_arrays() const;
  // These deprecated calls take an array as one run of bytes.
  bool takes_array_as_bytes() const {
    return function.starts_with("hipMemcpyToArray") || function.starts_with("hipMemcpyFromArray");
  }
  bool is_batch() const { return function.find("Batch") != std::string::npos; }
  bool is_asynchronous() const { return function.find("Async") != std::string::npos; }
};

const std::vector<CopyCall>& copy_calls();

}  // namespace hipcts
