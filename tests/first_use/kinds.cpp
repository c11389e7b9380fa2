#include <map>

#include "common/hip/memory_capabilities.h"
#include "tests/first_use/untouched.h"
#include "tests/virtual_memory/parts.h"

namespace hipcts::first_use {
namespace {

using kernels::VariableSpace;

constexpr std::size_t kBytes = kWords * sizeof(unsigned);

template <typename Owner>
class Allocated : public Untouched {
 public:
  explicit Allocated(void (*allocate)(void** memory)) { allocate(memory_.out()); }
  unsigned* pointer() const override { return static_cast<unsigned*>(memory_.get()); }

 private:
  Owner memory_;
};

template <typename Owner>
std::function<std::unique_ptr<Untouched>()> allocated_by(void (*allocate)(void** memory)) {
  return [allocate] { return std::make_unique<Allocated<Owner>>(allocate); };
}

class FromAPool : public Untouched {
 public:
  FromAPool() {
    require_memory_pools();
    REQUIRE_HIP(hipMallocAsync(&memory_, kBytes, hipStreamPerThread));
    REQUIRE_HIP(hipStreamSynchronize(hipStreamPerThread));
  }
  // Leaves the pool empty, as other tests expect.
  ~FromAPool() override {
    EXPECT_HIP_SUCCESS(hipFreeAsync(memory_, hipStreamPerThread));
    EXPECT_HIP_SUCCESS(hipDeviceSynchronize());
    hipMemPool_t pool = nullptr;
    EXPECT_HIP_SUCCESS(hipDeviceGetDefaultMemPool(&pool, settings().device));
    EXPECT_HIP_SUCCESS(hipMemPoolTrimTo(pool, 0));
  }
  unsigned* pointer() const override { return static_cast<unsigned*>(memory_); }

 private:
  void* memory_ = nullptr;
};

class Registered : public Untouched {
 public:
  Registered() {
    contents = random_values<unsigned>(kWords);
    std::ranges::copy(contents, page_->words);
    REQUIRE_HIP(hipHostRegister(page_.get(), sizeof(Page), hipHostRegisterMapped));
  }
  ~Registered() override { EXPECT_HIP_SUCCESS(hipHostUnregister(page_.get())); }

  unsigned* pointer() const override { return page_->words; }
  unsigned* kernel_pointer() const override {
    void* address = nullptr;
    REQUIRE_HIP(hipHostGetDevicePointer(&address, page_.get(), 0));
    return static_cast<unsigned*>(address);
  }

 private:
  struct alignas(4096) Page {
    unsigned words[kWords];
  };
  std::unique_ptr<Page> page_ = std::make_unique<Page>();
};

class Mapped : public Untouched {
 public:
  unsigned* pointer() const override { return static_cast<unsigned*>(range_.at()); }

 private:
  Reservation range_{granularity()};
  PhysicalMemory memory_ = create_memory(granularity());
  Mapping mapping_{range_.at(), granularity(), memory_};
};

// Loaded before HIP has started, as if the program were linked with it.
const IsolatedKernels& library() {
  static const IsolatedKernels loaded = load_isolated("first_use/variables");
  return loaded;
}

class LinkedVariable : public UntouchedVariable {
 public:
  explicit LinkedVariable(VariableSpace variable_space)
      : UntouchedVariable(variable_space),
        symbol_(library().find<void*(VariableSpace)>("symbol_of")(space)) {
    select_test_device();
    if (space == VariableSpace::managed) require_managed_memory();
  }

  unsigned* pointer() const override { return static_cast<unsigned*>(symbol_); }
  void load(unsigned* to) const override { launch(linked_load_kernel(), {1, kWords}, to, space); }
  void store(const unsigned* from, unsigned first, unsigned count) const override {
    launch(library().find<void(const unsigned*, unsigned, VariableSpace)>("store_variable"),
           {1, count}, from, first, space);
  }

 private:
  void* symbol_;
};

class ModuleVariable : public UntouchedVariable {
 public:
  explicit ModuleVariable(VariableSpace variable_space) : UntouchedVariable(variable_space) {
    if (space == VariableSpace::managed) require_managed_memory();
  }

  unsigned* pointer() const override {
    constexpr std::array kNames{"device_variable", "constant_variable", "managed_variable"};
    hipDeviceptr_t address{};
    std::size_t size = 0;
    REQUIRE_HIP(hipModuleGetGlobal(&address, &size, module_, kNames.at(static_cast<int>(space))));
    expect_number("the size of the variable", size, kBytes);
    return from_deviceptr<unsigned>(address);
  }
  void load(unsigned* to) const override {
    launch(module_.function("load_variable"), {1, kWords}, to, space);
  }
  void store(const unsigned* from, unsigned first, unsigned count) const override {
    launch(module_.function("store_variable"), {1, count}, from, first, space);
  }

 private:
  Module module_{"first_use/variables"};
};

template <typename T, auto... kArguments>
std::unique_ptr<Untouched> make() {
  return std::make_unique<T>(kArguments...);
}

}  // namespace

UntouchedVariable::UntouchedVariable(VariableSpace variable_space) : space(variable_space) {
  contents.resize(kWords);
  std::iota(contents.begin(), contents.end(), kernels::first_word_in(space));
}

LoadKernel* linked_load_kernel() { return library().find<LoadKernel>("load_variable"); }

Level level_of(const Kind& kind, std::string_view touch) {
  if ((kind.features & kSymbol) == 0) return Level::standard;
  static const std::multimap<std::string, std::string_view> sample{
      {"DeviceVariable", "MemcpyToSymbol"},
      {"ConstantVariable", "KernelNodeByName"},
      {"ManagedVariable", "HostWrite"},
      {"ManagedVariable", "KernelWrite"},
      {"ManagedVariable", "MemcpyAsyncTo"},
      {"ManagedVariable", "Memset"},
      {"ManagedVariable", "PointerGetAttributes"},
      {"ManagedVariable", "MemPrefetchAsync"},
      {"ManagedVariable", "KernelNodeByName"},
      {"ManagedVariable", "MemcpyToSymbol"},
      {"ManagedVariable", "KernelOfALateLibrary"},
  };
  const auto [first, end] = sample.equal_range(kind.name);
  const bool is_sampled =
      std::any_of(first, end, [&](const auto& row) { return row.second == touch; });
  return is_sampled ? Level::standard : Level::exhaustive;
}

const std::vector<Kind>& kinds() {
  constexpr unsigned kMemory = kPointer | kKernelPointer;
  constexpr unsigned kShared = kMemory | kHost | kAnyDevice;
  constexpr unsigned kVariable = kName | kContents;
  const Citation spaces = hip_manual("HIP C++ language extensions, Memory space qualifiers") +
                          cuda_guide("Variable Memory Space Specifiers");
  const Citation globals = spaces + hip_api("hipModuleGetGlobal");
  static const std::vector<Kind> all{
      {"DeviceMemory", "hipMalloc", "memory from hipMalloc", hip_api("hipMalloc"), kMemory | kRange,
       allocated_by<DeviceMemory>([](void** memory) { REQUIRE_HIP(hipMalloc(memory, kBytes)); })},
      {"FineGrainedMemory", "hipExtMallocWithFlags", "fine-grained device memory",
       hip_api("hipExtMallocWithFlags"), kMemory | kRange,
       allocated_by<DeviceMemory>([](void** memory) {
         const hipError_t result = hipExtMallocWithFlags(memory, kBytes, fine_grained_flag());
         skip_if_refused_for_fine_grain(result);
         require_success(result, "hipExtMallocWithFlags");
       })},
      {"PinnedMemory", "hipHostMalloc", "memory from hipHostMalloc", hip_api("hipHostMalloc"),
       kShared | kRange, allocated_by<PinnedMemory>([](void** memory) {
         REQUIRE_HIP(hipHostMalloc(memory, kBytes, hipHostMallocPortable | hipHostMallocMapped));
       })},
      {"ManagedMemory", "hipMallocManaged", "memory from hipMallocManaged",
       hip_api("hipMallocManaged"), kShared | kManaged | kRange,
       allocated_by<DeviceMemory>([](void** memory) {
         require_managed_memory();
         REQUIRE_HIP(hipMallocManaged(memory, kBytes, hipMemAttachGlobal));
       })},
      {"RegisteredMemory", "hipHostRegister", "registered memory", hip_api("hipHostRegister"),
       kMemory | kHost | kContents, make<Registered>},
      {"PoolMemory", "hipMallocAsync", "memory from hipMallocAsync", hip_api("hipMallocAsync"),
       kMemory | kRange, make<FromAPool>},
      {"MappedMemory", "hipMemMap", "memory from hipMemMap", hip_api("hipMemMap"), kMemory,
       [] {
         select_test_device();  // one touch has a process of its own
         return make<Mapped>();
       }},
      {"DeviceVariable", "__device__", "a __device__ variable", spaces,
       kVariable | kAssignable | kSymbol, make<LinkedVariable, VariableSpace::device>},
      {"ConstantVariable", "__constant__", "a __constant__ variable", spaces, kVariable | kSymbol,
       make<LinkedVariable, VariableSpace::constant>},
      {"ManagedVariable", "__managed__", "a __managed__ variable", spaces,
       kVariable | kAssignable | kSymbol | kShared | kManaged,
       make<LinkedVariable, VariableSpace::managed>},
      {"ModuleDeviceVariable", "__device__", "a module's __device__ variable", globals,
       kVariable | kAssignable | kMemory, make<ModuleVariable, VariableSpace::device>},
      {"ModuleConstantVariable", "__constant__", "a module's __constant__ variable", globals,
       kVariable | kPointer, make<ModuleVariable, VariableSpace::constant>},
      {"ModuleManagedVariable", "__managed__", "a module's __managed__ variable", globals,
       kVariable | kAssignable | kShared | kManaged, make<ModuleVariable, VariableSpace::managed>},
  };
  return all;
}

}  // namespace hipcts::first_use
