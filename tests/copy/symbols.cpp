#include "kernels/copy/symbols.h"

#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/bytes.h"

namespace hipcts {
namespace {

using kernels::kSymbolWords;
using kernels::Space;
using kernels::symbol_in;

constexpr std::size_t kSymbolSize = kSymbolWords * sizeof(unsigned);

std::vector<unsigned> seen_by_a_kernel(Space space) {
  const Buffer<unsigned> words(kSymbolWords);
  launch(kernels::load_symbol, covering(kSymbolWords), words.data(), space);
  return words.read();
}

// Twice, since a kernel must not see what a constant cache kept from the launch before.
CONFORMANCE_TEST(
    Symbol, KernelsSeeWhatWasCopiedToConstantMemory,
    covers("hipMemcpyToSymbol", "hipMemcpyFromSymbol"),
    promises(
        "Kernels and hipMemcpyFromSymbol read what was last copied to a __constant__ variable.",
        hip_api("hipMemcpyToSymbol"))) {
  for (const int round : {0, 1}) {
    const auto words = random_values<unsigned>(kSymbolWords, round);
    const void* const source = words.data();
    REQUIRE_HIP(hipMemcpyToSymbol(symbol_in(Space::constant), source, kSymbolSize));
    expect_values("words that a kernel read", seen_by_a_kernel(Space::constant), words);
    std::vector<unsigned> back(kSymbolWords);
    REQUIRE_HIP(hipMemcpyFromSymbol(back.data(), symbol_in(Space::constant), kSymbolSize));
    expect_values("words copied back", back, words);
  }
}

CONFORMANCE_TEST(
    Symbol, AddressReachesTheVariable, covers("hipGetSymbolAddress"),
    promises(
        "A copy to the address from hipGetSymbolAddress changes the variable that kernels read.",
        hip_api("hipGetSymbolAddress"))) {
  for (const Space space : {Space::device, Space::constant}) {
    const auto words = random_values<unsigned>(kSymbolWords, static_cast<int>(space));
    void* address = nullptr;
    REQUIRE_HIP(hipGetSymbolAddress(&address, symbol_in(space)));
    REQUIRE_HIP(hipMemcpy(address, words.data(), kSymbolSize, hipMemcpyHostToDevice));
    expect_values("words that a kernel read", seen_by_a_kernel(space), words);
  }
}

CONFORMANCE_TEST(
    Symbol, SizeIsThatOfTheVariable, covers("hipGetSymbolSize"),
    promises("hipGetSymbolSize gives the sizeof of a __device__ or __constant__ variable.",
             hip_api("hipGetSymbolSize"))) {
  std::size_t size = 0;
  for (const Space space : {Space::device, Space::constant}) {
    REQUIRE_HIP(hipGetSymbolSize(&(size = 0), symbol_in(space)));
    EXPECT_EQ(size, kSymbolSize);
  }
  REQUIRE_HIP(kernels::greeting_size(&size));
  EXPECT_EQ(size, sizeof(kernels::Greeting));
}

// No kernel has run, so the runtime has to load the code object for the call.
CONFORMANCE_TEST(
    Symbol, CopyGivesTheInitialValueAsTheFirstCall, covers("hipMemcpyFromSymbol"), fresh_process(),
    from_level(Level::standard),
    promises("hipMemcpyFromSymbol reads a variable's initialiser before any kernel has run.",
             hip_api("hipMemcpyFromSymbol") + hip_api("hipInit"))) {
  kernels::Greeting got{};
  REQUIRE_HIP(kernels::copy_from_greeting(&got));
  EXPECT_STREQ(got.text, kernels::kGreeting.text);
}

CONFORMANCE_TEST(
    Symbol, AddressHoldsTheInitialValueAsTheFirstCall, covers("hipGetSymbolAddress"),
    fresh_process(), from_level(Level::standard),
    promises("hipGetSymbolAddress points to a variable's initialiser before any kernel has run.",
             hip_api("hipGetSymbolAddress") + hip_api("hipInit"))) {
  void* address = nullptr;
  REQUIRE_HIP(kernels::greeting_address(&address));
  expect_each("bytes of the variable", read_bytes(address, sizeof(kernels::Greeting)),
              [](std::size_t i) { return kernels::kGreeting.text[i]; });
}

const void* host_variable() {
  static const int variable = 0;
  return &variable;
}

CONFORMANCE_TABLE(BadSymbolCalls) {
  const Errors unknown{hipErrorInvalidSymbol, hipErrorInvalidValue};
  add_bad_calls(
      "Symbol",
      {
          {"hipGetSymbolAddress", "AHostVariable", unknown,
           [] { return hipGetSymbolAddress(unread_output<void*>(), host_variable()); }},
          {"hipGetSymbolSize", "AHostVariable", unknown,
           [] { return hipGetSymbolSize(unread_output<std::size_t>(), host_variable()); }},
          {"hipMemcpyToSymbol", "AHostVariable", unknown,
           [] {
             const void* const word = unread_output<int>();
             return hipMemcpyToSymbol(host_variable(), word, sizeof(int));
           }},
          {"hipMemcpyFromSymbol", "AHostVariable", unknown,
           [] { return hipMemcpyFromSymbol(unread_output<int>(), host_variable(), sizeof(int)); }},
          {"hipMemcpyFromSymbol",
           "TheOppositeDirection",
           {hipErrorInvalidMemcpyDirection, hipErrorInvalidValue},
           [] {
             return hipMemcpyFromSymbol(unread_output<int>(), symbol_in(Space::device), sizeof(int),
                                        0, hipMemcpyHostToDevice);
           }},
      });
}

}  // namespace
}  // namespace hipcts
