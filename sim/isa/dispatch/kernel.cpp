#include "sim/isa/dispatch/kernel.h"

#include <algorithm>

#include "sim/isa/decode/dialect.h"
#include "sim/isa/instruction/memory.h"

namespace hipsim {
namespace {

struct KernelDescriptor {
  u32 segment_sizes[4];
  i64 entry_offset;
  u32 reserved[6];
  u32 resources1;
  u32 resources2;
  u16 properties;
  u16 preload;
  u32 padding;
};
static_assert(sizeof(KernelDescriptor) == 64);

// Each is there if its bit of `properties` is set.
std::vector<u32> user_registers(const KernelDescriptor& descriptor, const Dispatch& dispatch) {
  const auto words = [](u64 value) {
    return std::vector<u32>{field(value, 0, 32), field(value, 32, 32)};
  };
  const std::vector<u32> offered[] = {{0, 0, ~0U, kPerLaneBuffer},
                                      words(dispatch.packet),
                                      words(dispatch.queue),
                                      words(dispatch.kernel_arguments),
                                      words(dispatch.id),
                                      words(0),  // where flat scratch starts
                                      {dispatch.private_segment_size}};
  std::vector<u32> registers;
  for (unsigned i = 0; i < std::size(offered); ++i) {
    if (field(descriptor.properties, i, 1) == 0) continue;
    for (const u32 word : offered[i]) registers.push_back(word);
  }
  return registers;
}

}  // namespace

Kernel::Kernel(const Architecture& architecture, const Dispatch& dispatch, MemoryPort& memory) {
  KernelDescriptor descriptor{};
  memory.read(dispatch.kernel_descriptor, std::as_writable_bytes(std::span(&descriptor, 1)), {});
  const Dialect& dialect = dialect_of(architecture);
  entry_ = dispatch.kernel_descriptor + descriptor.entry_offset;
  wave_size_ = field(descriptor.properties, 10, 1) != 0 ? 32 : 64;
  mode_ = field(descriptor.resources1, 12, 8) | field(descriptor.resources1, 21, 1) << 8 |
          field(descriptor.resources1, 23, 1) << 9;
  system_registers_ = descriptor.resources2;
  packs_ids_ = dialect.packs_work_item_ids;
  gets_scratch_offset_ = !dialect.has_architected_scratch && field(system_registers_, 0, 1) != 0;

  user_registers_ = user_registers(descriptor, dispatch);
  if (const u32 preloaded = field(descriptor.preload, 0, 7); preloaded > 0) {
    user_registers_.resize(user_registers_.size() + preloaded);
    memory.read(dispatch.kernel_arguments + 4 * field(descriptor.preload, 7, 9),
                std::as_writable_bytes(std::span(user_registers_).last(preloaded)), {});
    entry_ += 256;  // past the code that loads them on older firmware
  }
  user_registers_.resize(field(system_registers_, 1, 5));
}

std::vector<u32> Kernel::work_item_ids(const Extent& size) const {
  const u32 dimensions = std::min(field(system_registers_, 11, 2) + 1, 3U);
  const u32 rows = packs_ids_ ? 1 : dimensions;
  const u32 count = size[0] * size[1] * size[2];
  std::vector<u32> ids(waves_for(count) * rows * kRow);
  for (u32 item = 0; item < count; ++item) {
    const Extent id{item % size[0], item / size[0] % size[1], item / size[0] / size[1]};
    u32* const lane = &ids[item / wave_size_ * rows * kRow + item % wave_size_];
    for (u32 i = 0; i < dimensions; ++i) {
      lane[packs_ids_ ? 0 : i * kRow] |= id[i] << (packs_ids_ ? 10 * i : 0);
    }
  }
  return ids;
}

void Kernel::start(Wave& wave, const Extent& group, u32 index, u32 work_items) const {
  wave.state = Wave::State::running;
  wave.pc = entry_;
  wave.size = wave_size_;
  wave.all_lanes = low_bits(wave_size_);
  wave.mode = mode_;
  wave.indexed_operands = 0;
  wave.index_in_group = index;
  wave.awaited_round.reset();
  wave.set_pair(kExec, low_bits(std::min(work_items - index * wave_size_, wave_size_)));
  wave.set_pair(kScc, 0);

  u32* next = std::copy(user_registers_.begin(), user_registers_.end(), wave.scalars.data());
  for (unsigned i = 0; i < 3; ++i) {
    if (field(system_registers_, 7 + i, 1) != 0) *next++ = group[i];
  }
  if (field(system_registers_, 10, 1) != 0) {
    *next++ = (index == 0 ? 1U << 31 : 0) | waves_for(work_items);
  }
  if (gets_scratch_offset_) *next = 0;
}

}  // namespace hipsim
