#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/kernel_language/data.h"

namespace hipcts {
namespace {

const Citation kMemorySpaces = hip_manual("HIP C++ language extensions, Memory space qualifiers");
const Citation kInitializedVariables =
    kMemorySpaces + document("C++ standard, [basic.start.static]");

using kernels::kTableWords;
using Words = std::vector<unsigned>;

Words primes() { return {std::begin(kernels::kPrimes), std::end(kernels::kPrimes)}; }

Words read_variable(void (*kernel)(kernels::VariableArguments)) {
  const Buffer<unsigned> results(kTableWords);
  launch(kernel, {1, kTableWords}, {results.data()});
  return results.read();
}

Words add_to_counters(void (*kernel)(kernels::CounterArguments), const Words& addends) {
  const Buffer<unsigned> addends_on_device(addends);
  const Buffer<unsigned> before(kTableWords);
  launch(kernel, {1, kTableWords}, {addends_on_device.data(), before.data()});
  return before.read();
}

struct Variable {
  RowName name;
  const char* suite;
  std::string kernel;
  const char* reads;
};

CONFORMANCE_TABLE(Variables) {
  const std::vector<Variable> variables{
      {"StartsWithItsInitializer", "DeviceVariable", "__device__ array",
       "the initializer of a __device__ array"},
      {"StartsAtZeroWithoutOne", "DeviceVariable", "__device__ zeros",
       "zeros from a __device__ array that has no initializer"},
      {"MayPointToAnother", "DeviceVariable", "__device__ pointer",
       "a __device__ array through a __device__ pointer initialized to it"},
      {"MayBeATemplate", "DeviceVariable", "__device__ template",
       "the initializer of each instantiation of a __device__ variable template"},
      {"MayHoldStructs", "DeviceVariable", "__device__ structs",
       "the initializers of padded structs in a __device__ array"},
      {"MayBeAStaticLocal", "DeviceVariable", "static local",
       "the initializer of a static local in a __device__ function"},
      {"MayBeAStringLiteral", "DeviceVariable", "string literal",
       "the characters of a string literal, at a run-time index"},
      {"StartsWithItsInitializer", "ConstantVariable", "__constant__ array",
       "the initializer of a __constant__ array"},
      {"StartsAtZeroWithoutOne", "ConstantVariable", "__constant__ zeros",
       "zeros from a __constant__ array that has no initializer"},
  };
  for (const Variable& variable : variables) {
    const bool constant = variable.kernel.starts_with("__constant__");
    add_test(variable.suite, variable.name,
             {covers(constant ? "__constant__" : "__device__"), from_row(variable.name),
              promises(fmt::format("A kernel reads {}.", variable.reads), kInitializedVariables)},
             [name = variable.kernel] {
               expect_values(name, read_variable(find_kernel<kernels::VariableArguments>(name)),
                             name.ends_with("zeros") ? Words(kTableWords) : primes());
             });
  }
}

CONFORMANCE_TEST(
    DeviceVariable, KeepsItsValueFromKernelToKernel, covers("__device__"),
    promises("A kernel reads what the one before left in a __device__ variable or a static local.",
             kMemorySpaces + cuda_guide("Variable Memory Space Specifiers"))) {
  for (const char* const name : {"__device__ counters", "static local counters"}) {
    const auto kernel = find_kernel<kernels::CounterArguments>(name);
    const auto addends = random_values<unsigned>(kTableWords);
    const Words before = add_to_counters(kernel, addends);
    expect_each(name, add_to_counters(kernel, addends),
                [&](std::size_t i) { return before[i] + addends[i]; });
  }
}

// A second round shows a cache that still holds the first.
CONFORMANCE_TEST(
    ConstantVariable, HoldsWhatTheHostLastWrote, covers("__constant__"),
    promises("A kernel reads what hipMemcpyToSymbol last wrote to a __constant__ array.",
             kMemorySpaces)) {
  auto indices = random_values<unsigned>(1024);
  for (unsigned& index : indices) index %= kernels::kConstantWords;
  const Buffer<unsigned> indices_on_device(indices);
  const Buffer<unsigned> results(indices.size());
  for (const unsigned round : {1, 2}) {
    const auto table = random_values<unsigned>(kernels::kConstantWords, round);
    REQUIRE_HIP(kernels::write_constant_table(table.data()));
    launch(kernels::read_constant_table, covering(indices.size()), indices_on_device.data(),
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

CONFORMANCE_TEST(
    ManagedVariable, StartsWithItsInitializerOnTheHost, covers("__managed__"), fresh_process(),
    promises("The host reads the initializer of a __managed__ array before any kernel has run.",
             kInitializedVariables)) {
  const unsigned* const words = load_managed().find<unsigned*()>("primes_on_host")();
  expect_values("on the host", Words(words, words + kTableWords), primes());
}

CONFORMANCE_TEST(
    ManagedVariable, StartsWithItsInitializerOnTheDevice, covers("__managed__"), fresh_process(),
    from_level(Level::standard),
    promises("A kernel reads the initializer of a __managed__ array that the host has not touched.",
             kInitializedVariables)) {
  const auto kernel = load_managed().find<void(kernels::VariableArguments)>("read_managed_primes");
  expect_values("on the device", read_variable(kernel), primes());
}

CONFORMANCE_TEST(
    ManagedVariable, IsOneForHostAndDevice, covers("__managed__"), fresh_process(),
    from_level(Level::standard),
    promises("Host and kernels read each other's writes to a __managed__ array, with no copy.",
             kMemorySpaces)) {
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
