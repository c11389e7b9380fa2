#include "common/check/usable.h"

#include <fmt/format.h>

#include "common/check/compare.h"
#include "common/device/steps.h"
#include "common/hip/buffer.h"
#include "common/hip/bytes.h"
#include "common/hip/device.h"
#include "common/hip/launch.h"
#include "common/inputs/random.h"
#include "common/platform/platform.h"

namespace hipcts {

void expect_stream_works(hipStream_t stream, std::source_location where) {
  const Buffer<unsigned> words(std::vector<unsigned>{1, 2, 3});
  launch(kernels::triple_and_add, {1, 3, 0, stream, where}, words.data(), words.data(), 3, 10);
  require_success(hipStreamSynchronize(stream), "hipStreamSynchronize", where);
  expect_values("results of a simple kernel", words.read(), {13, 16, 19}, where);
}

bool expect_usable(void* address, std::size_t size, std::source_location where) {
  constexpr std::size_t kEnd = 4096;
  const auto check = [&](std::size_t offset, std::size_t length) {
    auto bytes = random_values<std::uint8_t>(length, offset + size);
    write_bytes(offset_by(address, offset), bytes);
    enqueue_scramble(offset_by(address, offset), length);
    scramble(bytes);
    synchronize();
    return expect_values(fmt::format("bytes from offset {} of {}, after a kernel", offset, size),
                         read_bytes(offset_by(address, offset), length), bytes, where);
  };
  if (size <= 2 * kEnd) return check(0, size);
  const std::size_t last = (size - kEnd) / sizeof(unsigned) * sizeof(unsigned);
  return check(0, kEnd) && check(last, size - last);
}

void require_address(std::string_view call, const void* address) {
  if (address != nullptr && address != poisoned<void*>()) return;
  throw Failure(fmt::format("{} succeeded and gave no address", call));
}

void expect_not_allocated(const void* address, std::source_location where) {
  hipDeviceptr_t base{};
  std::size_t size = 0;
  expect_error(hipMemGetAddressRange(&base, &size, to_deviceptr(address)),
               {hipErrorNotFound, hipErrorInvalidValue, hipErrorInvalidDevicePointer},
               "hipMemGetAddressRange of freed memory", where);
}

}  // namespace hipcts
