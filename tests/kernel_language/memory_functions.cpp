// The functions that load, copy and set memory in device code.
#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/kernel_language/built_ins.h"

namespace hipcts {
namespace {

void add_load(const char* suite, const char* function, const char* type, std::size_t size) {
  add_test(suite, std::string("GivesWhatIsInMemory_") + type, {covers(function)}, [=] {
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
#define ADD_LOAD(Type, name) add_load("ReadOnlyLoad", "__ldg", name, sizeof(Type));
  HIPCTS_LOADED_TYPES(ADD_LOAD)
  for (const auto& [suite, function] : {std::pair{"ReadOnlyLoad", "__ldg"},
                                        {"LoadCachedAtAllLevels", "__ldca"},
                                        {"LoadCachedGlobally", "__ldcg"},
                                        {"StreamingLoad", "__ldcs"}}) {
    add_load(suite, function, "Half", 2);
    add_load(suite, function, "Half2", 4);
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
  const Buffer<kernels::ByteCall> calls_there(calls);
  const Buffer<std::uint8_t> from(source);
  const Buffer<std::uint8_t> to(source.size());
  const Buffer<std::ptrdiff_t> returned(kCalls);
  launch(kernel, covering(kCalls), {calls_there.data(), from.data(), to.data(), returned.data()});
  expect_values(name, to.read(), want);
  expect_each(name + ", returned", returned.read(), [&](std::size_t i) { return calls[i].to; });
}

CONFORMANCE_TABLE(DeviceBytes) {
  for (const auto& [promise, name] : {std::pair{"MemcpyCopiesJustItsRange", "memcpy"},
                                      {"MemsetFillsJustItsRange", "memset"},
                                      {"HccMemcpyCopiesJustItsRange", "__hip_hc_memcpy"},
                                      {"HccMemsetFillsJustItsRange", "__hip_hc_memset"}}) {
    add_test("DeviceBytes", promise, {covers(name)}, [name = name] { check_byte_function(name); });
  }
}

}  // namespace
}  // namespace hipcts
