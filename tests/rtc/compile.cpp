#include <filesystem>

#include "common/hip/files.h"
#include "tests/rtc/program.h"

namespace hipcts {
namespace {

void expect_program_maps(const Program& program, const std::function<unsigned(unsigned)>& want,
                         std::source_location where = std::source_location::current()) {
  expect_maps(load_code(program.code().data()), "map", want, where);
}

void expect_contains(const std::string& log, const char* text) {
  EXPECT_NE(log.find(text), std::string::npos) << "the log lacks '" << text << "':\n" << log;
}

CONFORMANCE_TEST(RtcCompile, GivesCodeThatRuns,
                 covers("hiprtcCreateProgram", "hiprtcCompileProgram", "hiprtcGetCodeSize",
                        "hiprtcGetCode", "hiprtcDestroyProgram"),
                 promises("With no options, hipRTC gives code that runs on the current device and "
                          "outlives its program.",
                          rtc_manual())) {
  const std::string code = Program(map_kernel("word * 3 + 1")).compile().code();
  expect_maps(load_code(code.data()), "map", [](unsigned word) { return word * 3 + 1; });
}

CONFORMANCE_TEST(RtcCompile, NeedsNoProgramName, covers("hiprtcCreateProgram"),
                 promises("A program that was created with a null name compiles and runs.",
                          document("NVRTC, nvrtcCreateProgram")),
                 from_level(Level::standard)) {
  const Program program(map_kernel("~word"), nullptr);
  expect_program_maps(program.compile(), [](unsigned word) { return ~word; });
}

CONFORMANCE_TEST(
    RtcCompile, FindsTheGivenHeaders, covers("hiprtcCreateProgram"),
    promises("#include finds the headers given to hiprtcCreateProgram, also from one another.",
             hip_api("hiprtcCreateProgram")),
    from_level(Level::standard)) {
  const Program program("#include \"outer.h\"\n" + map_kernel("outer(word)"), "program.hip",
                        {"unused.h", "outer.h", "folder/inner.h"},
                        {"#error nothing includes this",
                         "#include <folder/inner.h>\n"
                         "__device__ unsigned outer(unsigned x) { return inner(x) ^ 9; }",
                         "__device__ unsigned inner(unsigned x) { return x + 5; }"});
  expect_program_maps(program.compile(), [](unsigned word) { return (word + 5) ^ 9; });
}

// The option past the count must not be read.
CONFORMANCE_TEST(
    RtcCompile, AppliesOptions, covers("hiprtcCompileProgram"),
    promises("hiprtcCompileProgram applies -I, -D, -U and -std, and reads only numOptions options.",
             hip_api("hiprtcCompileProgram") + document("NVRTC, Supported Compile Options")),
    from_level(Level::standard)) {
  const TemporaryFile header("#define FROM_FILE 1000\n");
  const std::filesystem::path path(header.path());
  const Program program(
      fmt::format("#include <{}>\n#ifdef REMOVED\n#error -U is ignored\n#endif\n{}",
                  path.filename().string(), map_kernel("word * FACTOR + FROM_FILE + __cplusplus")));
  const std::string folder = "-I" + path.parent_path().string();
  const std::string target = "--gpu-architecture=" + target_name(device_properties());
  const char* options[]{target.c_str(), folder.c_str(), "-std=c++17",      "-DREMOVED",
                        "-UREMOVED",    "-DFACTOR=11",  "--no-such-option"};
  const hiprtcResult result = hiprtcCompileProgram(program, std::size(options) - 1, options);
  ASSERT_TRUE(expect_rtc(result, {HIPRTC_SUCCESS}, "hiprtcCompileProgram")) << program.log();
  expect_program_maps(program, [](unsigned word) { return word * 11 + 1000 + 201703; });
}

// HIP's guide: hipRTC "can be used for compilation on systems without AMD GPU drivers".
CONFORMANCE_TEST(
    RtcCompile, TargetsTheGivenArchitectureBeforeHipStarts, covers("hiprtcCompileProgram"),
    promises("--gpu-architecture chooses the target, in a process that has not used a device.",
             rtc_manual()),
    fresh_process(), from_level(Level::standard)) {
  const std::string option = fmt::format("--gpu-architecture={}", kOldArchitecture);
  const std::string code = Program(map_kernel("word")).compile({option.c_str()}).code();
  EXPECT_NE(code.find(kOldArchitecture), std::string::npos) << "the code names another target";
}

CONFORMANCE_TEST(
    RtcCompile, KeepsConcurrentProgramsApart, covers("hiprtcCompileProgram"),
    promises("Programs that several threads compile at once each get their own options and code.",
             document("no document; each hiprtcProgram is an object of its own")),
    from_level(Level::standard)) {
  std::vector<std::string> codes(by_level(2, 2, 16));
  on_threads(static_cast<int>(codes.size()), [&](int thread) {
    const std::string option = fmt::format("-DADDEND={}", thread);
    codes[thread] = Program(map_kernel("word + ADDEND")).compile({option.c_str()}).code();
  });
  for (unsigned thread = 0; thread < codes.size(); ++thread) {
    expect_maps(load_code(codes[thread].data()), "map",
                [&](unsigned word) { return word + thread; });
  }
}

CONFORMANCE_TEST(
    RtcCompile, RefusesAnUnknownOption, covers("hiprtcCompileProgram"),
    promises("An unknown option gives HIPRTC_ERROR_INVALID_OPTION or HIPRTC_ERROR_COMPILATION.",
             hip_api("hiprtcCompileProgram") + document("NVRTC, nvrtcCompileProgram")),
    from_level(Level::standard)) {
  const Program program(map_kernel("word"));
  EXPECT_RTC(program.try_compile({"--no-such-option"}), HIPRTC_ERROR_INVALID_OPTION,
             HIPRTC_ERROR_COMPILATION);
}

CONFORMANCE_TEST(
    RtcLog, NamesTheError,
    covers("hiprtcCompileProgram", "hiprtcGetProgramLogSize", "hiprtcGetProgramLog"),
    promises("An undeclared name gives HIPRTC_ERROR_COMPILATION, and a log that has the name.",
             hip_api("hiprtcCompileProgram") + hip_api("hiprtcGetProgramLog")),
    from_level(Level::standard)) {
  const Program program(map_kernel("word + never_declared"));
  EXPECT_RTC(program.try_compile(), HIPRTC_ERROR_COMPILATION);
  expect_contains(program.log(), "error");
  expect_contains(program.log(), "never_declared");
}

CONFORMANCE_TEST(RtcLog, HoldsTheWarningsOfASuccess,
                 covers("hiprtcGetProgramLogSize", "hiprtcGetProgramLog"),
                 promises("The log of a compilation that succeeds has the text of a #warning.",
                          hip_api("hiprtcGetProgramLog") +
                              document("NVRTC, nvrtcGetProgramLogSize")),
                 from_level(Level::standard)) {
  const Program program("#warning mind the gap\n" + map_kernel("word"));
  expect_contains(program.compile().log(), "mind the gap");
}

// HIP's guide: "the compiler pre-defines HIP device API functions, HIP specific types and macros".
struct Builtin {
  RowName name;
  const char* uses;
  const char* body;  // of a function of `word`
  unsigned (*want)(unsigned);
};

const Builtin kBuiltins[]{
    {.name = "IntegerIntrinsics",
     .uses = "__popc and __umulhi",
     .body = "return __popc(word) + __umulhi(word, 256);",
     .want = [](unsigned word) { return std::popcount(word) + (word >> 24); }},
    {.name = "MathFunctions",
     .uses = "rintf and cbrtf",
     .body = "return rintf(cbrtf(word % 50 * (word % 50) * (word % 50)));",
     .want = [](unsigned word) { return word % 50; }},
    {.name = "VectorTypes",
     .uses = "uint4 and make_uint4",
     .body = "const uint4 v = make_uint4(1, word, 3, 4); return v.y * v.w + sizeof v;",
     .want = [](unsigned word) { return word * 4 + 16; }},
    {.name = "SharedMemory",
     .uses = "__shared__ and __syncthreads",
     .body = R"(
  __shared__ unsigned words[256];
  words[255 - threadIdx.x] = word;
  __syncthreads();
  const unsigned opposite = words[threadIdx.x];
  __syncthreads();
  words[255 - threadIdx.x] = opposite + 1;
  __syncthreads();
  return words[threadIdx.x];)",
     .want = [](unsigned word) { return word + 1; }},
    {.name = "Atomics",
     .uses = "atomicAdd",
     .body = R"(
  __shared__ unsigned arrived;
  if (threadIdx.x == 0) arrived = 0;
  __syncthreads();
  atomicAdd(&arrived, 2U);
  __syncthreads();
  return word + arrived;)",
     .want = [](unsigned word) { return word + 512; }},
    {.name = "TheWarpSize",
     .uses = "warpSize",
     .body = "return word + warpSize;",
     .want = [](unsigned word) { return word + device_properties().warpSize; }}};

// One compilation serves all rows.
const std::string& code_of_builtins() {
  static const std::string code = [] {
    std::string source;
    for (const Builtin& builtin : kBuiltins) {
      source += fmt::format("__device__ unsigned use{}(unsigned word) {{ {} }}", builtin.name,
                            builtin.body);
      source += map_kernel(fmt::format("use{}(word)", builtin.name), builtin.name);
    }
    return Program(source).compile().code();
  }();
  return code;
}

CONFORMANCE_TABLE(RtcBuiltins) {
  for (const Builtin& builtin : kBuiltins) {
    add_test(
        "RtcBuiltins", "Include" + builtin.name,
        {covers("hiprtcCompileProgram"),
         promises(fmt::format("A hipRTC program can use {} without an #include.", builtin.uses),
                  rtc_manual()),
         from_row(builtin.name), from_level(Level::standard)},
        [&builtin] {
          expect_maps(load_code(code_of_builtins().data()), builtin.name.c_str(), builtin.want);
        });
  }
}

}  // namespace
}  // namespace hipcts
