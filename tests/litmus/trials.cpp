#include "tests/litmus/trials.h"

#include <chrono>

#include "common/hip/memory_capabilities.h"
#include "common/inputs/random.h"

namespace hipcts::litmus {
namespace {

const IntegerFlag kEffort({.name = "--litmus-effort",
                           .description = "multiplies the rounds of each litmus test",
                           .fallback = 1,
                           .min = 1,
                           .max = 100000});

std::uint64_t instances_in(const Histogram& seen) {
  std::uint64_t total = 0;
  for (const auto& [outcome, count] : seen) total += count;
  return total;
}

}  // namespace

std::string name_of(Memory memory) {
  constexpr std::array kNames{"Device",      "FineGrained", "Pinned",
                              "NonCoherent", "Managed",     "Shared"};
  return std::string(kNames.at(static_cast<std::size_t>(memory))) + "Memory";
}

Words::Words(Memory memory, std::size_t count) {
  const std::size_t bytes = count * sizeof(unsigned);
  if (memory == Memory::pinned || memory == Memory::non_coherent) {
    REQUIRE_HIP(hipHostMalloc(
        pinned_.out(), bytes,
        hipHostMallocPortable |
            (memory == Memory::pinned ? hipHostMallocCoherent : hipHostMallocNonCoherent)));
  } else if (memory == Memory::managed) {
    require_managed_memory();
    REQUIRE_HIP(hipMallocManaged(device_.out(), bytes, hipMemAttachGlobal));
  } else {
    device_ = memory == Memory::fine_grained ? allocate_fine_grained_device_memory(bytes)
                                             : allocate_device_memory(bytes);
  }
  words_ = static_cast<unsigned*>(pinned_.get() != nullptr ? pinned_.get() : device_.get());
  REQUIRE_HIP(hipMemset(words_, 0, bytes));
  synchronize();
}

void require_concurrent_managed_access() {
  require_managed_memory();
  require_capability(device_attribute(hipDeviceAttributeConcurrentManagedAccess) != 0,
                     "managed memory that the host may use while a kernel runs");
}

// Hardware shows a weak outcome far more rarely than hipsim does, and is far quicker.
void for_each_round(unsigned least, const std::function<void(unsigned round)>& run) {
  const unsigned effort = by_level(1, 1, 25) * kEffort.value();
  const unsigned most =
      std::max(least, static_cast<unsigned>(device_properties().multiProcessorCount));
  const auto deadline = std::chrono::steady_clock::now() + effort * std::chrono::milliseconds(50);
  for (unsigned round = 0; round < most * effort; ++round) {
    if (round >= least * effort && std::chrono::steady_clock::now() > deadline) return;
    run(round);
  }
}

Stresses::Stresses() : scratch_(kernels::litmus::kScratchWords) {}

kernels::litmus::Stress Stresses::of_round(unsigned round) const {
  Random random(round);
  return {.scratch = scratch_.data(),
          .seed = static_cast<unsigned>(random.below(1U << 24)),
          .longest_delay = 2 + static_cast<unsigned>(random.below(3)),
          .stagger = round % 2 * (1 + static_cast<unsigned>(random.below(2)))};
}

void expect_allowed(const std::string& program, const Histogram& seen,
                    const std::function<bool(const std::string&)>& is_allowed,
                    std::source_location where) {
  count_values_checked(instances_in(seen));
  std::string table;
  for (const auto& [outcome, count] : seen) {
    const char* const verdict = is_allowed(outcome) ? "allowed" : "forbidden";
    record({outcome, static_cast<double>(count), "instances", Measurement::Kind::count, verdict});
    table += fmt::format("\n{:>10} {:<9} {}", count, verdict, outcome);
  }
  // A failure for each, so that a known one hides no other.
  for (const auto& [outcome, count] : seen) {
    if (is_allowed(outcome)) continue;
    fail(fmt::format("{} of {} instances gave a forbidden outcome, {}, of\n{}{}", count,
                     instances_in(seen), outcome, program, table),
         where);
  }
}

void record_twin(const Histogram& seen, const std::string& weak_outcome) {
  const auto weak = seen.find(weak_outcome);
  record({"weak outcomes of the twin", weak == seen.end() ? 0 : static_cast<double>(weak->second),
          "instances", Measurement::Kind::count,
          fmt::format("{}, of {} instances", weak_outcome, instances_in(seen))});
}

}  // namespace hipcts::litmus
