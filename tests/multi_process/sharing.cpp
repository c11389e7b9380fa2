#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/device/steps.h"
#include "common/harness.h"
#include "common/hip/devices.h"
#include "tests/multi_process/child_processes.h"

namespace hipcts {
namespace {

constexpr unsigned kCount = 10'001;
constexpr std::size_t kBytes = kCount * sizeof(unsigned);
constexpr unsigned kSharedEvent = hipEventInterprocess | hipEventDisableTiming;

const Trait kStandard = from_level(Level::standard);

// Every process of a test gets the same values for the same `stream`.
std::vector<unsigned> words(std::uint64_t stream) {
  return random_values<unsigned>(kCount, stream);
}

DeviceMemory memory_with(const std::vector<unsigned>& contents, std::size_t size = kBytes) {
  DeviceMemory memory = allocate_device_memory(size);
  REQUIRE_HIP(hipMemcpy(memory, contents.data(), kBytes, hipMemcpyHostToDevice));
  synchronize();
  return memory;
}

std::vector<unsigned> read(const void* memory) {
  std::vector<unsigned> contents(kCount);
  REQUIRE_HIP(hipMemcpy(contents.data(), memory, kBytes, hipMemcpyDeviceToHost));
  return contents;
}

void triple(void* memory, unsigned addend) {
  auto* const values = static_cast<unsigned*>(memory);
  launch(kernels::triple_and_add, covering(kCount), values, values, kCount, addend);
  synchronize();
}

void expect_tripled(const void* memory, const std::vector<unsigned>& before, unsigned addend) {
  expect_mapped(
      fmt::format("word * 3 + {}", addend), read(memory),
      [=](unsigned word) { return word * 3 + addend; }, before);
}

hipError_t close_memory(void* memory) { return hipIpcCloseMemHandle(memory); }

Owned<void*, close_memory> open_memory(const InterprocessState& state) {
  Owned<void*, close_memory> memory;
  REQUIRE_HIP(hipIpcOpenMemHandle(memory.out(), state.memory, hipIpcMemLazyEnablePeerAccess));
  return memory;
}

const Trait kMemoryCalls =
    covers("hipIpcGetMemHandle", "hipIpcOpenMemHandle", "hipIpcCloseMemHandle");

// Small allocations share a block of the driver's, so the second one lies at an offset.
CONFORMANCE_TEST(IpcMemory, ShowsWritesBothWaysAndOutlivesTheMapping, kMemoryCalls,
                 promises("hipIpcOpenMemHandle maps another process's allocation, which keeps the "
                          "writes once it is closed.",
                          hip_api("hipIpcOpenMemHandle") + hip_api("hipIpcCloseMemHandle")),
                 kStandard) {
  with_child_processes(
      1,
      [](InterprocessState& state) {
        const DeviceMemory neighbour = memory_with(words(1));
        const DeviceMemory shared = memory_with(words(2));
        REQUIRE_HIP(hipIpcGetMemHandle(&state.memory, shared));
        state.advance();
        state.await(2);
        expect_tripled(shared, words(2), 5);
        expect_values("the allocation beside it", read(neighbour), words(1));
      },
      [](InterprocessState& state) {
        state.await(1);
        expect_values("shared memory", read(open_memory(state)), words(2));
        triple(open_memory(state), 5);
        state.advance();
      });
}

// CUDA shares whole blocks of 2 MiB, and a block that holds a smaller allocation may outlive it.
CONFORMANCE_TEST(
    IpcMemory, ANewAllocationGetsANewHandle, kMemoryCalls,
    promises(
        "An allocation that follows a freed one gets another handle, which opens the new memory.",
        hip_api("hipIpcGetMemHandle")),
    kStandard) {
  constexpr int kRounds = 2;
  with_child_processes(
      1,
      [](InterprocessState& state) {
        for (int round = 0; round < kRounds; ++round) {
          const hipIpcMemHandle_t previous = state.memory;
          const DeviceMemory shared = memory_with(words(round), 2 << 20);
          REQUIRE_HIP(hipIpcGetMemHandle(&state.memory, shared));
          EXPECT_NE(std::memcmp(&previous, &state.memory, sizeof previous), 0);
          state.advance();
          state.await(2 * round + 2);
        }
      },
      [](InterprocessState& state) {
        for (int round = 0; round < kRounds; ++round) {
          state.await(2 * round + 1);
          expect_values("shared memory", read(open_memory(state)), words(round));
          state.advance();
        }
      });
}

// The first three are likely to lie in one block of the driver's.
CONFORMANCE_TEST(IpcMemory, SeveralAllocationsCanBeOpenAtOnce, kMemoryCalls,
                 promises("Each handle opens its own allocation, which stays open while the others "
                          "are closed.",
                          hip_api("hipIpcOpenMemHandle") + hip_api("hipIpcCloseMemHandle")),
                 kStandard) {
  static constexpr std::array kSizes{kBytes, 3 * kBytes, kBytes + 1, std::size_t{3} << 20};
  constexpr int kAllocations = kSizes.size();
  with_child_processes(
      1,
      [](InterprocessState& state) {
        std::array<DeviceMemory, kAllocations> shared;
        for (int i = 0; i < kAllocations; ++i) {
          shared[i] = memory_with(words(i), kSizes[i]);
          REQUIRE_HIP(hipIpcGetMemHandle(&state.memory, shared[i]));
          state.advance();
          state.await(2 * i + 2);
        }
        state.await(2 * kAllocations + 1);
        for (int i = 0; i < kAllocations; ++i) expect_tripled(shared[i], words(i), i);
      },
      [](InterprocessState& state) {
        std::array<Owned<void*, close_memory>, kAllocations> opened;
        for (int i = 0; i < kAllocations; ++i) {
          state.await(2 * i + 1);
          opened[i] = open_memory(state);
          state.advance();
        }
        for (int i = 0; i < kAllocations; ++i) {
          triple(opened[i], i);
          opened[i].reset();
        }
        state.advance();
      });
}

CONFORMANCE_TEST(IpcMemory, AHandleOutlastsLaterOnesForItsAllocation, kMemoryCalls,
                 promises("hipIpcGetMemHandle may be called again for an allocation, without harm "
                          "to the first handle.",
                          hip_api("hipIpcGetMemHandle")),
                 kStandard) {
  with_child_processes(
      1,
      [](InterprocessState& state) {
        const DeviceMemory shared = memory_with(words(1));
        REQUIRE_HIP(hipIpcGetMemHandle(&state.memory, shared));
        for (int i = 0; i < 3; ++i) {
          REQUIRE_HIP(hipIpcGetMemHandle(unread_output<hipIpcMemHandle_t>(), shared));
        }
        state.advance();
        state.await(2);
      },
      [](InterprocessState& state) {
        state.await(1);
        expect_values("shared memory", read(open_memory(state)), words(1));
        state.advance();
      });
}

// The child exports, since in a new process the two share a block of the driver's.
CONFORMANCE_TEST(IpcMemory, AHandleOutlastsTheFreeingOfANeighbour, kMemoryCalls,
                 promises("Freeing one exported allocation leaves the handle of another valid.",
                          hip_api("hipIpcGetMemHandle")),
                 kStandard) {
  with_child_processes(
      1,
      [](InterprocessState& state) {
        state.await(1);
        expect_values("shared memory", read(open_memory(state)), words(2));
        state.advance();
      },
      [](InterprocessState& state) {
        DeviceMemory neighbour = memory_with(words(1));
        const DeviceMemory shared = memory_with(words(2));
        REQUIRE_HIP(hipIpcGetMemHandle(unread_output<hipIpcMemHandle_t>(), neighbour));
        REQUIRE_HIP(hipIpcGetMemHandle(&state.memory, shared));
        neighbour.reset();
        state.advance();
        state.await(2);
      });
}

ProcessBody export_until_step(int step) {
  return [step](InterprocessState& state) {
    const DeviceMemory shared = memory_with(words(1));
    REQUIRE_HIP(hipIpcGetMemHandle(&state.memory, shared));
    state.advance();
    state.await(step);
  };
}

CONFORMANCE_TEST(IpcMemory, ClosingLeavesTheMappingOfAnotherProcess, kMemoryCalls,
                 promises("hipIpcCloseMemHandle does not affect the mappings of other processes.",
                          hip_api("hipIpcCloseMemHandle")),
                 kStandard) {
  with_child_processes(2, export_until_step(5), [](InterprocessState& state) {
    state.await(1);
    auto opened = open_memory(state);
    if (state.advance() == 1) {
      state.await(3);
      triple(opened, 5);
    } else {
      state.await(4);
      expect_tripled(opened, words(1), 5);
    }
    opened.reset();
    state.advance();
  });
}

CONFORMANCE_TEST(IpcMemory, OpensOnAPeerDevice, kMemoryCalls,
                 promises("With hipIpcMemLazyEnablePeerAccess, a device's kernels reach memory "
                          "that was exported from its peer.",
                          hip_api("hipIpcOpenMemHandle")),
                 kStandard) {
  const int peer = accessible_peer();
  with_child_processes(
      1,
      [&](InterprocessState& state) {
        const OnDevice on(peer);
        const DeviceMemory shared = memory_with(words(1));
        REQUIRE_HIP(hipIpcGetMemHandle(&state.memory, shared));
        state.advance();
        state.await(2);
        expect_tripled(shared, words(1), 5);
      },
      [](InterprocessState& state) {
        state.await(1);
        triple(open_memory(state), 5);
        state.advance();
      });
}

CONFORMANCE_TEST(IpcMemory, OpeningRefusesOtherFlags, covers("hipIpcOpenMemHandle"),
                 promises("hipIpcOpenMemHandle returns hipErrorInvalidValue for flags other than "
                          "hipIpcMemLazyEnablePeerAccess.",
                          hip_api("hipIpcOpenMemHandle")),
                 kStandard) {
  with_child_processes(1, export_until_step(2), [](InterprocessState& state) {
    state.await(1);
    EXPECT_HIP_ERROR(hipIpcOpenMemHandle(unread_output<void*>(), state.memory, 0x100),
                     hipErrorInvalidValue);
    state.advance();
  });
}

// The parent records its event behind a hold twice, and releases each when `watch` has advanced.
void share_an_event(
    const std::function<void(InterprocessState&, hipEvent_t, int release_step)>& watch) {
  constexpr int kRounds = 2;
  constexpr int kStepsPerRound = 4;
  with_child_processes(
      1,
      [](InterprocessState& state) {
        const Event event(kSharedEvent);
        REQUIRE_HIP(hipIpcGetEventHandle(&state.event, event));
        state.advance();
        for (int step = 2; step < 2 + kRounds * kStepsPerRound; step += kStepsPerRound) {
          state.await(step);
          const HeldStream held;
          event.record(held);
          state.advance();
          state.await(step + 2);
          held.linger();
          state.advance();
          held.release();
          state.await(step + kStepsPerRound);
        }
      },
      [&](InterprocessState& state) {
        state.await(1);
        Owned<hipEvent_t, destroy_event> event;
        REQUIRE_HIP(hipIpcOpenEventHandle(event.out(), state.event));
        for (int step = 2; step < 2 + kRounds * kStepsPerRound; step += kStepsPerRound) {
          state.advance();
          state.await(step + 1);
          watch(state, event, step + 3);
          state.await(step + 3);
        }
        event.reset();
        state.advance();
      });
}

const Trait kEventCalls = covers("hipIpcGetEventHandle", "hipIpcOpenEventHandle");

CONFORMANCE_TEST(IpcEvent, FollowsEachRecordOfItsOwner, kEventCalls,
                 promises("hipEventQuery and hipEventSynchronize of an opened event follow each "
                          "record in the exporting process.",
                          hip_api("hipIpcGetEventHandle")),
                 kStandard) {
  share_an_event([](InterprocessState& state, hipEvent_t event, int release_step) {
    EXPECT_HIP_ERROR(hipEventQuery(event), hipErrorNotReady);
    state.advance();
    REQUIRE_HIP(hipEventSynchronize(event));
    EXPECT_GE(state.steps, release_step) << "hipEventSynchronize did not wait";
    EXPECT_HIP_SUCCESS(hipEventQuery(event));
  });
}

CONFORMANCE_TEST(
    IpcEvent, HoldsBackAStreamOfAnotherProcess, kEventCalls,
    promises("hipStreamWaitEvent on an opened event waits for the exporting process's work.",
             hip_api("hipIpcGetEventHandle")),
    kStandard) {
  share_an_event([](InterprocessState& state, hipEvent_t event, int /*release_step*/) {
    const Trail trail;
    const Stream stream;
    BackgroundCall waiting([&] {
      REQUIRE_HIP(hipStreamWaitEvent(stream, event, 0));
      trail.enqueue(stream, 1);
      stream.synchronize();
    });
    waiting.wait_until_started();
    // Long enough for a stream that does not wait to finish, even on a busy machine.
    eventually([&] { return waiting.finished(); }, std::chrono::milliseconds(300));
    trail.expect("while the owner's stream is held", {});
    state.advance();
    waiting.join();
    trail.expect("after the release", {1});
  });
}

CONFORMANCE_TEST(
    IpcEvent, CannotBeOpenedByItsOwner, kEventCalls,
    promises(
        "hipIpcOpenEventHandle returns hipErrorInvalidContext in the process that made the handle.",
        hip_api("hipIpcOpenEventHandle")),
    kStandard) {
  const Event event(kSharedEvent);
  hipIpcEventHandle_t handle{};
  REQUIRE_HIP(hipIpcGetEventHandle(&handle, event));
  EXPECT_HIP_ERROR(hipIpcOpenEventHandle(unread_output<hipEvent_t>(), handle),
                   hipErrorInvalidContext);
}

CONFORMANCE_TEST(
    IpcEvent, NeedsTheInterprocessFlag, covers("hipIpcGetEventHandle"),
    promises("hipIpcGetEventHandle refuses an event that was created without hipEventInterprocess.",
             hip_api("hipIpcGetEventHandle"))) {
  const Event event(hipEventDisableTiming);
  EXPECT_HIP_ERROR(hipIpcGetEventHandle(unread_output<hipIpcEventHandle_t>(), event),
                   hipErrorInvalidConfiguration, hipErrorInvalidValue, hipErrorInvalidHandle);
}

CONFORMANCE_TEST(SharedDevice, EightProcessesKeepTheirWorkApart,
                 covers("hipMalloc", "hipMemcpy", "hipLaunchKernel"),
                 promises("Eight processes can allocate, copy and launch on one device at once, "
                          "and each gets its own results.",
                          cuda_guide("Compute Modes")),
                 kStandard, slow(3)) {
  constexpr int kProcesses = 8;
  const ProcessBody work = [](InterprocessState& state) {
    const int own = state.advance();
    state.await(kProcesses);
    for (int round = 0; round < by_level(1, 5, 500); ++round) {
      const auto before = words(round * kProcesses + own);
      const DeviceMemory memory = memory_with(before);
      triple(memory, own);
      expect_tripled(memory, before, own);
    }
  };
  with_child_processes(kProcesses - 1, work, work);
}

CONFORMANCE_TABLE(BadIpcCalls) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_handle{hipErrorInvalidValue, hipErrorInvalidHandle};
  add_bad_calls(
      "BadIpc",
      {{"hipIpcGetMemHandle", "Null", no_handle,
        [] { return hipIpcGetMemHandle(unread_output<hipIpcMemHandle_t>(), nullptr); }},
       {"hipIpcOpenMemHandle", "AnEmptyHandle", no_handle,
        [] {
          return hipIpcOpenMemHandle(unread_output<void*>(), {}, hipIpcMemLazyEnablePeerAccess);
        }},
       {"hipIpcCloseMemHandle", "Null", no_handle, [] { return hipIpcCloseMemHandle(nullptr); }},
       {"hipIpcGetEventHandle", "Null", no_handle,
        [] { return hipIpcGetEventHandle(unread_output<hipIpcEventHandle_t>(), nullptr); }},
       {"hipIpcOpenEventHandle", "NullOutput", invalid,
        [] { return hipIpcOpenEventHandle(nullptr, {}); }}});
}

}  // namespace
}  // namespace hipcts
