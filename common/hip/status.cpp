#include "common/hip/status.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "api/unbuilt.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

void clear_last_error() { static_cast<void>(hipGetLastError()); }

std::string names_of(const Errors& errors) {
  std::string names;
  for (const hipError_t error : errors) names += (names.empty() ? "" : " or ") + error_name(error);
  return names;
}

}  // namespace

std::string error_name(hipError_t error) { return hipGetErrorName(error); }

void require_success(hipError_t result, std::string_view call, std::source_location where) {
  if (result == hipSuccess) return;
  clear_last_error();
  throw Failure(fmt::format("{}: {} returned {}", short_location(where), call, error_name(result)));
}

bool expect_success(hipError_t result, std::string_view call, std::source_location where) {
  return expect_error(result, {hipSuccess}, call, where);
}

bool expect_error(hipError_t result, const Errors& allowed, std::string_view call,
                  std::source_location where) {
  if (result != hipSuccess) clear_last_error();
  count_values_checked(1);
  if (std::ranges::find(allowed, result) != allowed.end()) return true;
  fail(fmt::format("{} returned {}, want {}", call, error_name(result), names_of(allowed)), where);
  return false;
}

void expect_no_leftover_error() {
  const hipError_t error = hipGetLastError();
  // NotReady is the answer to a query, and an exception under way has already told its story.
  if (error == hipSuccess || error == hipErrorNotReady || std::uncaught_exceptions() > 0) return;
  fail(fmt::format("a HIP call failed unnoticed: the last error is {}", error_name(error)));
}

void require_exported(const char* function) {
  if (kNvidia) return;
  // Not in a preloaded library, which may wrap whatever the headers declare.
  static void* const runtime =
      dlopen(fmt::format("libamdhip64.so.{}", HIP_VERSION_MAJOR).c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (dlsym(runtime, function) != nullptr) return;
  throw Failure(api::not_exported(function));
}

}  // namespace hipcts
