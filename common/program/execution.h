#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/program/catalog.h"
#include "common/program/outcome.h"
#include "common/program/program.h"

namespace hipcts {

// What a test said through outcome.h.
struct TestRecord {
  bool harness_error = false;
  bool retire = false;
  std::string left_out;  // the label for which the test did not run
  std::uint64_t values_checked = 0;
  std::vector<Measurement> measurements;
  std::vector<std::string> calls;  // the last before its first failure
};

enum class Ending { pass, skip, fail };

struct Note {
  bool is_skip_reason = false;  // otherwise a failure
  std::string text;
  const WrongValues* wrong_values = nullptr;
};

// Makes `run` the GoogleTest test of that name.
void register_with_googletest(const TestCase& test, std::function<void()> run);

// Runs the fixture and the body. Must be called from inside a GoogleTest test.
void execute(const TestCase& test, const Fixture& fixture);

TestRecord last_record();

// Shows the last record's measurements, where no runner collects them.
void print_measurements();

// Shows the last record's calls, likewise.
void print_calls();

// Silences GoogleTest for good, and gives failures and skip reasons to `sink` as they happen.
void divert_reports(std::function<void(const Note&)> sink);

// Runs one test through GoogleTest, whatever its flags select. May be called many times.
Ending run_single(const std::string& full_name, const Fixture& fixture);

}  // namespace hipcts
