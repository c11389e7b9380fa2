#include "common/hip/bytes.h"

#include <cstring>

#include "common/device/steps.h"
#include "common/hip/buffer.h"
#include "common/hip/launch.h"
#include "common/hip/status.h"
#include "common/program/calls.h"

namespace hipcts {
namespace {

constexpr unsigned kAddend = 0x3B1D5977;

}  // namespace

void enqueue_scramble(void* address, std::size_t size, hipStream_t stream) {
  auto* const words = static_cast<unsigned*>(address);
  const unsigned count = size / sizeof(unsigned);
  launch(kernels::triple_and_add, covering(count, stream), words, words, count, kAddend);
}

void scramble(reference::Bytes& bytes) {
  for (std::size_t i = 0; i + sizeof(unsigned) <= bytes.size(); i += sizeof(unsigned)) {
    unsigned word = 0;
    std::memcpy(&word, &bytes[i], sizeof word);
    word = word * 3 + kAddend;
    std::memcpy(&bytes[i], &word, sizeof word);
  }
}

reference::Bytes read_bytes(const void* address, std::size_t size) {
  reference::Bytes bytes(size, kPoison);
  const HarnessCalls unnoted;
  REQUIRE_HIP(hipMemcpy(bytes.data(), address, size, hipMemcpyDefault));
  return bytes;
}

void write_bytes(void* address, const reference::Bytes& bytes) {
  const HarnessCalls unnoted;
  REQUIRE_HIP(hipMemcpy(address, bytes.data(), bytes.size(), hipMemcpyDefault));
  REQUIRE_HIP(hipStreamSynchronize(nullptr));
}

}  // namespace hipcts
