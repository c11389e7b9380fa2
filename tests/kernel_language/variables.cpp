// HIP's "Variable-type qualifiers".
#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/kernel_language/data.h"

namespace hipcts {
namespace {

using kernels::kTableWords;
using Words = std::vector<unsigned>;

Words primes() { return {std::begin(kernels::kPrimes), std::end(kernels::kPrimes)}; }

Words read_variable(void (*kernel)(kernels::VariableArguments)) {
  const Buffer<unsigned> results(kTableWords);
  launch(kernel, {1, kTableWords}, {results.data()});
  return results.read();
}

Words add_to_counters(void (*kernel)(kernels::CounterArguments), const Words& addends) {
  const Buffer<unsigned> there(addends);
  const Buffer<unsigned> before(kTableWords);
  launch(kernel, {1, kTableWords}, {there.data(), before.data()});
  return before.read();
}

struct Variable {
  const char* suite;
  const char* promise;
  std::string name;
};

CONFORMANCE_TABLE(Variables) {
  const std::vector<Variable> variables{
      {"DeviceVariable", "StartsWithItsInitializer", "__device__ array"},
      {"DeviceVariable", "StartsAtZeroWithoutOne", "__device__ zeros"},
      {"DeviceVariable", "MayPointToAnother", "__device__ pointer"},
      {"DeviceVariable", "MayBeATemplate", "__device__ template"},
      {"DeviceVariable", "MayHoldStructs", "__device__ structs"},
      {"DeviceVariable", "MayBeAStaticLocal", "static local"},
      {"DeviceVariable", "MayBeAStringLiteral", "string literal"},
      {"ConstantVariable", "StartsWithItsInitializer", "__constant__ array"},
      {"ConstantVariable", "StartsAtZeroWithoutOne", "__constant__ zeros"},
  };
  for (const Variable& variable : variables) {
    const bool constant = variable.name.starts_with("__constant__");
    add_test(variable.suite, variable.promise, {covers(constant ? "__constant__" : "__device__")},
             [name = variable.name] {
               expect_values(name, read_variable(find_kernel<kernels::VariableArguments>(name)),
                             name.ends_with("zeros") ? Words(kTableWords) : primes());
             });
  }
}

CONFORMANCE_TEST(DeviceVariable, KeepsItsValueFromKernelToKernel, covers("__device__")) {
  for (const char* const name : {"__device__ counters", "static local counters"}) {
    const auto kernel = find_kernel<kernels::CounterArguments>(name);
    const auto addends = random_values<unsigned>(kTableWords);
    const Words before = add_to_counters(kernel, addends);
    expect_each(name, add_to_counters(kernel, addends),
                [&](std::size_t i) { return before[i] + addends[i]; });
  }
}

// A second round shows a cache that still holds the first.
CONFORMANCE_TEST(ConstantVariable, HoldsWhatTheHostLastWrote, covers("__constant__")) {
  auto indices = random_values<unsigned>(1024);
  for (unsigned& index : indices) index %= kernels::kConstantWords;
  const Buffer<unsigned> indices_there(indices);
  const Buffer<unsigned> results(indices.size());
  for (const unsigned round : {1, 2}) {
    const auto table = random_values<unsigned>(kernels::kConstantWords, round);
    REQUIRE_HIP(kernels::write_constant_table(table.data()));
    launch(kernels::read_constant_table, covering(indices.size()), indices_there.data(),
           kernels::kConstantWords - 1, results.data());
    expect_each("words", results.read(),
                [&](std::size_t i) { return table[indices[i]] + table.back(); });
  }
}

IsolatedKernels load_managed() {
  select_test_device();
  require_managed_memory();
  return load_isolated("kernel_language/managed");
}

CONFORMANCE_TEST(ManagedVariable, StartsWithItsInitializerOnTheHost, covers("__managed__"),
                 fresh_process()) {
  const unsigned* const words = load_managed().find<unsigned*()>("primes_on_host")();
  expect_values("on the host", Words(words, words + kTableWords), primes());
}

CONFORMANCE_TEST(ManagedVariable, StartsWithItsInitializerOnTheDevice, covers("__managed__"),
                 fresh_process(), from_level(Level::standard)) {
  const auto kernel = load_managed().find<void(kernels::VariableArguments)>("read_managed_primes");
  expect_values("on the device", read_variable(kernel), primes());
}

CONFORMANCE_TEST(ManagedVariable, IsOneForHostAndDevice, covers("__managed__"), fresh_process(),
                 from_level(Level::standard)) {
  const IsolatedKernels library = load_managed();
  unsigned* const counters = library.find<unsigned*()>("counters_on_host")();
  const auto kernel = library.find<void(kernels::CounterArguments)>("add_to_managed_counters");
  for (const unsigned round : {1, 2}) {
    const auto written = random_values<unsigned>(kTableWords, round);
    std::ranges::copy(written, counters);
    expect_values("read by the device", add_to_counters(kernel, primes()), written);
    expect_each("read by the host", Words(counters, counters + kTableWords),
                [&](std::size_t i) { return written[i] + kernels::kPrimes[i]; });
  }
}

}  // namespace
}  // namespace hipcts
