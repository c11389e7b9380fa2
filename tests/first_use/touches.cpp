#include "common/device/steps.h"
#include "common/hip/devices.h"
#include "common/hip/graph_of.h"
#include "common/platform/memory.h"
#include "tests/first_use/untouched.h"

namespace hipcts::first_use {
namespace {

// A touch reads or writes just this part, so that the words around it show a late initialisation.
constexpr unsigned kFirst = 3;
constexpr unsigned kCount = 9;
constexpr std::size_t kOffset = kFirst * sizeof(unsigned);
constexpr std::size_t kSize = kCount * sizeof(unsigned);
constexpr int kByte = 0x3C;

// The subject of a test, and the words that it should hold.
class Subject {
 public:
  explicit Subject(const Kind& kind) : features_(kind.features), untouched_(kind.make()) {}

  bool has(unsigned features) const { return (features_ & features) == features; }
  const UntouchedVariable& variable() const {
    return static_cast<const UntouchedVariable&>(*untouched_);
  }
  const void* symbol() const { return untouched_->pointer(); }
  unsigned* start() const { return untouched_->pointer(); }
  unsigned* part() const { return start() + kFirst; }
  unsigned* kernel_part() const { return untouched_->kernel_pointer() + kFirst; }

  // These return what the part is about to be given.
  const Words& new_words() { return written_ = random_values<unsigned>(kCount, 1); }
  int new_byte() {
    written_.assign(kCount, 0x01010101U * kByte);
    return kByte;
  }

  void expect_part(const Words& got) const {
    expect_values("the words of the first read", got, part_of(untouched_->contents));
  }
  void expect_whole(const Words& got) const {
    expect_values("the words of the first read", got, untouched_->contents);
  }

  // A kernel, and the host if it can, then find what the touch has left.
  void expect_contents() {
    if (written_.empty() && !has(kContents))
      REQUIRE_HIP(hipMemcpy(part(), new_words().data(), kSize, hipMemcpyDefault));
    synchronize();
    Words want = has(kContents) ? untouched_->contents : written_;
    if (has(kContents)) std::ranges::copy(written_, want.begin() + kFirst);
    const unsigned first = has(kContents) ? 0 : kFirst;
    const Buffer<unsigned> seen(want.size());
    if (has(kName)) {
      variable().load(seen.data());
      expect_values("the words that a later kernel reads", seen.read(), want);
    } else {
      launch(kernels::triple_and_add, covering(want.size()), seen.data(),
             untouched_->kernel_pointer() + first, want.size(), 0);
      expect_mapped("thrice the words that a later kernel reads", seen.read(), thrice, want);
    }
    if (!has(kHost)) return;
    const unsigned* const words = start() + first;
    expect_values("the words that the host then reads", Words(words, words + want.size()), want);
  }

  static unsigned thrice(unsigned word) { return 3 * word; }
  static Words part_of(const Words& all) { return {&all[kFirst], &all[kFirst] + kCount}; }

  void read_with_a_kernel() const {
    const Buffer<unsigned> seen(kCount);
    launch(kernels::triple_and_add, {1, kCount}, seen.data(), kernel_part(), kCount, 0);
    expect_mapped("thrice the words of the first read", seen.read(), thrice,
                  part_of(untouched_->contents));
  }

  // `run` gets the arguments of kernels::triple_and_add.
  void write_with_a_kernel(const std::function<void(unsigned* to, const unsigned* from)>& run) {
    const Buffer<unsigned> from(new_words());
    std::ranges::transform(written_, written_.begin(), thrice);
    run(kernel_part(), from.data());
    synchronize();
  }

 private:
  unsigned features_;
  std::unique_ptr<Untouched> untouched_;
  Words written_;
};

void launch_thrice(unsigned* to, const unsigned* from) {
  launch(kernels::triple_and_add, {1, kCount}, to, from, kCount, 0);
}

void run_kernel_node(const void* kernel, unsigned threads, void** arguments) {
  hipKernelNodeParams parameters{};
  parameters.func = const_cast<void*>(kernel);
  parameters.gridDim = dim3(1);
  parameters.blockDim = dim3(threads);
  parameters.kernelParams = arguments;
  GraphOf::node([&](auto node, auto graph, auto root) {
    return hipGraphAddKernelNode(node, graph, root, 1, &parameters);
  }).launch_and_wait();
}

// These give `call` device memory to copy to or from, and a stream, and wait for the copy.
void read_into_device_memory(Subject& s, const std::function<void(void*, hipStream_t)>& call) {
  const Buffer<unsigned> to(kCount);
  const Stream stream(hipStreamNonBlocking);
  call(to.data(), stream);
  stream.synchronize();
  s.expect_part(to.read());
}

void write_from_device_memory(Subject& s,
                              const std::function<void(const void*, hipStream_t)>& call) {
  const Buffer<unsigned> from(s.new_words());
  const Stream stream(hipStreamNonBlocking);
  call(from.data(), stream);
  stream.synchronize();
}

void load_by_name(Subject& s) {
  const Buffer<unsigned> seen(kWords);
  s.variable().load(seen.data());
  s.expect_whole(seen.read());
}

void require_concurrent_access() {
  require_capability(device_attribute(hipDeviceAttributeConcurrentManagedAccess) != 0,
                     "concurrent access to managed memory");
}

int range_attribute(Subject& s, hipMemRangeAttribute attribute) {
  int value = poisoned<int>();
  REQUIRE_HIP(hipMemRangeGetAttribute(&value, sizeof value, attribute, s.part(), kSize));
  return value;
}

struct Touch {
  RowName name;
  const char* covered;  // null for what is no call of HIP's
  const char* words;
  unsigned needs;
  void (*make)(Subject&);
};

std::vector<Touch> touches_by_pointer() {
  return {
      {"HostRead", nullptr, "a read by the host", kHost | kContents,
       [](Subject& s) { s.expect_part(Words(s.part(), s.part() + kCount)); }},
      {"HostWrite", nullptr, "a write by the host", kHost,
       [](Subject& s) { std::ranges::copy(s.new_words(), s.part()); }},
      {"KernelRead", nullptr, "a kernel's read through a pointer", kKernelPointer | kContents,
       [](Subject& s) { s.read_with_a_kernel(); }},
      {"KernelWrite", nullptr, "a kernel's write through a pointer", kKernelPointer,
       [](Subject& s) { s.write_with_a_kernel(launch_thrice); }},
      {"MemcpyFrom", "hipMemcpy", "hipMemcpy from it", kPointer | kContents,
       [](Subject& s) {
         Words got(kCount, poisoned<unsigned>());
         REQUIRE_HIP(hipMemcpy(got.data(), s.part(), kSize, hipMemcpyDefault));
         s.expect_part(got);
       }},
      {"MemcpyTo", "hipMemcpy", "hipMemcpy to it", kPointer,
       [](Subject& s) {
         REQUIRE_HIP(hipMemcpy(s.part(), s.new_words().data(), kSize, hipMemcpyDefault));
       }},
      {"MemcpyAsyncFrom", "hipMemcpyAsync", "hipMemcpyAsync from it", kPointer | kContents,
       [](Subject& s) {
         read_into_device_memory(s, [&](void* to, hipStream_t stream) {
           REQUIRE_HIP(hipMemcpyAsync(to, s.part(), kSize, hipMemcpyDefault, stream));
         });
       }},
      {"MemcpyAsyncTo", "hipMemcpyAsync", "hipMemcpyAsync to it", kPointer,
       [](Subject& s) {
         write_from_device_memory(s, [&](const void* from, hipStream_t stream) {
           REQUIRE_HIP(hipMemcpyAsync(s.part(), from, kSize, hipMemcpyDefault, stream));
         });
       }},
      {"Memset", "hipMemset", "hipMemset", kKernelPointer,
       [](Subject& s) { REQUIRE_HIP(hipMemset(s.kernel_part(), s.new_byte(), kSize)); }},
      {"MemsetAsync", "hipMemsetAsync", "hipMemsetAsync", kKernelPointer,
       [](Subject& s) {
         const Stream stream(hipStreamNonBlocking);
         REQUIRE_HIP(hipMemsetAsync(s.kernel_part(), s.new_byte(), kSize, stream));
         stream.synchronize();
       }},
      {"PointerGetAttributes", "hipPointerGetAttributes", "hipPointerGetAttributes", kPointer,
       [](Subject& s) {
         hipPointerAttribute_t got{};
         REQUIRE_HIP(hipPointerGetAttributes(&got, s.start()));
         if (has_unregistered_type(got)) throw Failure("it is taken for unregistered memory");
         expect_address("devicePointer", got.devicePointer, s.kernel_part() - kFirst);
       }},
      {"MemGetAddressRange", "hipMemGetAddressRange", "hipMemGetAddressRange", kRange,
       [](Subject& s) {
         hipDeviceptr_t base{};
         std::size_t size = 0;
         REQUIRE_HIP(hipMemGetAddressRange(&base, &size, to_deviceptr(s.part())));
         expect_address("the base", from_deviceptr(base), s.start());
         expect_at_least("the size", size, kWords * sizeof(unsigned));
       }},
      {"MemAdvise", "hipMemAdvise", "hipMemAdvise", kManaged,
       [](Subject& s) {
         require_concurrent_access();
         const int device = settings().device;
         REQUIRE_HIP(hipMemAdvise(s.part(), kSize, hipMemAdviseSetPreferredLocation, device));
         expect_number("the location", range_attribute(s, hipMemRangeAttributePreferredLocation),
                       device);
       }},
      {"MemPrefetchAsync", "hipMemPrefetchAsync", "hipMemPrefetchAsync", kManaged,
       [](Subject& s) {
         require_concurrent_access();
         REQUIRE_HIP(hipMemPrefetchAsync(s.part(), kSize, settings().device, nullptr));
         synchronize();
         expect_number("the location", range_attribute(s, hipMemRangeAttributeLastPrefetchLocation),
                       settings().device);
       }},
      {"KernelNode", "hipGraphAddKernelNode", "a kernel node's write through a pointer",
       kKernelPointer,
       [](Subject& s) {
         s.write_with_a_kernel([](unsigned* to, const unsigned* from) {
           unsigned count = kCount;
           unsigned addend = 0;
           void* arguments[] = {&to, &from, &count, &addend};
           run_kernel_node(address_of(kernels::triple_and_add), kCount, arguments);
         });
       }},
      {"MemcpyNode", "hipGraphAddMemcpyNode1D", "a memcpy node", kPointer,
       [](Subject& s) {
         const Buffer<unsigned> from(s.new_words());
         GraphOf::node([&](auto node, auto graph, auto root) {
           return hipGraphAddMemcpyNode1D(node, graph, root, 1, s.part(), from.data(), kSize,
                                          hipMemcpyDefault);
         }).launch_and_wait();
       }},
      {"MemsetNode", "hipGraphAddMemsetNode", "a memset node", kKernelPointer,
       [](Subject& s) {
         hipMemsetParams parameters{};
         parameters.dst = s.kernel_part();
         parameters.value = s.new_byte();
         parameters.elementSize = 1;
         parameters.width = kSize;
         parameters.height = 1;
         GraphOf::node([&](auto node, auto graph, auto root) {
           return hipGraphAddMemsetNode(node, graph, root, 1, &parameters);
         }).launch_and_wait();
       }},
      {"MemcpyFromAnotherDevice", "hipMemcpy", "hipMemcpy from another device's memory", kPointer,
       [](Subject& s) {
         const auto from = made_on<Buffer<unsigned>>(other_device(), s.new_words());
         REQUIRE_HIP(hipMemcpy(s.part(), from.data(), kSize, hipMemcpyDefault));
         synchronize();
       }},
      {"KernelOfAnotherDevice", nullptr, "a write by another device's kernel", kAnyDevice,
       [](Subject& s) {
         unsigned* const to = s.kernel_part();
         const OnDevice on(other_device());
         s.write_with_a_kernel([to](unsigned*, const unsigned* from) { launch_thrice(to, from); });
       }},
  };
}

std::vector<Touch> touches_by_name() {
  return {
      {"KernelReadByName", nullptr, "a kernel's read by its name", kName, load_by_name},
      {"KernelWriteByName", nullptr, "a kernel's write by its name", kAssignable,
       [](Subject& s) {
         const Buffer<unsigned> from(s.new_words());
         s.variable().store(from.data(), kFirst, kCount);
       }},
      {"KernelNodeByName", "hipGraphAddKernelNode", "a kernel node's read by its name", kSymbol,
       [](Subject& s) {
         const Buffer<unsigned> seen(kWords);
         unsigned* to = seen.data();
         kernels::VariableSpace space = s.variable().space;
         void* arguments[] = {&to, &space};
         run_kernel_node(address_of(linked_load_kernel()), kWords, arguments);
         s.expect_whole(seen.read());
       }},
      {"KernelOfAnotherDeviceByName", nullptr, "a read by its name on another device", kSymbol,
       [](Subject& s) {
         const OnDevice on(other_device());
         load_by_name(s);
       }},
      {"MemcpyFromSymbol", "hipMemcpyFromSymbol", "hipMemcpyFromSymbol", kSymbol,
       [](Subject& s) {
         Words got(kCount, poisoned<unsigned>());
         REQUIRE_HIP(hipMemcpyFromSymbol(got.data(), s.symbol(), kSize, kOffset));
         s.expect_part(got);
       }},
      {"MemcpyToSymbol", "hipMemcpyToSymbol", "hipMemcpyToSymbol", kSymbol,
       [](Subject& s) {
         const void* const from = s.new_words().data();
         REQUIRE_HIP(hipMemcpyToSymbol(s.symbol(), from, kSize, kOffset));
       }},
      {"MemcpyFromSymbolAsync", "hipMemcpyFromSymbolAsync", "hipMemcpyFromSymbolAsync", kSymbol,
       [](Subject& s) {
         read_into_device_memory(s, [&](void* to, hipStream_t stream) {
           REQUIRE_HIP(hipMemcpyFromSymbolAsync(to, s.symbol(), kSize, kOffset,
                                                hipMemcpyDeviceToDevice, stream));
         });
       }},
      {"MemcpyToSymbolAsync", "hipMemcpyToSymbolAsync", "hipMemcpyToSymbolAsync", kSymbol,
       [](Subject& s) {
         write_from_device_memory(s, [&](const void* from, hipStream_t stream) {
           REQUIRE_HIP(hipMemcpyToSymbolAsync(s.symbol(), from, kSize, kOffset,
                                              hipMemcpyDeviceToDevice, stream));
         });
       }},
      {"GetSymbolAddress", "hipGetSymbolAddress", "hipGetSymbolAddress", kSymbol,
       [](Subject& s) {
         void* address = nullptr;
         REQUIRE_HIP(hipGetSymbolAddress(&address, s.symbol()));
         REQUIRE_HIP(hipMemcpy(static_cast<unsigned*>(address) + kFirst, s.new_words().data(),
                               kSize, hipMemcpyDefault));
       }},
      {"GetSymbolSize", "hipGetSymbolSize", "hipGetSymbolSize", kSymbol,
       [](Subject& s) {
         std::size_t size = 0;
         REQUIRE_HIP(hipGetSymbolSize(&size, s.symbol()));
         expect_number("the size", size, kWords * sizeof(unsigned));
       }},
      {"FromSymbolNode", "hipGraphAddMemcpyNodeFromSymbol", "a node that copies from its symbol",
       kSymbol,
       [](Subject& s) {
         const Buffer<unsigned> to(kCount);
         GraphOf::node([&](auto node, auto graph, auto root) {
           return hipGraphAddMemcpyNodeFromSymbol(node, graph, root, 1, to.data(), s.symbol(),
                                                  kSize, kOffset, hipMemcpyDeviceToDevice);
         }).launch_and_wait();
         s.expect_part(to.read());
       }},
      {"ToSymbolNode", "hipGraphAddMemcpyNodeToSymbol", "a node that copies to its symbol", kSymbol,
       [](Subject& s) {
         const Buffer<unsigned> from(s.new_words());
         GraphOf::node([&](auto node, auto graph, auto root) {
           return hipGraphAddMemcpyNodeToSymbol(node, graph, root, 1, s.symbol(), from.data(),
                                                kSize, kOffset, hipMemcpyDeviceToDevice);
         }).launch_and_wait();
       }},
  };
}

Trait process_for(const Kind& kind, const Touch& touch) {
  // Some runtimes give this copy to the other device, which has no access to the mapping.
  if (kind.name == "MappedMemory" && touch.name == "MemcpyFromAnotherDevice")
    return runs_alone("faults_device");
  if ((kind.features & kSymbol) == 0) return [](TestTraits&) {};
  // A runtime that readies a linked variable in its launch calls alone leaves this one unmapped.
  return touch.name == "KernelNode" ? runs_alone("faults_device") : fresh_process();
}

void add_first_use_test(const Kind& kind, const Touch& touch) {
  add_test("FirstUseOf" + kind.name, touch.name,
           {covers(touch.covered != nullptr ? touch.covered : kind.covered), from_row(touch.name),
            from_level(level_of(kind, touch.name)), process_for(kind, touch),
            promises(fmt::format("The first use of {} may be {}.", kind.words, touch.words),
                     kind.written_in)},
           [&kind, make = touch.make] {
             Subject subject(kind);
             make(subject);
             subject.expect_contents();
           });
}

CONFORMANCE_TABLE(FirstUses) {
  for (const auto& touches : {touches_by_pointer(), touches_by_name()}) {
    for (const Touch& touch : touches) {
      for (const Kind& kind : kinds()) {
        if ((kind.features & touch.needs) == touch.needs) add_first_use_test(kind, touch);
      }
    }
  }
}

}  // namespace
}  // namespace hipcts::first_use
