#include "kernels/kernel_language/address_spaces.h"

#include "common/device/named_kernel.h"
#include "common/harness.h"

// Each size of access to shared memory, and through a pointer whose address space is not known at
// compile time, has instructions of its own.
namespace hipcts {
namespace {

using kernels::kReversedElements;

enum class Staging { shared, global };

void expect_reverses(const std::string& kernel, std::size_t size, Staging staged_in) {
  const auto bytes = random_values<std::uint8_t>(kReversedElements * size);
  const Buffer<std::uint8_t> from(bytes);
  const Buffer<std::uint8_t> to(bytes.size());
  const Buffer<std::uint8_t> staging(bytes.size());
  launch(find_kernel<kernels::ReverseArguments>(fmt::format("{} {}", kernel, size)),
         {1, kReversedElements / 2},
         {to.data(), from.data(), staged_in == Staging::global ? staging.data() : nullptr});
  expect_each("the reversed elements' bytes", to.read(), [&](std::size_t i) {
    return bytes[(kReversedElements - 1 - i / size) * size + i % size];
  });
}

CONFORMANCE_TABLE(AddressSpace) {
  struct Access {
    RowName name;
    const char* kernel;
    Staging staged_in;
    const char* how;
  };
  const std::vector<Access> accesses{
      {"SharedMemoryKeeps", "shared", Staging::shared, "in a __shared__ array"},
      {"GenericPointerToSharedMemoryKeeps", "generic", Staging::shared,
       "by a generic pointer to shared memory"},
      {"GenericPointerToGlobalMemoryKeeps", "generic", Staging::global,
       "by a generic pointer to global memory"},
  };
  for (const std::size_t size : {1, 2, 4, 8, 16}) {
    for (const Access& access : accesses) {
      add_test(
          "AddressSpace", fmt::format("{}{}ByteValues", access.name.c_str(), size),
          {covers(), from_row(access.name),
           promises(fmt::format("A block's threads read the {}-byte values that others stored {}.",
                                size, access.how),
                    hip_manual("HIP C++ language extensions, Memory space qualifiers"))},
          [=] { expect_reverses(access.kernel, size, access.staged_in); });
    }
  }
}

}  // namespace
}  // namespace hipcts
