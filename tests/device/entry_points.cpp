#include "common/check/bad_calls.h"
#include "common/device/steps.h"
#include "common/harness.h"
#include "tests/device/platform.h"

namespace hipcts {
namespace {

struct EntryPointCall {
  RowName name;
  bool default_is_per_thread;
  hipError_t (*find)(const char* symbol, void** function, unsigned long long flags,
                     EntryPointStatus* status);
};

const EntryPointCall kEntryPointCalls[] = {
    {"hipGetDriverEntryPoint", false,
     [](auto... arguments) { return hipGetDriverEntryPoint(arguments...); }},
    {"hipGetDriverEntryPoint_spt", true,
     [](auto... arguments) { return hipGetDriverEntryPoint_spt(arguments...); }}};

constexpr unsigned long long kEntryPointFlags[] = {hipEnableDefault, hipEnableLegacyStream,
                                                   hipEnablePerThreadDefaultStream};

template <typename Function>
Function* entry_point(const EntryPointCall& call, const char* symbol, unsigned long long flags) {
  void* address = nullptr;
  auto status = poisoned<EntryPointStatus>();
  require_success(call.find(symbol, &address, flags, &status), call.name);
  expect_number("the status", status, hipDriverEntryPointSuccess);
  if (address == nullptr) throw Failure(fmt::format("the address of {} is null", symbol));
  return reinterpret_cast<Function*>(address);
}

// This function has no version for the per-thread stream.
void expect_gives_a_working_function(const EntryPointCall& call) {
  for (const auto flags : kEntryPointFlags) {
    int count = -1;
    REQUIRE_HIP(entry_point<hipError_t(int*)>(call, "hipGetDeviceCount", flags)(&count));
    expect_number("the devices", count, device_count());
  }
}

// The legacy stream waits for another blocking stream, and the per-thread stream does not.
void expect_flags_choose_the_null_stream(const EntryPointCall& call) {
  using LaunchKernel = hipError_t(const void*, dim3, dim3, void**, std::size_t, hipStream_t);
  for (const auto flags : kEntryPointFlags) {
    SCOPED_TRACE(fmt::format("flags {}", flags));
    const bool per_thread = flags == hipEnableDefault ? call.default_is_per_thread
                                                      : flags == hipEnablePerThreadDefaultStream;
    const auto launch_kernel = entry_point<LaunchKernel>(call, "hipLaunchKernel", flags);
    const Buffer<kernels::StepLog> log({kernels::StepLog{}}, MemoryKind::pinned);
    kernels::StepLog* address = log.data();
    unsigned step = 1;
    void* arguments[] = {&address, &step};
    const auto other = separate_stream(hipStreamDefault);
    const HeldStream held(other);
    REQUIRE_HIP(launch_kernel(address_of(kernels::log_step), 1, 1, arguments, 0, nullptr));
    if (per_thread) {
      held.expect_does_not_block("the kernel",
                                 [] { return hipStreamSynchronize(hipStreamPerThread); });
    } else {
      held.linger();
    }
    expect_number("kernels that ran during the hold", log.host()->count, per_thread ? 1 : 0);
    held.release();
    synchronize();
    expect_number("kernels that ran", log.host()->count, 1);
  }
}

// HIP 6 changed the structure, and so has two functions under this name.
void expect_gives_the_current_version(const EntryPointCall& call) {
  const auto get = entry_point<hipError_t(hipDeviceProp_t*, int)>(call, "hipGetDeviceProperties",
                                                                  hipEnableDefault);
  hipDeviceProp_t properties{};
  REQUIRE_HIP(get(&properties, settings().device));
  expect_number("totalGlobalMem", properties.totalGlobalMem, device_properties().totalGlobalMem);
}

void expect_status_is_optional(const EntryPointCall& call) {
  void* address = nullptr;
  require_success(call.find("hipInit", &address, hipEnableDefault, nullptr), call.name);
  expect_address("hipInit", address,
                 reinterpret_cast<void*>(entry_point<void()>(call, "hipInit", hipEnableDefault)));
}

// CUDA succeeds here and gives null; HIP lists InvalidValue.
void expect_not_found(const EntryPointCall& call, const char* symbol) {
  void* address = nullptr;
  auto status = poisoned<EntryPointStatus>();
  expect_error(call.find(symbol, &address, hipEnableDefault, &status),
               {hipSuccess, hipErrorInvalidValue}, call.name);
  if (address != nullptr) return fail(fmt::format("{} was found", symbol));
  expect_number("the status", status, hipDriverEntryPointSymbolNotFound);
}

CONFORMANCE_TABLE(EntryPoints) {
  for (const EntryPointCall& call : kEntryPointCalls) {
    const auto add = [&](const RowName& name, const char* promise, Level level,
                         void (*check)(const EntryPointCall&)) {
      add_test(test_name_for(call.name), name,
               {covers(call.name), from_row(name), from_level(level),
                promises(fmt::format("{} {}", call.name, promise),
                         hip_api("hipGetDriverEntryPoint") + cuda_api("cudaGetDriverEntryPoint"))},
               [&call, check] { check(call); });
    };
    add("GivesAFunctionThatWorks", "finds hipGetDeviceCount with each flag.", Level::smoke,
        expect_gives_a_working_function);
    add("FlagsChooseTheNullStream",
        "gives a launch call whose null stream is the one that the flags name.", Level::standard,
        expect_flags_choose_the_null_stream);
    add("GivesTheFunctionOfThisVersion",
        "gives the hipGetDeviceProperties that fits this version's hipDeviceProp_t.",
        Level::standard, expect_gives_the_current_version);
    add("StatusIsOptional", "finds the same function when the status is null.", Level::standard,
        expect_status_is_optional);
    add("DoesNotFindAnUnknownName", "gives no address for an unknown name, and says why.",
        Level::standard, [](const auto& row) { expect_not_found(row, "hipNoSuchFunction"); });
    add("DoesNotFindFunctionsOfOtherLibraries", "finds no function that is not HIP's.",
        Level::standard, [](const auto& row) { expect_not_found(row, "malloc"); });

    const Errors invalid{hipErrorInvalidValue};
    const auto find = call.find;
    const auto output = unread_output<void*>;
    add_bad_calls(
        "EntryPoints",
        {{call.name, "NullName", invalid, [=] { return find(nullptr, output(), 0, nullptr); }},
         {call.name, "NullOutput", invalid, [=] { return find("hipInit", nullptr, 0, nullptr); }},
         {call.name, "UnknownFlags", invalid,
          [=] { return find("hipInit", output(), 0x100, nullptr); }}});
  }
}

}  // namespace
}  // namespace hipcts
