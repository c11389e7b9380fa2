#include "sim/isa/memory/ordering_trace.h"

#include <fmt/core.h>

#include <fstream>
#include <mutex>

#include "sim/isa/memory/caches.h"
#include "sim/isa/report/source_lines.h"
#include "sim/isa/units/ordering_faults.h"

namespace hipsim {
namespace {

const char* trace_path() {
  static const char* const path = std::getenv("HIPSIM_ORDERINGS");
  return path;
}

// Empty for an instruction that has no bearing on the order.
std::string step_of(const Instruction& instruction) {
  const Work& work = instruction.work;
  if (const Wait* wait = std::get_if<Wait>(&work)) {
    const auto limit = [&](Counter counter) { return wait->limits[counter].value_or(255) + 0; };
    return fmt::format("wait {} {}", limit(kVmcnt), limit(kVscnt));
  }
  if (const auto* control = std::get_if<CacheControl>(&work); control && !control->scalar) {
    const bool invalidates = control->action == CacheControl::Action::invalidate;
    return fmt::format("{} {} {:d}", invalidates ? "invalidate" : "write-back",
                       static_cast<int>(control->scope), control->one_level);
  }
  if (const auto* barrier = std::get_if<Barrier>(&work)) {
    return fmt::format("barrier {:d} {:d}", barrier->signals, barrier->waits);
  }
  if (const auto* access = std::get_if<MemoryAccess>(&work)) {
    constexpr std::array kActions{"load", "store", "atomic"};
    const Transfer& transfer = access->first();
    return fmt::format("{} {} {}", kActions[static_cast<int>(transfer.action)],
                       static_cast<int>(transfer.policy.scope), transfer.bytes);
  }
  return instruction.counted_by[kVmcnt] || instruction.counted_by[kVscnt] ? "other 0 0" : "";
}

}  // namespace

std::unique_ptr<OrderingTrace> OrderingTrace::begin(const Architecture& architecture,
                                                    const AddressSpace& device, u64 kernel_entry,
                                                    bool groups_span_two_units) {
  if (trace_path() == nullptr) return nullptr;
  return std::make_unique<OrderingTrace>(
      architecture, fmt::format("dispatch {} {:d} {}\n", reinterpret_cast<u64>(&device),
                                groups_span_two_units, function_at(kernel_entry)));
}

OrderingTrace::~OrderingTrace() {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::ofstream(trace_path(), std::ios::app) << text_;
}

void OrderingTrace::add_instruction(const Wave& wave, const Executable& executable) {
  const Instruction& instruction = executable.instruction;
  OfWave& own = waves_[&wave];
  if (std::holds_alternative<EndProgram>(instruction.work)) {
    text_ += fmt::format("wave {}\n{}", wave.group->id[0], own.text);
    waves_.erase(&wave);
    return;
  }
  std::erase_if(own.loaded_by, [&](const auto& loaded) {
    const auto [row, step] = loaded;
    if (instruction.reads.vectors[row]) own.text += fmt::format("use {}\n", step);
    return instruction.reads.vectors[row] || instruction.writes.vectors[row];
  });
  const std::string step = step_of(instruction);
  if (step.empty()) return;
  const int counter = instruction.counted_by[kVmcnt] ? 0 : instruction.counted_by[kVscnt] ? 1 : -1;
  const std::optional<Scope> narrowed = narrowed_scope(instruction, architecture_.generation);
  own.text +=
      fmt::format("{} {} {} {}\n", step, counter, narrowed ? static_cast<int>(*narrowed) : -1,
                  ordering_site(instruction, executable.address));
  for (u32 row = 0; counter == 0 && row < kVectorRegisters; ++row) {
    if (instruction.writes.vectors[row]) own.loaded_by[row] = own.steps;
  }
  ++own.steps;
}

void OrderingTrace::add_addresses(const Wave& wave, const LaneAddresses& addresses, u64 lanes,
                                  Translations& translations) {
  std::string& text = waves_[&wave].text;
  const Mapping& mapping = translations.mapping_of(addresses.of_lane(*Lanes(lanes)), false);
  const L2Policy policy = l2_policy(architecture_.generation, mapping.kind);
  text += fmt::format("at {:d} {:d}", policy.keeps_writes, policy.goes_stale);
  for (const unsigned lane : Lanes(lanes)) {
    text += fmt::format(" {} {}", lane, addresses.of_lane(lane));
  }
  text += '\n';
}

}  // namespace hipsim
