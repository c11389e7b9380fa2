#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/devices.h"
#include "kernels/multi_device/tally.h"
#include "tests/multi_device/platform.h"

namespace hipcts {
namespace {

// What one device is to run.
struct Part {
  Part(int on_device, unsigned to_add) : device(on_device), amount(to_add) {}

  int device;
  unsigned amount;
  Module module = made_on<Module>(device, "multi_device/tally");
  Stream stream = made_on<Stream>(device);
  Buffer<unsigned> sum{1, MemoryKind::pinned};
  unsigned* sum_address = sum.data();
  std::array<void*, 2> arguments{&sum_address, &amount};
};

using Parts = std::vector<Part*>;

std::vector<hipLaunchParams> kernel_list(const Parts& parts) {
  std::vector<hipLaunchParams> list;
  for (Part* part : parts) {
    list.push_back({reinterpret_cast<void*>(kernels::add_to_tally), 1, 1, part->arguments.data(), 0,
                    part->stream});
  }
  return list;
}

hipError_t launch_functions(const Parts& parts, unsigned flags) {
  std::vector<FunctionLaunch> list;
  for (Part* part : parts) {
    const OnDevice on(part->device);
    list.push_back({part->module.function("add_to_tally"), 1, 1, 1, 1, 1, 1, 0, part->stream,
                    part->arguments.data()});
  }
  return hipModuleLaunchCooperativeKernelMultiDevice(list.data(), list.size(), flags);
}

struct MultiLaunch {
  const char* function;
  bool cooperative;
  hipError_t (*launch)(const Parts&, unsigned flags);
};

const MultiLaunch kLaunches[] = {
    {.function = "hipExtLaunchMultiKernelMultiDevice",
     .cooperative = false,
     .launch =
         [](const Parts& parts, unsigned flags) {
           return hipExtLaunchMultiKernelMultiDevice(kernel_list(parts).data(), int(parts.size()),
                                                     flags);
         }},
    {.function = "hipLaunchCooperativeKernelMultiDevice",
     .cooperative = true,
     .launch =
         [](const Parts& parts, unsigned flags) {
           return hipLaunchCooperativeKernelMultiDevice(kernel_list(parts).data(),
                                                        int(parts.size()), flags);
         }},
    {.function = "hipModuleLaunchCooperativeKernelMultiDevice",
     .cooperative = true,
     .launch = launch_functions},
};

void require_support(const MultiLaunch& call) {
  require_capability(!call.cooperative || device_properties().cooperativeMultiDeviceLaunch != 0,
                     "cooperative launches on several devices");
}

// The new tally of each part's device.
std::vector<unsigned> run(const MultiLaunch& call, const Parts& parts, unsigned flags = 0) {
  require_success(call.launch(parts, flags), call.function);
  std::vector<unsigned> sums;
  for (const Part* part : parts) {
    part->stream.synchronize();
    sums.push_back(*part->sum.host());
  }
  return sums;
}

// Had two kernels run on one device, its tally would grow by both amounts.
void expect_each_runs_once(const MultiLaunch& call, const Parts& parts) {
  std::vector<unsigned> want = run(call, parts);
  for (const unsigned flags :
       {0, hipCooperativeLaunchMultiDeviceNoPreSync, hipCooperativeLaunchMultiDeviceNoPostSync}) {
    for (std::size_t i = 0; i < parts.size(); ++i) want[i] += parts[i]->amount;
    expect_values(fmt::format("tallies with flags {}", flags), run(call, parts, flags), want);
  }
}

void expect_runs_on_one_device(const MultiLaunch& call) {
  Part only(settings().device, 3);
  expect_each_runs_once(call, {&only});
}

void expect_runs_on_two_devices(const MultiLaunch& call) {
  Part there(other_device(), 3);
  Part here(settings().device, 500);
  expect_each_runs_once(call, {&there, &here});
}

void expect_waits_for_every_stream(const MultiLaunch& call) {
  Part here(settings().device, 1);
  Part there(other_device(), 1);
  const std::vector<unsigned> before = run(call, {&here, &there});
  const auto held = made_on<HeldStream>(there.device, there.stream.get());
  BackgroundCall launching([&] {
    expect_values("tallies", run(call, {&here, &there}), {before[0] + 1, before[1] + 1});
  });
  launching.wait_until_started();
  held.linger();
  EXPECT_EQ(*here.sum.host(), before[0]) << "a kernel ran while the other stream was held";
  held.release();
  launching.join();
}

void expect_can_wait_for_its_own_stream_alone(const MultiLaunch& call) {
  Part here(settings().device, 1);
  Part there(other_device(), 1);
  const std::vector<unsigned> before = run(call, {&here, &there});
  const auto held = made_on<HeldStream>(there.device, there.stream.get());
  BackgroundCall launching(
      [&] { run(call, {&here, &there}, hipCooperativeLaunchMultiDeviceNoPreSync); });
  EXPECT_TRUE(eventually([&] { return *here.sum.host() == before[0] + 1; }))
      << "a kernel waited for the other stream";
  EXPECT_EQ(*there.sum.host(), before[1]) << "a kernel ran while its own stream was held";
  held.release();
  launching.join();
}

void expect_refuses_bad_lists(const MultiLaunch& call) {
  Part first(settings().device, 1);
  Part second(settings().device, 1);
  EXPECT_HIP_ERROR(call.launch({}, 0), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(call.launch({&first, &second}, 0), hipErrorInvalidValue, hipErrorInvalidDevice);
  synchronize();
  EXPECT_EQ(*first.sum.host(), poisoned<unsigned>()) << "a refused launch ran";
}

void expect_refuses_unknown_flags(const MultiLaunch& call) {
  Part only(settings().device, 1);
  EXPECT_HIP_ERROR(call.launch({&only}, 0x100), hipErrorInvalidValue);
}

CONFORMANCE_TABLE(MultiDeviceLaunches) {
  for (const MultiLaunch& call : kLaunches) {
    // HIP's comments leave the flags and the bad lists to CUDA.
    const Citation written_in =
        hip_api(call.function) + cuda_api("cudaLaunchCooperativeKernelMultiDevice");
    const auto add = [&](const RowName& name, const char* promise, Level level,
                         void (*check)(const MultiLaunch&)) {
      add_test(test_name_for(call.function), name,
               {covers(call.function),
                promises(fmt::format("{} {}", call.function, promise), written_in), from_row(name),
                from_level(level)},
               [&call, check] {
                 require_support(call);
                 check(call);
               });
    };
    add("RunsOnOneDevice", "given one device runs its kernel once, with each flag.",
        Level::standard, expect_runs_on_one_device);
    add("RunsEachKernelOnTheDeviceOfItsStream",
        "runs each kernel once on its stream's device, with each flag.", Level::smoke,
        expect_runs_on_two_devices);
    add("RefusesNoDeviceAndOneDeviceTwice",
        "refuses an empty list and two streams of one device, and runs nothing.", Level::standard,
        expect_refuses_bad_lists);
    add("RefusesUnknownFlags", "returns hipErrorInvalidValue for flags that it does not define.",
        Level::standard, expect_refuses_unknown_flags);
    if (call.cooperative) {
      add("WaitsForEveryStream",
          "starts no kernel until the earlier work of all its streams has ended.", Level::standard,
          expect_waits_for_every_stream);
    }
    add("CanWaitForItsOwnStreamAlone",
        "with the NoPreSync flag makes each kernel wait for its own stream only.", Level::standard,
        expect_can_wait_for_its_own_stream_alone);
  }
}

}  // namespace
}  // namespace hipcts
