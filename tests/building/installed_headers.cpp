#include "tests/building/installed_headers.h"

#include <utility>

namespace hipcts {
namespace {

// Where a header says that it is not for every compiler, or not for users.
std::string_view condition_for(std::string_view header) {
  constexpr std::string_view kHipccOrRecentGcc = "defined(__HIP__) || __GNUC__ >= 13";
  constexpr std::pair<std::string_view, std::string_view> kConditions[]{
      {"hip/device_functions.h", "defined(__HIP__)"},  // has only device code
      {"hip/math_functions.h", "defined(__HIP__)"},
      {"hip/hip_deprecated.h", "0"},  // for the runtime's own build
      {"hip/hip_ext_ocp.h", kHipccOrRecentGcc},
      {"hip/hip_fp4.h", kHipccOrRecentGcc},
      {"hip/hip_fp6.h", kHipccOrRecentGcc}};
  for (const auto& [name, condition] : kConditions) {
    if (name == header) return condition;
  }
  return "1";
}

// Each header's lines are numbered from this times its position, counted from 1.
constexpr std::size_t kLinesPerHeader = 10;

// The first message says through which line of the source its file was included.
std::size_t position_of_culprit(const std::string& output, std::size_t count) {
  constexpr std::string_view kPlace = "includes:";
  const std::size_t at = output.find(kPlace);
  if (at == std::string::npos)
    throw Failure("HIP's headers do not compile: " + first_complaint(output));
  const std::size_t line = std::strtoul(&output[at + kPlace.size()], nullptr, 10);
  return std::clamp<std::size_t>(line / kLinesPerHeader, 1, count) - 1;
}

}  // namespace

HeaderNames public_headers() {
  HeaderNames names;
  for (const auto& file : std::filesystem::directory_iterator(installation().include / "hip")) {
    if (file.is_regular_file()) names.push_back("hip/" + file.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

HeaderCompiler::HeaderCompiler(std::string description, const Command& command)
    : description_(std::move(description)), command_(command + Command{"-w", "-Wfatal-errors"}) {}

std::string HeaderCompiler::write_source(const HeaderNames& headers, std::string_view name) const {
  std::string text;
  for (std::size_t i = 0; i < headers.size(); ++i) {
    text += fmt::format("#line {0} \"includes\"\n#if {1}\n#include <{2}>\n#include <{2}>\n#endif\n",
                        (i + 1) * kLinesPerHeader, condition_for(headers[i]), headers[i]);
  }
  return folder_.write(fmt::format("{}.hip", name), text);
}

void HeaderCompiler::precompile_implicit_headers() {
  const std::string file = folder_.make(
      "implicit.pch", command_ + Command{"-S", "-Xclang", "-emit-pch", write_source({}, "empty")});
  command_ = command_ + Command{"-Xclang", "-include-pch", "-Xclang", file};
}

HeaderNames HeaderCompiler::sift(HeaderNames headers, const Report& report) const {
  while (!headers.empty()) {
    const ChildRun run =
        folder_.try_run(command_ + Command{"-fsyntax-only", write_source(headers)});
    if (run.status == 0) break;
    const auto culprit = headers.begin() + position_of_culprit(run.output, headers.size());
    report(*culprit, first_complaint(run.output));
    headers.erase(culprit);
  }
  return headers;
}

HeaderNames HeaderCompiler::expect_compile(HeaderNames headers, std::string_view manner) const {
  count_values_checked(headers.size());
  return sift(std::move(headers), [&](const std::string& header, const std::string& complaint) {
    fail(fmt::format("<{}> does not compile {}, under {}: {}", header, manner, description_,
                     complaint));
  });
}

HeaderNames HeaderCompiler::those_that_compile(HeaderNames headers) const {
  return sift(std::move(headers), [](const std::string&, const std::string&) {});
}

}  // namespace hipcts
