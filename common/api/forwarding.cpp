// The test program defines each of HIP's C functions for itself, and passes the call on to the
// runtime. So one build starts on every runtime of its soname, and a failure can show its calls.
#include <dlfcn.h>
#include <fmt/ranges.h>

#include <vector>

#include "api/unbuilt.h"
#include "common/api/argument.h"
#include "common/program/calls.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

// An older runtime skips the test. Any other fails it.
void* runtime_function(const char* symbol, int major, int minor) {
  if (void* const function = dlsym(RTLD_DEFAULT, symbol)) return function;
  int version = 0;
  if (hipRuntimeGetVersion(&version) == hipSuccess &&
      version < major * 10'000'000 + minor * 100'000) {
    throw Skip(fmt::format("needs {}, which HIP has from {}.{}", symbol, major, minor));
  }
  throw Failure(api::not_exported(symbol));
}

template <typename Result>
bool is_error(const Result& result) {
  if constexpr (std::is_enum_v<Result>) return result != Result{};
  return false;
}

// A call without arguments has nothing to show that the message lacks.
void note(const char* function, bool failed, const Argument& result,
          std::initializer_list<Argument> arguments) {
  if (arguments.size() == 0 || !is_worth_noting(function, failed)) return;
  std::vector<std::string> texts;
  for (const Argument& argument : arguments) {
    texts.push_back(fmt::format("{}={}", argument.name, argument.text(argument.address)));
  }
  note_call(fmt::format("{}({}) returned {}", function, fmt::join(texts, ", "),
                        result.text(result.address)));
}

}  // namespace
}  // namespace hipcts

// Hidden, or dlsym and the runtime's own calls would come back here.
#define HIP_ARGUMENT(name) {#name, name}
#define HIP_FUNCTION(Result, function, symbol, major, minor, parameters, names, ...)           \
  __asm__(".hidden " #symbol);                                                                 \
  extern "C" Result symbol parameters {                                                        \
    static void* const real = hipcts::runtime_function(#symbol, major, minor);                 \
    const auto returned = reinterpret_cast<Result(*) parameters>(real) names;                  \
    hipcts::note(function, hipcts::is_error(returned), HIP_ARGUMENT(returned), {__VA_ARGS__}); \
    return returned;                                                                           \
  }
#include "api/c_functions.inc"
