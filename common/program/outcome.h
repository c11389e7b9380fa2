#pragma once

#include <cstdint>
#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>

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

// Fails the test and goes on.
void fail(std::string_view message, std::source_location where = std::source_location::current());

// "module/load.cpp:12"
std::string short_location(std::source_location where);

// Like throwing HarnessError, for destructors and other threads.
void report_harness_error(const std::string& message);

// This process can't be trusted with another test, so the runner starts a new one.
void retire_process();

void count_values_checked(std::uint64_t count);

// The wrong results behind one failed comparison, so that an expectation can be held to all of them
// and not only to the few that the message shows.
struct WrongValues {
  std::uint64_t count = 0;
  std::uint64_t compared = 0;
  bool some_are_unwritten = false;
  std::string lines;  // one for each, or for a sample of very many
};

// Fails the test and goes on.
void report_wrong_values(const std::string& message, const WrongValues& values, const char* file,
                         int line);

struct Measurement {
  enum class Kind {
    error,  // repeatable; any increase is a change for the worse
    time,   // noisy; only a large increase is
    count,  // how often something happened; neither more nor less is worse
  };

  std::string name;
  double value = 0;
  std::string unit;
  Kind kind = Kind::error;
  std::string detail{};  // such as the input that gave the worst error
};

void record(const Measurement& measurement);

}  // namespace hipcts
