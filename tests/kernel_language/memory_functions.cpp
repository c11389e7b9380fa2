// The functions that load, copy and set memory in device code.
#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/kernel_language/built_ins.h"

namespace hipcts {
namespace {

struct LoadFunction {
  RowName name;
  const char* suite;
  Citation written_in;
};

void add_load(const LoadFunction& load, const char* type, std::size_t size) {
  const std::string& function = load.name;
  add_test(load.suite, std::string("GivesWhatIsInMemory_") + type,
           {covers(function), from_row(load.name),
            promises(fmt::format("{} returns the {}-byte value at its address, unchanged.",
                                 function, size),
                     load.written_in)},
           [=] {
             constexpr unsigned kElements = 256;
             const auto bytes = random_values<std::uint8_t>(kElements * size);
             const Buffer<std::uint8_t> from(bytes);
             const Buffer<std::uint8_t> to(bytes.size());
             const std::string name = fmt::format("{} {}", function, type);
             launch(find_kernel<kernels::LoadArguments>(name), covering(kElements),
                    {from.data(), to.data()});
             expect_values(name, to.read(), bytes);
           });
}

CONFORMANCE_TABLE(Load) {
  const LoadFunction ldg{"__ldg", "ReadOnlyLoad", cuda_guide("Read-Only Data Cache Load Function")};
#define ADD_LOAD(Type, name) add_load(ldg, name, sizeof(Type));
  HIPCTS_LOADED_TYPES(ADD_LOAD)
  const Citation cache_hints = cuda_guide("Load Functions Using Cache Hints");
  const std::vector<LoadFunction> loads_of_halves{
      ldg,
      {"__ldca", "LoadCachedAtAllLevels", cache_hints},
      {"__ldcg", "LoadCachedGlobally", cache_hints},
      {"__ldcs", "StreamingLoad", cache_hints},
  };
  for (const LoadFunction& load : loads_of_halves) {
    add_load(load, "Half", 2);
    add_load(load, "Half2", 4);
  }
}

// Every size up to 31 at every alignment of both ends.
void check_byte_function(const std::string& name) {
  using kernels::kByteSlot;
  constexpr unsigned kCalls = 8 * 8 * 32;
  const auto kernel = find_kernel<kernels::ByteArguments>(name);
  const auto source = random_values<std::uint8_t>(kCalls * kByteSlot);
  std::vector<std::uint8_t> want(source.size(), kPoison);
  std::vector<kernels::ByteCall> calls;
  Random random;
  for (unsigned i = 0; i < kCalls; ++i) {
    const kernels::ByteCall call{i % 8, i / 8 % 8, i / 64 ^ i % 32,
                                 static_cast<int>(random.bits())};
    for (unsigned at = i * kByteSlot; at < i * kByteSlot + call.size; ++at) {
      want[at + call.to] = name.ends_with("cpy") ? source[at + call.from] : call.value;
    }
    calls.push_back(call);
  }
  const Buffer<kernels::ByteCall> calls_on_device(calls);
  const Buffer<std::uint8_t> from(source);
  const Buffer<std::uint8_t> to(source.size());
  const Buffer<std::ptrdiff_t> returned(kCalls);
  launch(kernel, covering(kCalls),
         {calls_on_device.data(), from.data(), to.data(), returned.data()});
  expect_values(name, to.read(), want);
  expect_each(name + ", returned", returned.read(), [&](std::size_t i) { return calls[i].to; });
}

CONFORMANCE_TABLE(DeviceBytes) {
  struct ByteFunction {
    RowName name;
    const char* function;
    Citation written_in;
  };
  const Citation as_in_c = cuda_guide("Dynamic Global Memory Allocation and Operations") +
                           document("C standard, <string.h>");
  const std::vector<ByteFunction> functions{
      {"MemcpyCopiesJustItsRange", "memcpy", as_in_c},
      {"MemsetFillsJustItsRange", "memset", as_in_c},
      {"HccMemcpyCopiesJustItsRange", "__hip_hc_memcpy", document("no document; C's memcpy")},
      {"HccMemsetFillsJustItsRange", "__hip_hc_memset", document("no document; C's memset")},
  };
  for (const ByteFunction& row : functions) {
    add_test("DeviceBytes", row.name,
             {covers(row.function), from_row(row.name),
              promises(fmt::format("In a kernel, {} writes just its bytes at any alignment, and "
                                   "returns the destination.",
                                   row.function),
                       row.written_in)},
             [=] { check_byte_function(row.function); });
  }
}

}  // namespace
}  // namespace hipcts
