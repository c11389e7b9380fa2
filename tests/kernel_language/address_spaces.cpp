#include "kernels/kernel_language/address_spaces.h"

#include "common/device/named_kernel.h"
#include "common/harness.h"

// Each size of access to shared memory, and through a pointer whose address space is not known at
// compile time, has instructions of its own.
namespace hipcts {
namespace {

using kernels::kReversedElements;

void expect_reverses(const std::string& kernel, std::size_t size, bool staged_in_global) {
  const auto bytes = random_values<std::uint8_t>(kReversedElements * size);
  const Buffer<std::uint8_t> from(bytes);
  const Buffer<std::uint8_t> to(bytes.size());
  const Buffer<std::uint8_t> staging(bytes.size());
  launch(find_kernel<kernels::ReverseArguments>(fmt::format("{} {}", kernel, size)),
         {1, kReversedElements / 2},
         {to.data(), from.data(), staged_in_global ? staging.data() : nullptr});
  expect_each("the reversed elements' bytes", to.read(), [&](std::size_t i) {
    return bytes[(kReversedElements - 1 - i / size) * size + i % size];
  });
}

CONFORMANCE_TABLE(AddressSpace) {
  for (const std::size_t size : {1, 2, 4, 8, 16}) {
    const auto add = [size](const char* promise, const char* kernel, bool staged_in_global) {
      add_test("AddressSpace", fmt::format("{}{}ByteValues", promise, size), {covers()},
               [=] { expect_reverses(kernel, size, staged_in_global); });
    };
    add("SharedMemoryKeeps", "shared", false);
    add("GenericPointerToSharedMemoryKeeps", "generic", false);
    add("GenericPointerToGlobalMemoryKeeps", "generic", true);
  }
}

}  // namespace
}  // namespace hipcts
