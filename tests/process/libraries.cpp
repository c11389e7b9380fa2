#include <dlfcn.h>

#include <optional>

#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/files.h"
#include "kernels/process/counters.h"
#include "tests/process/programs.h"

namespace hipcts {
namespace {

using kernels::CounterLibrary;
using kernels::kFirstCounter;
using kernels::kManagedCounter;
using kernels::kSecondCounter;

std::string library_file(std::string_view name) {
  return device_code_file(fmt::format("isolated/{}.so", name), name);
}

// Unlike load_isolated, this closes the library again.
class OpenLibrary {
 public:
  explicit OpenLibrary(std::string_view name)
      : handle_(dlopen(library_file(name).c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw Failure(fmt::format("{} does not link: {}", name, dlerror()));
  }
  OpenLibrary(const OpenLibrary&) = delete;
  OpenLibrary& operator=(const OpenLibrary&) = delete;
  ~OpenLibrary() {
    if (dlclose(handle_) != 0) fail(dlerror());
  }

  template <typename Function, typename... Arguments>
  void call(const char* name, Arguments... arguments) const {
    auto* const function = reinterpret_cast<Function*>(dlsym(handle_, name));
    if (function == nullptr) throw HarnessError(dlerror());
    require_success(static_cast<hipError_t>(function(arguments...)), name);
  }

 private:
  void* handle_;
};

// POSIX lets dlclose keep a library, whose variables then keep their values.
void require_unloaded(std::string_view name) {
  void* const kept = dlopen(library_file(name).c_str(), RTLD_NOW | RTLD_NOLOAD);
  if (kept != nullptr) dlclose(kept);
  require_capability(kept == nullptr, "a dlclose that unloads the library");
}

// A library that has just been loaded, and what its variable should hold.
class LoadedCounter {
 public:
  explicit LoadedCounter(const CounterLibrary& counter)
      : counter_(counter), library_(counter.name), want_(counter.start) {}

  void expect_total(std::string_view when) const {
    auto total = poisoned<unsigned>();
    library_.call<kernels::ReadTotal>("read_total", &total);
    expect_number(fmt::format("the variable of {} {}", counter_.name, when), total, want_);
  }

  void expect_advances(unsigned addend) {
    library_.call<kernels::AdvanceTotal>("advance_total", addend);
    want_ = want_ * counter_.multiplier + addend;
    expect_total("after its kernel");
  }

 private:
  CounterLibrary counter_;
  OpenLibrary library_;
  unsigned want_;
};

// A kernel of the program's own comes between the loads, as it would in an application.
void expect_each_load_starts_anew(const std::vector<CounterLibrary>& counters) {
  const unsigned loads = by_level(2, 4, 40);
  for (unsigned load = 0; load < loads && !testing::Test::HasFailure(); ++load) {
    const CounterLibrary& counter = counters[load % counters.size()];
    {
      LoadedCounter loaded(counter);
      if (load % 3 == 0) loaded.expect_total("after loading");
      loaded.expect_advances(load);
    }
    require_unloaded(counter.name);
    expect_stream_works();
  }
}

const Citation kRegistration =
    hip_manual("Porting CUDA driver API, Initialization and termination functions");
const Trait kKernelAndVariable = covers("hipLaunchKernel", "hipMemcpyFromSymbol");

CONFORMANCE_TEST(SharedLibrary, StartsAnewEachTimeItIsLoaded, kKernelAndVariable,
                 promises("Each time a library is loaded, its kernel runs and its variable has its "
                          "initial value.",
                          kRegistration),
                 from_level(Level::standard)) {
  expect_each_load_starts_anew({kFirstCounter});
}

// The loader tends to give the second one the addresses that the first had.
CONFORMANCE_TEST(SharedLibrary, RunsItsOwnCodeInThePlaceOfAnother, kKernelAndVariable,
                 promises("A library that follows an unloaded one with the same names runs its own "
                          "kernel on its own variable.",
                          kRegistration),
                 from_level(Level::standard)) {
  expect_each_load_starts_anew({kFirstCounter, kSecondCounter});
}

CONFORMANCE_TEST(SharedLibrary, StartsItsManagedVariableAnew, covers("__managed__"),
                 promises("Each time a library is loaded, host and kernel share its __managed__ "
                          "variable, which has its initial value.",
                          kRegistration + hip_manual("HIP C++ language extensions, __managed__")),
                 fresh_process(), from_level(Level::exhaustive)) {
  select_test_device();
  require_managed_memory();
  expect_each_load_starts_anew({kManagedCounter});
}

CONFORMANCE_TEST(SharedLibrary, BringsAManagedVariableAfterOtherKernelsHaveRun,
                 covers("__managed__"),
                 promises("Host and kernel share the __managed__ variable of a library that is "
                          "loaded after the program's first launch.",
                          kRegistration + hip_manual("HIP C++ language extensions, __managed__")),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  require_managed_memory();
  expect_stream_works();
  LoadedCounter(kManagedCounter).expect_advances(1);
}

CONFORMANCE_TEST(SharedLibrary, IsApartFromAnotherWithTheSameNames, kKernelAndVariable,
                 promises("Two libraries with the same names in them each run their own kernel on "
                          "their own variable, also once the other is unloaded.",
                          kRegistration),
                 from_level(Level::standard)) {
  for (const int unloaded : {0, 1}) {
    {
      std::optional<LoadedCounter> libraries[2];
      libraries[0].emplace(kFirstCounter);
      libraries[1].emplace(kSecondCounter);
      for (unsigned turn = 0; turn < 4; ++turn) libraries[turn % 2]->expect_advances(turn);
      libraries[unloaded].reset();
      libraries[1 - unloaded]->expect_advances(100);
    }
    require_unloaded(kFirstCounter.name);
    require_unloaded(kSecondCounter.name);
  }
}

CONFORMANCE_TEST(
    SharedLibrary, MayBeUnloadedUnused, kKernelAndVariable,
    promises("A library that is unloaded before any use works when it is loaded again.",
             kRegistration),
    from_level(Level::standard)) {
  {
    const OpenLibrary unused(kFirstCounter.name);
  }
  require_unloaded(kFirstCounter.name);
  LoadedCounter(kFirstCounter).expect_advances(1);
}

CONFORMANCE_TEST(SharedLibrary, MayBeLoadedAndUnloadedBeforeHipStarts, kKernelAndVariable,
                 promises("Of two libraries that are loaded before the first HIP call, one works "
                          "though the other was unloaded.",
                          kRegistration),
                 fresh_process(), from_level(Level::standard)) {
  LoadedCounter kept(kFirstCounter);
  {
    const OpenLibrary unused(kSecondCounter.name);
  }
  select_test_device();
  kept.expect_advances(1);
}

// Other processes take and free memory too, but not in step with every load.
CONFORMANCE_TEST(SharedLibrary, GivesItsDeviceMemoryBack, covers("hipMemGetInfo"),
                 promises("Unloading a library frees the device memory of its variables.",
                          kRegistration),
                 from_level(Level::standard)) {
  const auto free_bytes = [] {
    std::size_t free = 0;
    std::size_t total = 0;
    REQUIRE_HIP(hipMemGetInfo(&free, &total));
    return free;
  };
  constexpr int kLoads = 16;
  for (int load = 0; load < kLoads; ++load) {
    const std::size_t before = free_bytes();
    LoadedCounter(kSecondCounter).expect_advances(1);
    require_unloaded(kSecondCounter.name);
    if (free_bytes() + kernels::kCounterArrayBytes / 2 > before) return;
  }
  fail(fmt::format("each of {} loads left the library's array in device memory", kLoads));
}

CONFORMANCE_TEST(SharedLibrary, CallsHipAsItIsLoadedAndUnloaded, covers("hipMalloc", "hipFree"),
                 promises("A library's static object can allocate memory in dlopen, and free it in "
                          "dlclose.",
                          hip_api("hipMalloc") + hip_api("hipFree") + document("POSIX, dlclose")),
                 from_level(Level::standard)) {
  static hipError_t freed;  // a library that stays loaded writes this at exit
  freed = hipErrorUnknown;
  void* memory = nullptr;
  {
    const OpenLibrary library("process/workspace");
    std::size_t size = 0;
    library.call<hipError_t(void**, std::size_t*, hipError_t*)>("get_workspace", &memory, &size,
                                                                &freed);
    expect_usable(memory, size);
  }
  require_unloaded("process/workspace");
  expect_success(freed, "hipFree in the library's destructor");
  expect_not_allocated(memory);
}

CONFORMANCE_TEST(
    ProgramWithoutHip, LoadsAndUnloadsALibraryWithKernels, kKernelAndVariable,
    promises("A program that is not linked with HIP can load a library, run its kernel "
             "and unload it, again and again.",
             kRegistration),
    from_level(Level::standard)) {
  require_program_succeeds({"load_library", library_file(kFirstCounter.name), "3", "unloaded"});
}

CONFORMANCE_TEST(ProgramWithoutHip, EndsWithALibraryLoaded, kKernelAndVariable,
                 promises("A program that is not linked with HIP ends with its own status while a "
                          "library whose kernel it has run is loaded.",
                          kRegistration),
                 from_level(Level::exhaustive)) {
  require_program_succeeds({"load_library", library_file(kFirstCounter.name), "1", "loaded"});
}

}  // namespace
}  // namespace hipcts
