// The headers are those of the installation, so a test is named for a compiler and a way of
// including them, and each header that fails is a failed check of its own.
#include <map>
#include <sstream>

#include "tests/building/installed_headers.h"
#include "tests/building/program.h"

namespace hipcts {
namespace {

constexpr const char* kRuntimeHeader = "hip/hip_runtime.h";

Command hipcc_pass(const char* pass) { return {"hipcc", offload_arch(), pass, "-x", "hip"}; }

Command host_compiler(const std::string& program, const char* language) {
  return Command{program, "-x", language} + installation().host_flags;
}

struct CompilerRow {
  RowName suite;
  const char* description;
  Command (*command)();
  Citation written_in;
  // The level of each of its tests. The standards that are not listed are exhaustive.
  Level alone = Level::exhaustive;
  std::vector<int> standards{};
  Level definitions = Level::exhaustive;
  Level standard_library = Level::exhaustive;

  bool is_hipcc() const { return suite.find("Hipcc") != std::string::npos; }
  HeaderCompiler in_cxx(int standard) const {
    // Older compilers know C++23 only by this name.
    const std::string flag = standard == 23 ? "-std=c++2b" : fmt::format("-std=c++{}", standard);
    return {fmt::format("{} {}", description, flag), command() + Command{flag}};
  }
};

const Citation kKernelLanguage = hip_manual("Kernel language C++ support");
const Citation kStandardCompiler =
    hip_manual("Porting CUDA code to HIP, Using a Standard C++ Compiler");

const CompilerRow kHeaderCompilers[]{
    {.suite = "HeadersUnderHipccForDevice",
     .description = "hipcc --cuda-device-only",
     .command = [] { return hipcc_pass("--cuda-device-only"); },
     .written_in = kKernelLanguage,
     .standards = {17}},
    {.suite = "HeadersUnderHipccForHost",
     .description = "hipcc --cuda-host-only",
     .command = [] { return hipcc_pass("--cuda-host-only"); },
     .written_in = kKernelLanguage,
     .definitions = Level::standard},
    {.suite = "HeadersUnderGxx",
     .description = "g++",
     .command =
         [] {
           require_amd("the headers of AMD's platform");
           return host_compiler(require_tool("g++"), "c++");
         },
     .written_in = kKernelLanguage + kStandardCompiler,
     .alone = Level::standard,
     .standards = {17},
     .standard_library = Level::standard},
    {.suite = "HeadersUnderClangxx",
     .description = "clang++",
     .command = [] { return host_compiler(installation().clang, "c++"); },
     .written_in = kKernelLanguage + kStandardCompiler}};

HeaderNames runtime_and_then(HeaderNames headers) {
  std::erase(headers, kRuntimeHeader);
  headers.insert(headers.begin(), kRuntimeHeader);
  return headers;
}

HeaderNames reversed(const HeaderNames& headers) { return {headers.rbegin(), headers.rend()}; }

// Between them, an order and its reverse have each header before each other one.
void expect_stand_alone(const CompilerRow& row) {
  HeaderCompiler compiler = row.in_cxx(17);
  if (row.is_hipcc()) compiler.precompile_implicit_headers();
  HeaderNames sound;
  for (const std::string& header : public_headers()) {
    if (!compiler.expect_compile({header}, "alone").empty()) sound.push_back(header);
  }
  compiler.expect_compile(sound, "after those before it in the alphabet");
  compiler.expect_compile(reversed(sound), "after those behind it in the alphabet");
}

// A third header may hide a clash of two, by bringing what one of them lacks.
void expect_compile_in_pairs(const CompilerRow& row) {
  HeaderCompiler compiler = row.in_cxx(17);
  if (row.is_hipcc()) compiler.precompile_implicit_headers();
  HeaderNames sound = public_headers();
  std::erase_if(sound, [&](const std::string& header) {
    return compiler.those_that_compile({header}).empty();
  });
  for (const std::string& first : sound) {
    for (const std::string& second : sound) {
      if (first != second)
        compiler.expect_compile({first, second}, fmt::format("after <{}>", first));
    }
  }
}

void expect_follow_the_runtime(const CompilerRow& row, int standard) {
  const HeaderCompiler compiler = row.in_cxx(standard);
  const HeaderNames sound =
      compiler.expect_compile(runtime_and_then(public_headers()), "with all the others");
  if (settings().level == Level::exhaustive) {
    compiler.expect_compile(runtime_and_then(reversed(sound)), "with all the others in reverse");
  }
}

void expect_compile_with_standard_library(const CompilerRow& row) {
  const HeaderCompiler compiler = row.in_cxx(20);
  const HeaderNames library{"bits/stdc++.h"};
  const auto joined = [](HeaderNames first, const HeaderNames& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  };
  if (settings().level < Level::exhaustive) {
    compiler.expect_compile(joined({kRuntimeHeader}, library), "after HIP's headers");
    return;
  }
  const HeaderNames sound = compiler.those_that_compile(runtime_and_then(public_headers()));
  compiler.expect_compile(joined(sound, library), "after HIP's headers");
  compiler.expect_compile(joined(library, sound), "after the standard library");
}

// An ordinary definition in a header would be made by every unit that includes it.
void expect_no_definitions(const CompilerRow& row) {
  const HeaderCompiler compiler = row.in_cxx(17);
  const std::string nm = require_tool("nm");
  const HeaderNames sound = compiler.those_that_compile(runtime_and_then(public_headers()));
  const std::string object = compiler.folder().make(
      "unit.o", compiler.command() + Command{"-c", "-gdwarf-4", compiler.write_source(sound)});
  std::istringstream symbols(compiler.folder().run(
      {nm, "--defined-only", "--extern-only", "--demangle", "--line-numbers", object}));
  std::map<std::string, std::vector<std::string>> by_file;
  for (std::string address, kind, rest;
       symbols >> address >> kind >> std::ws && std::getline(symbols, rest);) {
    // The compiler adds names of its own, which differ for each unit.
    if (kind.find_first_of("TDBR") == std::string::npos || rest.starts_with("__hip_cuid_"))
      continue;
    const std::size_t tab = rest.find('\t');
    const std::string file =
        tab == std::string::npos ? "a header" : rest.substr(tab + 1, rest.rfind(':') - tab - 1);
    by_file[file].push_back(rest.substr(0, tab));
  }
  count_values_checked(sound.size());
  for (const auto& [file, names] : by_file) {
    fail(fmt::format("{} defines {} in every unit, under {}; {} in all", file, names.front(),
                     compiler.description(), names.size()));
  }
}

CONFORMANCE_TABLE(HeadersUnderEachCompiler) {
  for (const CompilerRow& row : kHeaderCompilers) {
    const auto add = [&row](const std::string& name, const std::string& promise, Level level,
                            std::function<void()> body) {
      add_test(row.suite, name,
               {promises(fmt::format("Under {}, {}.", row.description, promise), row.written_in),
                from_row(row.suite), from_level(level), slow(3)},
               std::move(body));
    };
    add("StandAlone", "each header compiles alone, twice, and before and after all the others",
        row.alone, [&row] { expect_stand_alone(row); });
    add("CompileInPairs", "each header compiles after any one other", Level::exhaustive,
        [&row] { expect_compile_in_pairs(row); });
    for (const int standard : {11, 14, 17, 20, 23}) {
      add(fmt::format("FollowTheRuntimeInCxx{}", standard),
          fmt::format("all headers compile after hip_runtime.h in C++{}", standard),
          std::ranges::count(row.standards, standard) > 0 ? Level::standard : Level::exhaustive,
          [&row, standard] { expect_follow_the_runtime(row, standard); });
    }
    add("CompileWithTheStandardLibrary", "HIP's headers and those of C++20 compile in either order",
        row.standard_library, [&row] { expect_compile_with_standard_library(row); });
    if (row.suite.ends_with("ForDevice")) continue;
    add("DefineNothingForTheLinker", "any number of a program's units may include every header",
        row.definitions, [&row] { expect_no_definitions(row); });
  }
}

CONFORMANCE_TEST(HeadersUnderHipccForDevice, LinkInTwoRelocatableUnits,
                 promises("With -fgpu-rdc, two units that include every header link.",
                          kKernelLanguage + clang_hip_support("Compilation Modes")),
                 from_level(Level::exhaustive)) {
  const HeaderCompiler compiler("hipcc",
                                hipcc_for_programs() + Command{offload_arch(), "-fgpu-rdc"});
  const HeaderNames sound = compiler.those_that_compile(runtime_and_then(public_headers()));
  compiler.folder().make(
      "both.so",
      compiler.command() + Command{"-fPIC", "-shared", compiler.write_source(sound, "first"),
                                   compiler.write_source(sound, "second")});
  count_values_checked(sound.size());
}

// The manual names the first two. The others have parts for C compilers.
const HeaderNames kHeadersForC{"hip/hip_runtime_api.h", kRuntimeHeader, "hip/hiprtc.h",
                               "hip/hip_bfloat16.h"};

void expect_compile_as_c(const std::string& standard) {
  const std::string flag = "-std=" + standard;
  require_amd("the headers of AMD's platform");
  const HeaderCompiler compiler("gcc " + flag,
                                host_compiler(require_tool("gcc"), "c") + Command{flag});
  for (const std::string& header : kHeadersForC) compiler.expect_compile({header}, "alone");
}

CONFORMANCE_TABLE(HeadersAsC) {
  for (const int standard : {99, 11, 17}) {
    add_test("HeadersUnderGcc", fmt::format("StandAloneInC{}", standard),
             {promises(fmt::format("The headers of the API compile as C{}.", standard),
                       kStandardCompiler),
              from_level(standard == 99 ? Level::standard : Level::exhaustive)},
             [standard] { expect_compile_as_c(fmt::format("c{}", standard)); });
  }
}

}  // namespace
}  // namespace hipcts
