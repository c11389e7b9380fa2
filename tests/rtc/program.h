#pragma once

#include "common/harness.h"
#include "tests/rtc/platform.h"

namespace hipcts {

inline Citation rtc_manual() { return hip_manual("Programming for HIP runtime compiler (RTC)"); }

using RtcResults = std::vector<hiprtcResult>;

void require_rtc(hiprtcResult result, std::string_view call,
                 std::source_location where = std::source_location::current());
bool expect_rtc(hiprtcResult result, const RtcResults& allowed, std::string_view call,
                std::source_location where = std::source_location::current());

#define REQUIRE_RTC(...) ::hipcts::require_rtc((__VA_ARGS__), #__VA_ARGS__)
#define EXPECT_RTC(call, ...) ::hipcts::expect_rtc((call), {__VA_ARGS__}, #call)

class Program {
 public:
  using Strings = std::vector<const char*>;

  explicit Program(const std::string& source, const char* name = "program.hip",
                   Strings header_names = {}, Strings headers = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  operator hiprtcProgram() const { return handle_; }

  hiprtcResult try_compile(Strings options = {}) const;
  // Ends the test with the log if it fails.
  const Program& compile(const Strings& options = {}) const;

  // Each fails the test unless the call writes just as many bytes as its companion announces.
  std::string code() const;
  std::string bitcode() const;
  std::string log() const;

 private:
  hiprtcProgram handle_ = nullptr;
};

// The source of a kernel that stores `expression` for each `word`.
std::string map_kernel(std::string_view expression, std::string_view name = "map");

Module load_code(const void* code);

// The kernel has the parameters of a map_kernel, and runs in blocks of 256 threads.
void expect_maps(const Module& module, const char* kernel,
                 const std::function<unsigned(unsigned)>& want,
                 std::source_location where = std::source_location::current());

}  // namespace hipcts
