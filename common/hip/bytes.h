#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

#include "common/reference/boxes.h"

namespace hipcts {

// Launches a kernel that changes every whole word of the bytes; scramble() is its reference.
void enqueue_scramble(void* address, std::size_t size, hipStream_t stream = nullptr);
void scramble(reference::Bytes& bytes);

reference::Bytes read_bytes(const void* address, std::size_t size);
void write_bytes(void* address, const reference::Bytes& bytes);

inline void* offset_by(const void* address, std::size_t bytes) {
  return const_cast<char*>(static_cast<const char*>(address)) + bytes;
}

}  // namespace hipcts
