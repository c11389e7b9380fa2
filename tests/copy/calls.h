#pragma once

#include "common/check/default_streams.h"
#include "tests/copy/endpoint.h"

// Every copy call behind one signature, so that each promise is written once for all of them.
namespace hipcts {

struct Copy {
  Side to;
  Side from;
  Extent box;
  hipMemcpyKind kind;
  hipStream_t stream;
};

using Places = std::vector<Place>;

// How a call learns the direction.
enum class Direction {
  fixed,        // by its name
  kind,         // hipMemcpyKind
  memory_types  // a hipMemoryType for each side
};

struct CopyCall {
  std::string function;
  int rank;
  StreamChoice issue;
  Direction direction;
  Places to;
  Places from;
  hipError_t (*make)(const Copy&);
  // For a function's second row, which takes arrays as well.
  std::string variant{};

  bool uses_arrays() const;
  // These deprecated calls take an array as one run of bytes.
  bool takes_array_as_bytes() const {
    return function.starts_with("hipMemcpyToArray") || function.starts_with("hipMemcpyFromArray");
  }
  bool is_asynchronous() const { return function.find("Async") != std::string::npos; }
};

const std::vector<CopyCall>& copy_calls();

}  // namespace hipcts
