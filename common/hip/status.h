#pragma once

#include <hip/hip_runtime_api.h>

#include <source_location>
#include <string>
#include <string_view>

#include "common/platform/errors.h"

namespace hipcts {

std::string error_name(hipError_t error);

void require_success(hipError_t result, std::string_view call,
                     std::source_location where = std::source_location::current());

// These two consume the thread's last error, so that it does not count as left over.
bool expect_success(hipError_t result, std::string_view call,
                    std::source_location where = std::source_location::current());
bool expect_error(hipError_t result, const Errors& allowed, std::string_view call,
                  std::source_location where = std::source_location::current());

// Fails the test if a call has failed unnoticed. Before HIP 7 any successful call wipes the last
// error, so the harness asks before each call that it makes to clean up.
void expect_no_leftover_error();

// Ends the test as a failure, before it has started any work, if AMD's runtime lacks the function.
void require_exported(const char* function);

}  // namespace hipcts

// Ends the test unless the call succeeds. Works in helpers and on threads from on_thread().
#define REQUIRE_HIP(...) ::hipcts::require_success((__VA_ARGS__), #__VA_ARGS__)

// These fail the test, go on, and say whether the result was as expected.
#define EXPECT_HIP_SUCCESS(...) ::hipcts::expect_success((__VA_ARGS__), #__VA_ARGS__)
// The allowed results are a list of codes, or one of the sets in common/platform/.
#define EXPECT_HIP_ERROR(call, ...) \
  ::hipcts::expect_error((call), ::hipcts::Errors{__VA_ARGS__}, #call)

#define REQUIRE_EXPORTED(function) ::hipcts::require_exported(#function)
