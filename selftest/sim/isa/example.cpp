#include "selftest/sim/isa/example.h"

#include <numeric>

#include "sim/isa/decode/decoder.h"
#include "sim/isa/decode/operand.h"
#include "sim/isa/memory/direct_memory.h"
#include "sim/isa/units/executable.h"

namespace hipsim {
namespace {

// In two mappings, so that an access can straddle them.
class SmallMemory : public AddressSpace {
 public:
  static constexpr u64 kBase = 0x10000;
  static constexpr u64 kHalf = 128;

  SmallMemory() { std::iota(bytes_.begin(), bytes_.end(), 0); }

  Mapping find(u64 address) const override {
    if (address - kBase >= bytes_.size()) return {};
    const u64 first = (address - kBase) / kHalf * kHalf;
    return {kBase + first, kHalf, reinterpret_cast<std::byte*>(&bytes_[first]), true};
  }
  u64 generation() const override { return 0; }

 private:
  alignas(8) mutable std::array<u8, 2 * kHalf> bytes_{};
};

std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view first = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), first.size() + separator.size()));
  return first;
}

void expect_registers(Wave& wave, std::string_view expected) {
  const Syntax syntax(expected, {}, wave.host_thread->architecture);
  while (!expected.empty()) {
    std::string_view value = take_until(expected, " ");
    std::string_view lane = take_until(value, "=");
    const std::string_view name = take_until(lane, "@");
    const Operand place = parse_operand(syntax, name, Type::int32);
    const u32 got = place.kind == Operand::Kind::scalar
                        ? wave.scalars[place.index]
                        : wave.row(place.index)[lane.empty() ? 0 : syntax.number(lane)];
    EXPECT_EQ(got, static_cast<u32>(parse_operand(syntax, value, Type::int32).value))
        << name << ' ' << lane << " is 0x" << std::hex << got << ", want " << value;
  }
}

// Runs the instruction with all other registers inverted. An unnamed read then spoils the result,
// and an unnamed write is lost.
void execute_with_named_registers_alone(const Executable& executable, Wave& wave) {
  const Instruction& instruction = executable.instruction;
  const auto before = std::make_unique<Wave>(wave);
  const Registers& reads = instruction.reads;
  const Registers& writes = instruction.writes;
  for (u16 i = 0; i <= kScc; ++i) {
    if (!reads.has_scalar(i, wave.size) && !writes.has_scalar(i, wave.size)) wave.scalars[i] ^= ~0U;
  }
  for (std::size_t i = 0; i < wave.vectors.size(); ++i) {
    if (!reads.vectors[i / kRow] && !writes.vectors[i / kRow]) wave.vectors[i] ^= ~0U;
  }
  executable.execute(wave);
  for (u16 i = 0; i <= kScc; ++i) {
    if (!writes.has_scalar(i, wave.size)) wave.scalars[i] = before->scalars[i];
  }
  for (std::size_t i = 0; i < wave.vectors.size(); ++i) {
    if (!writes.vectors[i / kRow]) wave.vectors[i] = before->vectors[i];
  }
}

void expect_example(const Architecture& architecture, const Example& example) {
  SCOPED_TRACE(example.program);
  const SmallMemory memory;
  const Dispatch dispatch;
  GlobalWaveSync global_sync;
  DirectMemory port(memory);
  HostThreadState host_thread{architecture, dispatch, global_sync, port};
  std::array<u32, 128> group_memory{};

  const auto wave = std::make_unique<Wave>();
  wave->host_thread = &host_thread;
  wave->size = example.wave_size != 0 ? example.wave_size : architecture.wave_size;
  wave->all_lanes = low_bits(wave->size);
  wave->mode = kIeeeFloatMode | 0x300;
  wave->scalars.fill(0xaaaaaaaa);
  wave->vectors.fill(0xaaaaaaaa);
  std::iota(wave->row(9), wave->row(10), 0);
  wave->set_pair(kExec, wave->all_lanes);
  wave->set_pair(kScc, 0);
  wave->set_pair(20, SmallMemory::kBase);
  wave->group_memory = group_memory;
  wave->private_size = 16;
  wave->private_memory.resize(4 * kRow);

  for (std::string_view rest = example.program; !rest.empty();) {
    const std::string_view text = take_until(rest, "; ");
    const Executable executable(decode(text, {example.word}, architecture));
    // What M0 indexes is not the register that the instruction names.
    if (wave->indexed_operands != 0 || executable.instruction.reads.scalars[kM0]) {
      executable.execute(*wave);
    } else {
      execute_with_named_registers_alone(executable, *wave);
    }
  }
  expect_registers(*wave, example.expected);
}

}  // namespace

void expect_examples(std::string_view architecture, std::initializer_list<Example> examples) {
  for (const Example& example : examples) expect_example(*find_architecture(architecture), example);
}

}  // namespace hipsim
