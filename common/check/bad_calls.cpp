#include "common/check/bad_calls.h"

#include <fmt/format.h>

#include <cctype>

#include "common/check/usable.h"
#include "common/hip/handles.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"
#include "common/program/registry.h"

namespace hipcts {
namespace {

void expect_refused(const BadCall& row) {
  const std::source_location where = row.function.where;
  const hipError_t result = row.call();
  const hipError_t last = hipPeekAtLastError();
  expect_error(result, row.allowed, row.function, where);
  // On NVIDIA some calls go to the driver API, which has no last error.
  if (kAmd && result != hipSuccess && last != result) {
    fail(fmt::format("{} returned {}, but the last error is {}", row.function, error_name(result),
                     error_name(last)),
         where);
  }
  expect_stream_works(nullptr, where);
}

Trait promise_of(const BadCall& row) {
  std::string flaw;
  for (const char letter : std::string_view(row.flaw)) {
    if (std::isupper(letter) != 0) flaw += ' ';
    flaw += static_cast<char>(std::tolower(letter));
  }
  // The _spt functions have no comments of their own.
  const std::string commented = row.function.substr(0, row.function.find("_spt"));
  return promises(
      fmt::format("{} refuses{} with a documented error, and the device stays usable.",
                  row.function, flaw),
      hip_api(commented) + document("for an error that it leaves out, CUDA's counterpart"));
}

}  // namespace

std::string test_name_for(std::string function) {
  if (function.ends_with("_spt")) function.replace(function.size() - 4, 4, "Spt");
  return function.substr(function.find("hip") + 3);
}

void add_bad_calls(const std::string& suite, const std::vector<BadCall>& rows,
                   std::source_location where) {
  for (const BadCall& row : rows) {
    // Not at the smoke level, since a runtime that lacks the check tends to crash.
    add_test(
        suite, test_name_for(row.function) + "Refuses" + row.flaw,
        {covers(row.function), promise_of(row), from_row(row.function),
         from_level(Level::standard)},
        [row] { expect_refused(row); }, where);
  }
}

void add_bad_image_calls(const std::string& suite, std::vector<BadCall> rows,
                         std::source_location where) {
  for (BadCall& row : rows) {
    row.call = [call = row.call] {
      require_arrays();
      return call();
    };
  }
  add_bad_calls(suite, rows, where);
}

void* spare_device_memory() {
  static void* const memory = allocate_device_memory(4096).release();
  return memory;
}

}  // namespace hipcts
