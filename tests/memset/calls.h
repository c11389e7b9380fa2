#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/check/default_streams.h"
#include "common/reference/boxes.h"

// Every memset behind one signature, so that each promise is written once for all of them.
namespace hipcts {

struct MemsetArguments {
  void* address;
  reference::Extent extent;  // of the memory; the width is the pitch
  reference::Extent box;     // the width counts bytes
  std::uint32_t value;
  hipStream_t stream = nullptr;
};

struct MemsetCall {
  std::string function;
  int rank;
  std::size_t value_size;
  StreamChoice stream;
  hipError_t (*invoke)(const MemsetArguments&);

  bool is_asynchronous() const { return function.find("Async") != std::string::npos; }
};

const std::vector<MemsetCall>& memset_calls();

}  // namespace hipcts
