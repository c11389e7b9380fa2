#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/device/steps.h"
#include "common/harness.h"
#include "tests/multi_process/partners.h"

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

Owned<void*, close_memory> open_memory(const Meeting& meeting) {
  Owned<void*, close_memory> memory;
  REQUIRE_HIP(hipIpcOpenMemHandle(memory.out(), meeting.memory, hipIpcMemLazyEnablePeerAccess));
  return memory;
}

const Trait kMemoryCalls =
    covers("hipIpcGetMemHandle", "hipIpcOpenMemHandle", "hipIpcCloseMemHandle");

// Small allocations share a block of the driver's, so the second one lies at an offset.
CONFORMANCE_TEST(IpcMemory, ShowsWritesBothWaysAndOutlivesTheMapping, kMemoryCalls, kStandard) {
  with_partners(
      1,
      [](Meeting& meeting) {
        const DeviceMemory neighbour = memory_with(words(1));
        const DeviceMemory shared = memory_with(words(2));
        REQUIRE_HIP(hipIpcGetMemHandle(&meeting.memory, shared));
        meeting.advance();
        meeting.await(2);
        expect_tripled(shared, words(2), 5);
        expect_values("the allocation beside it", read(neighbour), words(1));
      },
      [](Meeting& meeting) {
        meeting.await(1);
        expect_values("shared memory", read(open_memory(meeting)), words(2));
        triple(open_memory(meeting), 5);
        meeting.advance();
      });
}

// hip_runtime_api.h: an allocation at the address of a freed one gets "a unique handle". CUDA
// shares whole blocks of 2 MiB, and a block that holds a smaller allocation may outlive it.
CONFORMANCE_TEST(IpcMemory, ANewAllocationGetsANewHandle, kMemoryCalls, kStandard) {
  constexpr int kRounds = 2;
  with_partners(
      1,
      [](Meeting& meeting) {
        for (int round = 0; round < kRounds; ++round) {
          const hipIpcMemHandle_t previous = meeting.memory;
          const DeviceMemory shared = memory_with(words(round), 2 << 20);
          REQUIRE_HIP(hipIpcGetMemHandle(&meeting.memory, shared));
          EXPECT_NE(std::memcmp(&previous, &meeting.memory, sizeof previous), 0);
          meeting.advance();
          meeting.await(2 * round + 2);
        }
      },
      [](Meeting& meeting) {
        for (int round = 0; round < kRounds; ++round) {
          meeting.await(2 * round + 1);
          expect_values("shared memory", read(open_memory(meeting)), words(round));
          meeting.advance();
        }
      });
}

// hip_runtime_api.h: the flags "must be specified as hipIpcMemLazyEnablePeerAccess".
CONFORMANCE_TEST(IpcMemory, OpeningRefusesOtherFlags, covers("hipIpcOpenMemHandle"), kStandard) {
  with_partners(
      1,
      [](Meeting& meeting) {
        const DeviceMemory shared = memory_with(words(1));
        REQUIRE_HIP(hipIpcGetMemHandle(&meeting.memory, shared));
        meeting.advance();
        meeting.await(2);
      },
      [](Meeting& meeting) {
        meeting.await(1);
        EXPECT_HIP_ERROR(hipIpcOpenMemHandle(unread_output<void*>(), meeting.memory, 0x100),
                         hipErrorInvalidValue);
        meeting.advance();
      });
}

// The lead records its event behind a hold twice, and releases each when `watch` has advanced.
void share_an_event(const std::function<void(Meeting&, hipEvent_t, int release_step)>& watch) {
  constexpr int kRounds = 2;
  constexpr int kStepsPerRound = 4;
  with_partners(
      1,
      [](Meeting& meeting) {
        const Event event(kSharedEvent);
        REQUIRE_HIP(hipIpcGetEventHandle(&meeting.event, event));
        meeting.advance();
        for (int step = 2; step < 2 + kRounds * kStepsPerRound; step += kStepsPerRound) {
          meeting.await(step);
          const HeldStream held;
          event.record(held);
          meeting.advance();
          meeting.await(step + 2);
          held.linger();
          meeting.advance();
          held.release();
          meeting.await(step + kStepsPerRound);
        }
      },
      [&](Meeting& meeting) {
        meeting.await(1);
        Owned<hipEvent_t, destroy_event> event;
        REQUIRE_HIP(hipIpcOpenEventHandle(event.out(), meeting.event));
        for (int step = 2; step < 2 + kRounds * kStepsPerRound; step += kStepsPerRound) {
          meeting.advance();
          meeting.await(step + 1);
          watch(meeting, event, step + 3);
          meeting.await(step + 3);
        }
        event.reset();
        meeting.advance();
      });
}

const Trait kEventCalls = covers("hipIpcGetEventHandle", "hipIpcOpenEventHandle");

CONFORMANCE_TEST(IpcEvent, FollowsEachRecordOfItsOwner, kEventCalls, kStandard) {
  share_an_event([](Meeting& meeting, hipEvent_t event, int release_step) {
    EXPECT_HIP_ERROR(hipEventQuery(event), hipErrorNotReady);
    meeting.advance();
    REQUIRE_HIP(hipEventSynchronize(event));
    EXPECT_GE(meeting.steps, release_step) << "hipEventSynchronize did not wait";
    EXPECT_HIP_SUCCESS(hipEventQuery(event));
  });
}

CONFORMANCE_TEST(IpcEvent, HoldsBackAStreamOfAnotherProcess, kEventCalls, kStandard) {
  share_an_event([](Meeting& meeting, hipEvent_t event, int /*release_step*/) {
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
    meeting.advance();
    waiting.join();
    trail.expect("after the release", {1});
  });
}

// hip_runtime_api.h: a handle "from the same process" gives InvalidContext.
CONFORMANCE_TEST(IpcEvent, CannotBeOpenedByItsOwner, kEventCalls, kStandard) {
  const Event event(kSharedEvent);
  hipIpcEventHandle_t handle{};
  REQUIRE_HIP(hipIpcGetEventHandle(&handle, event));
  EXPECT_HIP_ERROR(hipIpcOpenEventHandle(unread_output<hipEvent_t>(), handle),
                   hipErrorInvalidContext);
}

CONFORMANCE_TEST(IpcEvent, NeedsTheInterprocessFlag, covers("hipIpcGetEventHandle")) {
  const Event event(hipEventDisableTiming);
  EXPECT_HIP_ERROR(hipIpcGetEventHandle(unread_output<hipIpcEventHandle_t>(), event),
                   hipErrorInvalidConfiguration, hipErrorInvalidValue, hipErrorInvalidHandle);
}

CONFORMANCE_TEST(SharedDevice, EightProcessesKeepTheirWorkApart,
                 covers("hipMalloc", "hipMemcpy", "hipLaunchKernel"), kStandard, slow(3)) {
  constexpr int kProcesses = 8;
  const Role work = [](Meeting& meeting) {
    const int own = meeting.advance();
    meeting.await(kProcesses);
    for (int round = 0; round < by_level(1, 5, 500); ++round) {
      const auto before = words(round * kProcesses + own);
      const DeviceMemory memory = memory_with(before);
      triple(memory, own);
      expect_tripled(memory, before, own);
    }
  };
  with_partners(kProcesses - 1, work, work);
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
