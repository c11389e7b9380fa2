#include "common/check/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "common/hip/buffer.h"
#include "common/hip/handles.h"
#include "common/hip/launch.h"
#include "common/hip/threads.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

constexpr unsigned kChunk = 1U << 20;

}  // namespace

void sweep_on_device(std::string_view name, std::size_t result_size, const ChunkCheck& check,
                     std::uint64_t total) {
  const DeviceFunctionEntry& entry = find_device_function(name);
  if (entry.result_size != result_size || entry.argument_sizes[0] != sizeof(std::uint32_t) ||
      entry.argument_sizes[1] != 0) {
    throw HarnessError(fmt::format("{} does not have the types that the sweep needs", name));
  }

  std::atomic<std::uint64_t> next = 0;
  on_all_cores([&](int) {
    const Buffer<std::byte> on_device(kChunk * result_size);
    const Buffer<std::byte> on_host(on_device.size(), MemoryKind::pinned);
    const Stream stream(hipStreamNonBlocking);
    for (std::uint64_t first = 0; (first = next.fetch_add(kChunk)) < total;) {
      const auto count = static_cast<unsigned>(std::min<std::uint64_t>(kChunk, total - first));
      // The last chunk's results could pass for this one's.
      REQUIRE_HIP(hipMemsetAsync(on_device.data(), kPoison, on_device.size(), stream));
      launch(entry.kernel, covering(count, stream),
             {on_device.data(), {}, count, static_cast<unsigned>(first), nullptr});
      REQUIRE_HIP(hipMemcpyAsync(on_host.host(), on_device.data(), count * result_size,
                                 hipMemcpyDeviceToHost, stream));
      stream.synchronize();
      check(static_cast<std::uint32_t>(first), on_host.host(), count);
    }
  });
}

}  // namespace hipcts
