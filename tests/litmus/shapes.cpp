#include "common/hip/host_link.h"
#include "tests/litmus/placements.h"

namespace hipcts::litmus {
namespace {

using namespace kernels::litmus;

struct ShapeRow {
  RowName name;
  const Shape& shape;
  const char* weak_outcome;  // the best known of those that are forbidden
  const char* promise;
  bool is_everywhere = false;  // in every kind of memory, and with the host and another device
};

const ShapeRow kShapes[] = {
    {"MessagePassing", kMessagePassing, "r0=1 r1=0; x=1 y=1",
     "a thread that acquires a flag sees what was written before its release", true},
    {"WriteAfterMessage", kWriteAfterMessage, "r0=1; x=1 y=1",
     "a write after acquiring a flag replaces one from before its release"},
    {"MessageChain", kMessageChain, "r0=1 r1=1 r2=0; x=1 y=1 z=1",
     "a write is seen at the end of a chain of releases and acquires"},
    {"ReleaseSequence", kReleaseSequence, "r0=1 r1=3 r2=0; x=1 y=3",
     "a release still holds after another thread has added to its flag"},
    {"WriteToReadCausality", kWriteToReadCausality, "r0=1 r1=1 r2=0; x=1 y=1",
     "a write that one thread has seen is seen by whoever acquires from that thread"},
    {"LoadBuffering", kLoadBuffering, "r0=1 r1=1; x=1 y=1",
     "a load does not see a store that follows from a later release"},
    {"StoreBuffering", kStoreBuffering, "r0=0 r1=0; x=1 y=1",
     "of two threads that store and then load, one sees the other's store", true},
    {"TwoAndTwoWrites", kTwoAndTwoWrites, "x=1 y=1",
     "of two threads that store twice, one's second store is the last"},
    {"IndependentWrites", kIndependentWrites, "r0=1 r1=0 r2=1 r3=0; x=1 y=1",
     "two threads agree on the order of two others' stores"},
    {"ReadReadCoherence", kReadReadCoherence, "r0=1 r1=0; x=1",
     "a second load of a location gives nothing older than the first", true},
    {"WriteWriteCoherence", kWriteWriteCoherence, "r0=2 r1=1; x=1",
     "one thread's stores to a location take effect in order"},
    {"ReadWriteCoherence", kReadWriteCoherence, "r0=2; x=2",
     "a store comes after the one that its thread has already read"},
    {"WriteReadCoherence", kWriteReadCoherence, "r0=2; x=1",
     "a load gives nothing older than its thread's own store"},
    {"Atomicity", kAtomicity, "r0=0 r1=0; x=1", "neither of two atomic adds is lost", true},
};

struct PlaceRow {
  const char* name;
  const char* between;
  Scope scope;
  const char* fence;
  std::vector<Memory> usual;
  std::vector<Memory> further;  // for a shape that is tried everywhere
  Partner partner = Partner::none;
};

const PlaceRow kPlaces[] = {
    {"InAWave", "the lanes of a wave", Scope::wave, nullptr, {Memory::device}, {}},
    {"InABlock",
     "the waves of a block",
     Scope::block,
     "__threadfence_block",
     {Memory::device, Memory::shared},
     {Memory::pinned}},
    {"InADevice",
     "blocks",
     Scope::device,
     "__threadfence",
     {Memory::device},
     {Memory::fine_grained, Memory::pinned, Memory::managed}},
    {"AtSystemScope",
     "blocks, at system scope",
     Scope::system,
     "__threadfence_system",
     {Memory::device},
     {Memory::fine_grained, Memory::pinned}},
    {"WithTheHost",
     "a running kernel and the host",
     Scope::system,
     "__threadfence_system",
     {},
     {Memory::pinned, Memory::managed},
     Partner::host},
    {"WithAnotherDevice",
     "the running kernels of two devices",
     Scope::system,
     "__threadfence_system",
     {},
     {Memory::pinned, Memory::fine_grained},
     Partner::other_device},
};

void expect_no_forbidden_outcome(const ShapeRow& row, const Trial& trial, Means means) {
  if (row.shape.twin == Weakening::split_adds && trial.memory != Memory::device &&
      trial.memory != Memory::shared) {
    require_capability(has_atomics_on_host_memory(), "atomics on coherent host memory");
  }
  std::set<std::string> allowed;
  for (const Outcome outcome : interleaved_outcomes(row.shape)) {
    allowed.insert(describe_outcome(row.shape, outcome));
  }
  if (allowed.contains(row.weak_outcome)) throw HarnessError("the weak outcome is not forbidden");
  expect_allowed(
      describe_shape(row.shape) +
          (means == Means::fences ? "\nwith relaxed atomics, and a fence between steps" : ""),
      run_trial(trial, means),
      [&](const std::string& outcome) { return allowed.contains(outcome); });
  record_twin(run_trial(trial, Means::twin), row.weak_outcome);
}

std::vector<std::string> builtins_in(const Shape& shape) {
  std::set<std::string> names;
  for (const auto& steps : shape.steps) {
    for (const Step& step : steps) {
      if (step.order == Order::plain) continue;
      names.insert(step.action == Step::Action::load    ? "__hip_atomic_load"
                   : step.action == Step::Action::store ? "__hip_atomic_store"
                                                        : "__hip_atomic_fetch_add");
    }
  }
  return {names.begin(), names.end()};
}

void add_litmus_test(const ShapeRow& row, const PlaceRow& place, Memory memory, Means means) {
  const bool by_fences = means == Means::fences;
  const Citation standard = document("C++20, Data races, and Order and consistency");
  const bool is_smoke = &row == kShapes && place.scope == Scope::device && memory == Memory::device;
  add_test(
      row.name,
      fmt::format("By{}{}In{}", by_fences ? "Fences" : "Atomics", place.name, name_of(memory)),
      {from_row(row.name), from_level(is_smoke ? Level::smoke : Level::standard),
       by_fences ? covers(place.fence) : covers_all(builtins_in(row.shape)),
       promises(fmt::format("Between {}, {}.", place.between, row.promise),
                (by_fences ? hip_manual("HIP C++ language extensions, Memory fence instructions") +
                                 cuda_guide("Memory Fence Functions")
                           : document("LLVM, AMDGPUUsage, Memory Scopes")) +
                    standard)},
      [&row, &place, memory, means] {
        expect_no_forbidden_outcome(row, {row.name, row.shape, place.scope, memory, place.partner},
                                    means);
      });
}

CONFORMANCE_TABLE(LitmusShapes) {
  for (const ShapeRow& row : kShapes) {
    for (const PlaceRow& place : kPlaces) {
      std::vector<Memory> memories = place.usual;
      if (row.is_everywhere) std::ranges::copy(place.further, std::back_inserter(memories));
      for (const Memory memory : memories) {
        add_litmus_test(row, place, memory, Means::atomics);
        if (place.fence != nullptr && row.shape.twin == Weakening::relax) {
          add_litmus_test(row, place, memory, Means::fences);
        }
      }
    }
  }
}

}  // namespace
}  // namespace hipcts::litmus
