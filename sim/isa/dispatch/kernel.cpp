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

u32 first_mode(u32 resources1, Generation generation) {
  constexpr u32 kClampsNan = 1 << 8;
  constexpr u32 kIeee = 1 << 9;
  const u32 mode = field(resources1, 12, 8) | field(resources1, 26, 1) * kSaturatingMode;
  // RDNA 4 always behaves so, and gives these bits of the descriptor other meanings.
  if (generation == Generation::rdna4) return mode | kClampsNan | kIeee;
  return mode | field(resources1, 21, 1) * kClampsNan | field(resources1, 23, 1) * kIeee;
}

}  // namespace

Kernel::Kernel(const Architecture& architecture, const Dispatch& dispatch, MemoryPort& memory) {
  KernelDescriptor descriptor{};
  memory.read(dispatch.kernel_descriptor, std::as_writable_bytes(std::span(&descriptor, 1)), {});
  const Dialect& dialect = dialect_of(architecture);
  entry_ = dispatch.kernel_descriptor + descriptor.entry_offset;
  wave_size_ = field(descriptor.properties, 10, 1) != 0 ? 32 : 64;
  mode_ = first_mode(descriptor.resources1, architecture.generation);
  group_memory_ =
      round_up_to(architecture.storage.group_memory_granule, dispatch.group_segment_size);
  const Extent& size = dispatch.group_size;
  needs_ = {
      .waves = waves_for(size[0] * size[1] * size[2]),
      // A wave64 on RDNA has half the step and twice the lanes, which comes to the same.
      .vector_registers = (field(descriptor.resources1, 0, 6) + 1) * dialect.vector_register_step,
      .scalar_registers = (field(descriptor.resources1, 6, 4) + 1) * 8,
      .group_memory = group_memory_,
      .spans_two_units =
          kRdna.has(architecture.generation) && field(descriptor.resources1, 29, 1) != 0};
  system_registers_ = descriptor.resources2;
  packs_ids_ = dialect.packs_work_item_ids;
  has_architected_group_ids_ = dialect.has_architected_group_ids;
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
  wave.private_state = 0;
  wave.index_in_group = index;
  wave.has_signalled = wave.barrier_complete = false;
  wave.awaited_round.reset();
  wave.set_pair(kExec, low_bits(std::min(work_items - index * wave_size_, wave_size_)));
  wave.set_pair(kScc, 0);

  u32* next = std::copy(user_registers_.begin(), user_registers_.end(), wave.scalars.data());
  if (has_architected_group_ids_) {
    set_architected_ids(wave, group, index);
  } else {
    for (unsigned i = 0; i < 3; ++i) {
      if (field(system_registers_, 7 + i, 1) != 0) *next++ = group[i];
    }
  }
  if (field(system_registers_, 10, 1) != 0) {
    *next++ = (index == 0 ? 1U << 31 : 0) | waves_for(work_items);
  }
  if (gets_scratch_offset_) *next = 0;
}

void Kernel::set_architected_ids(Wave& wave, const Extent& group, u32 index) const {
  u32* const ttmp = &wave.scalars[kTrapTemporaries];
  const u32 y_and_z = field(system_registers_, 8, 2);
  if (y_and_z != 0) ttmp[7] = field(group[1], 0, 16) | (y_and_z >= 2 ? group[2] << 16 : 0);
  ttmp[8] = (y_and_z != 0 ? 1U << 30 : 0) | index << 25;
  ttmp[9] = group[0];
}

}  // namespace hipsim
