#include "common/program/calls.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <utility>

namespace hipcts {
namespace {

constexpr std::size_t kMostCalls = 3;

struct CallLog {
  std::mutex mutex;
  std::vector<std::string> calls;
};

// Never destroyed: HIP's threads may still call during exit.
CallLog& call_log() {
  static CallLog& log = *new CallLog;
  return log;
}

// Null while no calls are noted. Read without a lock, which would put racing calls in order.
std::atomic<const std::vector<std::string>*> covered_names;
thread_local int harness_depth = 0;

}  // namespace

bool is_worth_noting(std::string_view function, bool failed) {
  const auto* const covered = covered_names.load();
  if (covered == nullptr || std::uncaught_exceptions() > 0) return false;
  if (failed || harness_depth > 0) return failed;
  return std::ranges::find(*covered, function) != covered->end();
}

void note_call(std::string text) {
  const std::lock_guard lock(call_log().mutex);
  std::vector<std::string>& calls = call_log().calls;
  if (calls.size() == kMostCalls) calls.erase(calls.begin());
  calls.push_back(std::move(text));
}

void start_noting_calls(const std::vector<std::string>& covered) { covered_names = &covered; }

void stop_noting_calls() { covered_names = nullptr; }

std::vector<std::string> take_noted_calls() {
  const std::lock_guard lock(call_log().mutex);
  return std::exchange(call_log().calls, {});
}

HarnessCalls::HarnessCalls() { ++harness_depth; }
HarnessCalls::~HarnessCalls() { --harness_depth; }

}  // namespace hipcts
