#pragma once

#include "tests/building/toolchain.h"

namespace hipcts {

// Such as "hip/hip_fp16.h".
using HeaderNames = std::vector<std::string>;

// Those directly in hip/, by name. The folders below hold what they include.
HeaderNames public_headers();

// Checks sources that only include headers, with one compiler in one mode.
class HeaderCompiler {
 public:
  // `command` names the compiler, the language and its standard.
  HeaderCompiler(std::string description, const Command& command);

  // Fails the test for each header that does not compile after those before it that do, and returns
  // the ones that do. `manner` says in the message how they were included.
  HeaderNames expect_compile(HeaderNames headers, std::string_view manner) const;
  // Likewise, for a test that has another subject.
  HeaderNames those_that_compile(HeaderNames headers) const;

  // Parses once what hipcc puts before every source, which takes longer than most of HIP's headers.
  void precompile_implicit_headers();

  const BuildFolder& folder() const { return folder_; }
  const Command& command() const { return command_; }
  const std::string& description() const { return description_; }
  // Returns the path of a source that includes each header twice.
  std::string write_source(const HeaderNames& headers, std::string_view name = "unit") const;

 private:
  using Report = std::function<void(const std::string& header, const std::string& complaint)>;
  HeaderNames sift(HeaderNames headers, const Report& report) const;

  BuildFolder folder_;
  std::string description_;
  Command command_;
};

}  // namespace hipcts
