#include "sim/isa/report/whereabouts.h"

#include <fmt/core.h>

#include "sim/isa/report/source_lines.h"
#include "sim/machine/allocations.h"

namespace hipsim {

std::string describe_code(u64 address, u64 kernel_entry) {
  std::string text;
  for (const auto& [function, line] : frames_at(address)) {
    if (!line.empty()) {
      text += fmt::format("{}at {}, in {}", kNextLine, line, function);
    } else if (function != function_at(kernel_entry)) {
      text += fmt::format("{}in {}", kNextLine, function);
    }
  }
  return text;
}

std::string describe_thread(const GroupPlace& group, u32 rank) {
  const auto& [id, size, entry] = group;
  return fmt::format("thread ({},{},{}) in block ({},{},{})", rank % size[0],
                     rank / size[0] % size[1], rank / size[0] / size[1], id[0], id[1], id[2]);
}

std::string describe_culprit(const Wave& wave, unsigned lane) {
  const GroupPlace& group = *wave.group;
  return fmt::format("{0}in kernel {1}{2}{0}by {3}", kNextLine, function_at(group.kernel_entry),
                     describe_code(wave.last->address, group.kernel_entry),
                     describe_thread(group, wave.index_in_group * wave.size + lane));
}

std::string describe_transfer(const Transfer& transfer) {
  constexpr std::array kActions{"read", "write", "atomic"};
  return fmt::format("{} of {} {}", kActions[static_cast<int>(transfer.action)], transfer.bytes,
                     transfer.bytes == 1 ? "byte" : "bytes");
}

std::string describe_memory(const Wave& wave, u64 address) {
  const u64 aperture = address & ~low_bits(32);
  const auto offset = static_cast<i32>(address);
  if (aperture == kSharedApertureBase) {
    return fmt::format("{}Offset {} of the block's {} bytes of shared memory", kNextLine, offset,
                       wave.host_thread->dispatch.group_segment_size);
  }
  if (aperture == kPrivateApertureBase) {
    return fmt::format("{}Offset {} of the thread's {} bytes of private memory", kNextLine, offset,
                       wave.private_size);
  }
  return std::string(kNextLine) + describe_address(address);
}

}  // namespace hipsim
