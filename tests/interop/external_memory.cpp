// AMD's Vulkan drivers give a dma-buf as the opaque descriptor, so one of HIP's own takes its
// place.

#include <sys/stat.h>
#include <unistd.h>

#include <optional>
#include <utility>

#include "common/check/bad_calls.h"
#include "common/check/leaks.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "tests/interop/dma_buffer.h"

namespace hipcts {
namespace {

constexpr std::size_t kWindow = 8192;

hipError_t destroy_external_memory(hipExternalMemory_t memory) {
  return hipDestroyExternalMemory(memory);
}
using ExternalMemory = Owned<hipExternalMemory_t, destroy_external_memory>;

hipExternalMemoryHandleDesc opaque_descriptor(int descriptor) {
  hipExternalMemoryHandleDesc description{};
  description.type = hipExternalMemoryHandleTypeOpaqueFd;
  description.handle.fd = descriptor;
  description.size = kOwnBlockSize;
  return description;
}

hipExternalMemoryBufferDesc window_at(std::size_t offset) {
  hipExternalMemoryBufferDesc description{};
  description.offset = offset;
  description.size = kWindow;
  return description;
}

// The device and inode behind a descriptor, if it is open.
std::optional<std::pair<dev_t, ino_t>> file_behind(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return std::nullopt;
  return std::pair{status.st_dev, status.st_ino};
}

// An allocation, and the same memory as HIP has imported it.
struct ImportedAllocation {
  ImportedAllocation() {
    const hipExternalMemoryHandleDesc description = opaque_descriptor(descriptor);
    REQUIRE_HIP(hipImportExternalMemory(imported.out(), &description));
  }

  DeviceMemory map(std::size_t offset) const {
    const hipExternalMemoryBufferDesc description = window_at(offset);
    DeviceMemory window;
    REQUIRE_HIP(hipExternalMemoryGetMappedBuffer(window.out(), imported, &description));
    require_address("hipExternalMemoryGetMappedBuffer", window);
    return window;
  }

  // Once the runtime has closed it, its number may be another file's.
  bool descriptor_is_open() const { return file_behind(descriptor) == dma_buffer; }

  DeviceMemory original = allocate_device_memory(kOwnBlockSize);
  int descriptor = export_dma_buffer(original, kOwnBlockSize);
  std::pair<dev_t, ino_t> dma_buffer = file_behind(descriptor).value();
  ExternalMemory imported;
};

void expect_same_memory(void* window, void* original, std::uint64_t stream) {
  reference::Bytes bytes = random_values<std::uint8_t>(kWindow, stream);
  write_bytes(original, bytes);
  expect_values("the mapped buffer", read_bytes(window, kWindow), bytes);
  enqueue_scramble(window, kWindow);
  scramble(bytes);
  expect_values("the exporter's bytes, after a kernel", read_bytes(original, kWindow), bytes);
}

const Trait kImportAndMap = covers("hipImportExternalMemory", "hipExternalMemoryGetMappedBuffer");

CONFORMANCE_TEST(ExternalBuffer, ShowsWritesBothWays, kImportAndMap,
                 promises("A buffer mapped onto imported memory is the exporter's memory.",
                          hip_manual("External resource interoperability")),
                 from_level(Level::standard)) {
  const ImportedAllocation memory;
  expect_same_memory(memory.map(0), memory.original, 0);
}

CONFORMANCE_TEST(ExternalBuffer, EachStartsAtItsOffset, kImportAndMap,
                 promises("Each of several buffers on one imported object starts at its offset.",
                          cuda_api("cudaExternalMemoryGetMappedBuffer")),
                 from_level(Level::standard)) {
  const ImportedAllocation memory;
  const std::array offsets{kMiB, kOwnBlockSize - kWindow, kWindow};
  const std::array windows{memory.map(offsets[0]), memory.map(offsets[1]), memory.map(offsets[2])};
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    expect_same_memory(windows[i], offset_by(memory.original, offsets[i]), i);
  }
}

CONFORMANCE_TEST(ExternalBuffer, CanBeMappedAgainOnceFreed, kImportAndMap,
                 promises("hipFree of a mapped buffer leaves the imported object as it was.",
                          cuda_api("cudaExternalMemoryGetMappedBuffer")),
                 from_level(Level::standard)) {
  const ImportedAllocation memory;
  for (int round = 0; round < 3; ++round) {
    expect_same_memory(memory.map(0), memory.original, round);
  }
}

CONFORMANCE_TEST(ExternalBuffer, DestroyingOneImportLeavesAnother,
                 covers("hipDestroyExternalMemory"),
                 promises("hipDestroyExternalMemory ends one import, and leaves the memory to its "
                          "exporter and to other imports.",
                          hip_api("hipDestroyExternalMemory") +
                              cuda_api("cudaDestroyExternalMemory")),
                 from_level(Level::standard)) {
  ImportedAllocation memory;
  const auto description = opaque_descriptor(export_dma_buffer(memory.original, kOwnBlockSize));
  ExternalMemory second;
  REQUIRE_HIP(hipImportExternalMemory(second.out(), &description));
  const auto bytes = random_values<std::uint8_t>(kWindow);
  write_bytes(memory.map(0), bytes);

  REQUIRE_HIP(hipDestroyExternalMemory(memory.imported.release()));
  expect_values("the exporter's bytes", read_bytes(memory.original, kWindow), bytes);
  memory.imported = std::move(second);
  expect_values("the other import", read_bytes(memory.map(0), kWindow), bytes);
}

CONFORMANCE_TEST(
    ExternalBuffer, ImportsLeakNothing, kImportAndMap, covers("hipDestroyExternalMemory"),
    promises("Memory can be imported, mapped, freed and destroyed again and again, and "
             "the process holds no more for it.",
             hip_api("hipDestroyExternalMemory")),
    from_level(Level::standard)) {
  expect_no_leak(4, [](unsigned cycle) {
    ImportedAllocation memory;
    expect_same_memory(memory.map(0), memory.original, cycle);
    REQUIRE_HIP(hipDestroyExternalMemory(memory.imported.release()));
    // Whether the runtime closes it has a test of its own.
    if (memory.descriptor_is_open()) close(memory.descriptor);
  });
}

CONFORMANCE_TEST(ExternalBuffer, TakesOverItsDescriptorAsInCuda,
                 covers("hipImportExternalMemory", "hipDestroyExternalMemory"),
                 promises("An imported descriptor belongs to the runtime, which closes it no later "
                          "than in hipDestroyExternalMemory.",
                          cuda_api("cudaImportExternalMemory")),
                 from_level(Level::standard)) {
  ImportedAllocation memory;
  REQUIRE_HIP(hipDestroyExternalMemory(memory.imported.release()));
  expect_number("whether the descriptor is open", memory.descriptor_is_open(), 0);
}

CONFORMANCE_TEST(ExternalBuffer, MappingRefusesARangePastTheEnd,
                 covers("hipExternalMemoryGetMappedBuffer"),
                 promises("hipExternalMemoryGetMappedBuffer returns hipErrorInvalidValue for a "
                          "buffer that ends behind the imported memory.",
                          hip_api("hipExternalMemoryGetMappedBuffer")),
                 from_level(Level::standard)) {
  const ImportedAllocation memory;
  const hipExternalMemoryBufferDesc description = window_at(kOwnBlockSize - kWindow / 2);
  EXPECT_HIP_ERROR(
      hipExternalMemoryGetMappedBuffer(unread_output<void*>(), memory.imported, &description),
      hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
