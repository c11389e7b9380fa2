#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace hipcts {

// Each of these ends the running test when thrown from its thread.

// A capability is missing.
struct Skip : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The stack failed in a way that leaves nothing more to check.
struct Failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Our side broke, which says nothing about the stack.
struct HarnessError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The rest may be called from any thread while a test runs.

// Like throwing HarnessError, for destructors and other threads.
void report_harness_error(const std::string& message);

// This process can't be trusted with another test, so the runner starts a new one.
void retire_process();

void count_values_checked(std::uint64_t count);

struct Measurement {
  enum class Kind {
    error,  // repeatable; any increase is a change for the worse
    time,   // noisy; only a large increase is
  };

  std::string name;
  double value = 0;
  std::string unit;
  Kind kind = Kind::error;
  std::string detail{};  // such as the input that gave the worst error
};

void record(const Measurement& measurement);

}  // namespace hipcts
