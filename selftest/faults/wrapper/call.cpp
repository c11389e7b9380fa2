// Traces the calls that tests make, and plants HIPCTS_FAULT in them. See docs/faults.md.

#include "selftest/faults/wrapper/call.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/unbuilt.h"
#include "common/program/outcome.h"

namespace faults {
namespace {

using Kind = Argument::Kind;

// Null in a program that a test has started.
auto query_of_the_suite() {
  static const auto function =
      reinterpret_cast<const char* (*)()>(dlsym(RTLD_DEFAULT, "hipcts_running_test"));
  return function;
}

const char* running_test() {
  return query_of_the_suite() == nullptr ? nullptr : query_of_the_suite()();
}

// Writes each line once for each test.
void trace(const std::string& line) {
  static const char* const folder = std::getenv("HIPCTS_TRACE");
  if (folder == nullptr) return;
  static const int file = open((folder + ("/" + std::to_string(getpid()))).c_str(),
                               O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
  static auto& mutex = *new std::mutex;
  static auto& test = *new std::string;
  static auto& written = *new std::set<std::string>;

  const std::lock_guard lock(mutex);
  const char* const now = running_test();
  if (now != nullptr && test != now) {
    test = now;
    written.clear();
    dprintf(file, "test %s\n", now);
  }
  if (written.insert(line).second) dprintf(file, "%s\n", line.c_str());
}

// Notes that the call can have this fault, and tells whether it is the planted one.
bool strikes(const Call& call, const std::string& fault) {
  static const char* const planted = std::getenv("HIPCTS_FAULT");
  const std::string name = call.function + (":" + fault);
  trace("runtime " + name);
  return planted != nullptr && name == planted;
}

bool is_extent(const Call& call, const Argument& argument) {
  constexpr std::string_view kNames[] = {"sizeBytes", "size",  "count", "ByteCount",
                                         "byteCount", "width", "height"};
  const std::string_view function = call.function;
  const bool moves_bytes = function.find("Memcpy") != std::string_view::npos ||
                           function.find("Memset") != std::string_view::npos;
  return moves_bytes && argument.size == sizeof(std::size_t) &&
         std::ranges::count(kNames, argument.name) > 0;
}

void spoil_arguments(const Call& call) {
  for (const Argument& argument : call.arguments) {
    if (argument.kind != Kind::number) continue;
    const std::string name = argument.name;
    if (is_extent(call, argument)) {
      auto& extent = *static_cast<std::size_t*>(argument.address);
      if (strikes(call, "short-" + name) && extent > 0) --extent;
    } else if (strikes(call, "ignores-" + name)) {
      std::memset(argument.address, 0, argument.size);
    }
  }
}

// Empty if the pointer is one of the invalid ones that tests pass.
std::string pointee_of(const Argument& argument) {
  if (argument.kind != Kind::maybe_output) return {};
  std::string bytes(argument.output_size, '\0');
  const iovec to{bytes.data(), bytes.size()};
  const iovec from{*static_cast<void**>(argument.address), bytes.size()};
  return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == std::ssize(bytes) ? bytes
                                                                              : std::string();
}

void call_with_faults(const Call& call, void* real) {
  trace(std::string("call ") + call.function);
  // For a call that waits, this is the skipped wait.
  if (strikes(call, "nothing")) return;
  spoil_arguments(call);
  std::vector<std::string> before;
  for (const Argument& argument : call.arguments) before.push_back(pointee_of(argument));

  call.forward(real, call.closure, call.result);
  if (!call.returns_status) return;
  int& status = *static_cast<int*>(call.result);

  const std::string* old = before.data();
  for (const Argument& argument : call.arguments) {
    if (status == 0 && *old != pointee_of(argument) &&
        strikes(call, std::string("leaves-") + argument.name)) {
      std::memcpy(*static_cast<void**>(argument.address), old->data(), old->size());
    }
    ++old;
  }
  // Without arguments, a call has no error of its own to swallow.
  if (call.arguments.size() == 0 || !strikes(call, "swallows-errors") || status == 0) return;
  static_cast<void>(hipGetLastError());
  status = 0;
}

// A program that got HIP through dlopen does not have it next in line.
void* real_function(const char* symbol) {
  if (void* const next = dlsym(RTLD_NEXT, symbol)) return next;
  const std::string runtime = "libamdhip64.so." + std::to_string(HIP_VERSION_MAJOR);
  const std::unique_ptr<void, int (*)(void*)> loaded(
      dlopen(runtime.c_str(), RTLD_LAZY | RTLD_NOLOAD), dlclose);
  return loaded ? dlsym(loaded.get(), symbol) : nullptr;
}

}  // namespace

void intercept(const Call& call) {
  // HIP also calls its own functions.
  thread_local bool inside = false;
  void* const real = real_function(call.symbol);
  if (real == nullptr) throw hipcts::Failure(api::not_exported(call.symbol));
  if (query_of_the_suite() == nullptr && std::getenv("HIPCTS_TRACE_PROGRAMS") != nullptr) {
    trace(std::string("call ") + call.function);
  }
  if (inside || running_test() == nullptr) return call.forward(real, call.closure, call.result);
  // Some calls throw.
  const std::unique_ptr<bool, void (*)(bool*)> leave(&inside, [](bool* flag) { *flag = false; });
  inside = true;
  call_with_faults(call, real);
}

}  // namespace faults
