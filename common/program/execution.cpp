#include "common/program/execution.h"

#include <gtest/gtest.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "common/program/calls.h"
#include "common/program/registry.h"
#include "common/program/settings.h"

namespace hipcts {
namespace {

std::mutex record_mutex;
TestRecord running_record;
std::atomic<std::uint64_t> running_values_checked;
std::string running_name;
TestTraits running_traits;
std::atomic<bool> in_body;
// GoogleTest calls its listeners on the thread that fails, and passes on nothing but text.
thread_local const WrongValues* values_being_reported = nullptr;

class FunctionTest : public testing::Test {
 public:
  explicit FunctionTest(std::function<void()> run) : run_(std::move(run)) {}

 private:
  void TestBody() override { run_(); }

  std::function<void()> run_;
};

class NoteListener : public testing::EmptyTestEventListener {
 public:
  explicit NoteListener(std::function<void(const Note&)> sink) : sink_(std::move(sink)) {}

 private:
  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (part.passed()) return;
    std::string text = part.summary();
    text.erase(text.find_last_not_of('\n') + 1);
    if (part.failed() && part.file_name() != nullptr) {
      text = short_place(part.file_name(), part.line_number()) + ": " + text;
    }
    sink_({part.skipped(), text, values_being_reported});
  }

  std::function<void(const Note&)> sink_;
};

class FirstFailureListener : public testing::EmptyTestEventListener {
  void OnTestPartResult(const testing::TestPartResult& part) override {
    if (part.failed()) stop_noting_calls();
  }
};

// Unlike ADD_FAILURE and GTEST_SKIP, this gives the test's place and adds no words of its own.
void report(const TestCase& test, testing::TestPartResult::Type type, const std::string& message) {
  GTEST_MESSAGE_AT_(test.where.file_name(), static_cast<int>(test.where.line()), message.c_str(),
                    type);
}

// Turns what `step` throws into the test's result. Returns whether it ran to its end.
bool attempt(const TestCase& test, const std::function<void()>& step) {
  using Part = testing::TestPartResult;
  try {
    if (step) step();
    return true;
  } catch (const Skip& skip) {
    report(test, Part::kSkip, skip.what());
  } catch (const Failure& failure) {
    report(test, Part::kNonFatalFailure, failure.what());
  } catch (const HarnessError& error) {
    report_harness_error(error.what());
  } catch (const std::exception& error) {
    report(test, Part::kNonFatalFailure, std::string("uncaught exception: ") + error.what());
  } catch (...) {
    report(test, Part::kNonFatalFailure, "uncaught exception of unknown type");
  }
  return false;
}

void attempt_body(const TestCase& test) {
  static std::once_flag once;
  std::call_once(
      once, [] { testing::UnitTest::GetInstance()->listeners().Append(new FirstFailureListener); });
  start_noting_calls(test.traits.covers);
  attempt(test, test.body);
  stop_noting_calls();
  const std::lock_guard lock(record_mutex);
  running_record.calls = take_noted_calls();
}

// GoogleTest looks at every test it knows on each run, so it learns of one only when needed.
void register_once(const std::string& full_name, const Fixture& fixture) {
  static auto unregistered = [] {
    std::unordered_map<std::string, const TestCase*> tests;
    for (const TestCase& test : all_tests()) tests.emplace(test.full_name(), &test);
    return tests;
  }();
  if (const auto node = unregistered.extract(full_name)) {
    const TestCase& test = *node.mapped();
    register_with_googletest(test, [&test, &fixture] { execute(test, fixture); });
  }
}

}  // namespace

void fail(std::string_view message, std::source_location where) {
  GTEST_MESSAGE_AT_(where.file_name(), static_cast<int>(where.line()), std::string(message).c_str(),
                    ::testing::TestPartResult::kNonFatalFailure);
}

std::string short_location(std::source_location where) {
  return short_place(where.file_name(), static_cast<int>(where.line()));
}

void report_harness_error(const std::string& message) {
  {
    const std::lock_guard lock(record_mutex);
    running_record.harness_error = true;
  }
  const std::string text = "error in hipcts itself, not in the stack: " + message;
  GTEST_MESSAGE_AT_(nullptr, -1, text.c_str(), testing::TestPartResult::kNonFatalFailure);
}

void report_wrong_values(const std::string& message, const WrongValues& values, const char* file,
                         int line) {
  values_being_reported = &values;
  GTEST_MESSAGE_AT_(file, line, message.c_str(), testing::TestPartResult::kNonFatalFailure);
  values_being_reported = nullptr;
}

void retire_process() {
  const std::lock_guard lock(record_mutex);
  running_record.retire = true;
}

void count_values_checked(std::uint64_t count) { running_values_checked += count; }

void record(const Measurement& measurement) {
  const std::lock_guard lock(record_mutex);
  running_record.measurements.push_back(measurement);
}

// For preloaded tools, which look it up by name. Null outside a test's body.
extern "C" const char* hipcts_running_test() { return in_body ? running_name.c_str() : nullptr; }

const std::string& current_test_name() { return running_name; }
const TestTraits& current_traits() { return running_traits; }

TestRecord last_record() {
  const std::lock_guard lock(record_mutex);
  TestRecord result = running_record;
  result.values_checked = running_values_checked;
  return result;
}

void print_measurements() {
  for (const Measurement& measured : last_record().measurements) {
    std::printf("measured %s: %g %s %s\n", measured.name.c_str(), measured.value,
                measured.unit.c_str(), measured.detail.c_str());
  }
}

void print_calls() {
  for (const std::string& call : last_record().calls) std::printf("call: %s\n", call.c_str());
}

void register_with_googletest(const TestCase& test, std::function<void()> run) {
  testing::RegisterTest(test.suite.c_str(), test.name.c_str(), nullptr, nullptr,
                        test.where.file_name(), static_cast<int>(test.where.line()),
                        [run = std::move(run)] { return new FunctionTest(run); });
}

void execute(const TestCase& test, const Fixture& fixture) {
  {
    const std::lock_guard lock(record_mutex);
    running_record = {};
  }
  running_values_checked = 0;
  running_name = test.full_name();
  running_traits = test.traits;
  if (test.traits.level > settings().level) {
    report(test, testing::TestPartResult::kSkip,
           "runs from --level=" + std::string(name_of(test.traits.level)));
    return;
  }
  for (const std::string& label : test.traits.labels) {
    if (settings().allows(label)) continue;
    const std::lock_guard lock(record_mutex);
    running_record.left_out = label;
    report(test, testing::TestPartResult::kSkip,
           "left out, since it endangers a desktop or a shared machine: add --allow " + label);
    return;
  }
  if (!attempt(test, fixture.before_test)) return;
  in_body = !testing::Test::IsSkipped() && !testing::Test::HasFatalFailure();
  if (in_body) attempt_body(test);
  in_body = false;
  attempt(test, fixture.after_test);
}

void divert_reports(std::function<void(const Note&)> sink) {
  auto& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  delete listeners.Release(listeners.default_xml_generator());
  listeners.Append(new NoteListener(std::move(sink)));
}

Ending run_single(const std::string& full_name, const Fixture& fixture) {
  register_once(full_name, fixture);
  unsetenv("GTEST_TOTAL_SHARDS");
  unsetenv("GTEST_SHARD_INDEX");
  testing::GTEST_FLAG(filter) = full_name;
  testing::GTEST_FLAG(repeat) = 1;
  testing::GTEST_FLAG(list_tests) = false;
  const bool failed = RUN_ALL_TESTS() != 0;
  const auto& unit_test = *testing::UnitTest::GetInstance();
  if (unit_test.test_to_run_count() != 1) throw HarnessError("there is no test " + full_name);
  if (failed) return Ending::fail;
  return unit_test.skipped_test_count() == 0 ? Ending::pass : Ending::skip;
}

}  // namespace hipcts
