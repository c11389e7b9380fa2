#pragma once

#include <array>
#include <source_location>
#include <string>

#include "common/hip/buffer.h"
#include "common/hip/launch.h"
#include "common/hip/module.h"
#include "kernels/launch/calls.h"

namespace hipcts {

// A kernel under both of its identities.
struct Subject {
  kernels::Witness* kernel;
  const char* name;
};

inline constexpr Subject kPlain{kernels::witness_plain, "witness_plain"};
inline constexpr Subject kBounded{kernels::witness_bounded, "witness_bounded"};
inline constexpr Subject kWithShared{kernels::witness_with_shared, "witness_with_shared"};
inline constexpr Subject kWithStack{kernels::witness_with_stack, "witness_with_stack"};
inline constexpr Subject kTogether{kernels::witness_together, "witness_together"};

inline constexpr const char* kWitnessModule = "launch/witness";

struct LaunchCall {
  enum Trait : unsigned {
    kTakesFunction = 1,  // a module's function, not a host pointer
    kCooperative = 2,
    kNullIsPerThread = 4,
    kTakesEvents = 8,
    kTakesArgumentList = 16,
  };

  const char* function;
  unsigned traits;
  hipError_t (*launch)(const kernels::LaunchRequest&);

  bool is(Trait trait) const { return (traits & trait) != 0; }
};

// Every call that launches one kernel, but for hipModuleLaunchKernel and hipHccModuleLaunchKernel.
const std::vector<LaunchCall>& launch_calls();
const LaunchCall& plain_launch();

std::string describe(const Launch& shape);

// Launches of one kernel through one call, with room for the testimony of `threads` threads.
class WitnessRun {
 public:
  // Skips the test if the device cannot take the call.
  WitnessRun(const LaunchCall& call, const Subject& subject, std::size_t threads);

  // For a test to change before it calls try_launch().
  kernels::LaunchRequest request(const Launch& shape) const;
  hipError_t try_launch(kernels::LaunchRequest request) const;

  void set_word(unsigned word) const;
  // These look at once, without a HIP call.
  void expect_testimony(const Launch& shape, unsigned word,
                        std::source_location where = std::source_location::current()) const;
  void expect_silence(std::string_view when,
                      std::source_location where = std::source_location::current()) const;

  // Launches, waits, checks the testimony and wipes it.
  void expect_runs(const Launch& shape) const;

 private:
  using Row = std::array<unsigned, sizeof(kernels::Testimony) / sizeof(unsigned)>;

  const LaunchCall& call_;
  Subject subject_;
  Module module_;
  Buffer<Row> rows_;
  Buffer<unsigned> word_;
};

// Expects `subject` to run in `shape` through `call`.
void expect_runs(const LaunchCall& call, const Subject& subject, const Launch& shape);

}  // namespace hipcts
