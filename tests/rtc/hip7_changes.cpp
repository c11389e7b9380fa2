#include <dlfcn.h>

#include "common/platform/hip7.h"
#include "tests/rtc/program.h"

namespace hipcts {
namespace {

// Each differs from the type that the C library gives the name, and so would clash with it.
CONFORMANCE_TEST(RtcCompile, LeavesTheNamesOfIntegerTypesFree, covers("hiprtcCompileProgram"),
                 promises("From HIP 7, a program may define int32_t, uint32_t, int64_t and "
                          "uint64_t for itself.",
                          hip_7_changes()),
                 from_level(Level::standard)) {
  require_hip_7();
  const Program program(
      "struct int32_t { char bytes[1]; }; struct uint32_t { char bytes[2]; };\n"
      "struct int64_t { char bytes[4]; }; struct uint64_t { char bytes[8]; };\n" +
      map_kernel("word + sizeof(int32_t) + sizeof(uint32_t) + sizeof(int64_t) + sizeof(uint64_t)"));
  expect_maps(load_code(program.compile().code().data()), "map",
              [](unsigned word) { return word + 15; });
}

CONFORMANCE_TEST(RtcCompile, LeavesNamespaceStdFree, covers("hiprtcCompileProgram"),
                 promises("From HIP 7, a program may bring its own type traits in namespace std.",
                          hip_7_changes()),
                 from_level(Level::standard)) {
  require_hip_7();
  std::string source = "namespace std {\n";
  for (const char* const name :
       {"integral_constant", "true_type", "false_type", "enable_if", "conditional", "is_same",
        "is_integral", "is_arithmetic", "is_floating_point", "is_signed", "is_convertible",
        "numeric_limits"}) {
    source += fmt::format("constexpr unsigned {} = 3;\n", name);
  }
  const Program program(source + "}\n" + map_kernel("word * std::is_same"));
  expect_maps(load_code(program.compile().code().data()), "map",
              [](unsigned word) { return word * 3; });
}

CONFORMANCE_TEST(RtcCompile, RefusesWarpSizeAsAConstant, covers("hiprtcCompileProgram"),
                 promises("From HIP 7, warpSize is no constant expression.", hip_7_changes()),
                 from_level(Level::exhaustive)) {
  require_hip_7();
  const Program program("__global__ void size(int* out) { constexpr int n = warpSize; *out = n; }");
  expect_rtc(program.try_compile(), {HIPRTC_ERROR_COMPILATION}, "hiprtcCompileProgram");
  const std::string log = program.log();
  EXPECT_NE(log.find("constant expression"), std::string::npos) << log;
}

CONFORMANCE_TEST(RtcLibrary, IsApartFromTheRuntime, covers("hiprtcCreateProgram"),
                 promises("From HIP 7, the runtime's library does not export hipRTC's functions.",
                          hip_7_changes())) {
  require_hip_7();
  // By its name, since a preloaded profiler may define any of its functions.
  const std::string library = fmt::format("libamdhip64.so.{}", HIP_VERSION_MAJOR);
  void* const handle = dlopen(library.c_str(), RTLD_NOW | RTLD_NOLOAD);
  ASSERT_NE(handle, nullptr) << library << " is not loaded";
  Dl_info runtime{};
  ASSERT_NE(dladdr(dlsym(handle, "hipInit"), &runtime), 0);
  for (const char* const name : {"hiprtcCreateProgram", "hiprtcCompileProgram", "hiprtcVersion"}) {
    // A look-up also searches the libraries that the runtime needs.
    Dl_info found{};
    dladdr(dlsym(handle, name), &found);
    EXPECT_NE(found.dli_fbase, runtime.dli_fbase) << runtime.dli_fname << " exports " << name;
  }
  dlclose(handle);
  const Program from_its_own_library(map_kernel("word"));
}

// A template, so that a call that does not compile fails this test alone.
template <typename Strings>
void expect_compiles_from(Strings headers, Strings names, Strings options) {
  const std::string source = "#include <factor.h>\n" + map_kernel("word * FACTOR + ADDEND");
  hiprtcProgram program = nullptr;
  if constexpr (requires {
                  hiprtcCreateProgram(&program, "", "", 1, headers, names);
                  hiprtcCompileProgram(program, 1, options);
                }) {
    REQUIRE_RTC(hiprtcCreateProgram(&program, source.c_str(), "program.hip", 1, headers, names));
    EXPECT_RTC(hiprtcCompileProgram(program, 1, options), HIPRTC_SUCCESS);
    REQUIRE_RTC(hiprtcDestroyProgram(&program));
  } else {
    fail("hiprtcCreateProgram or hiprtcCompileProgram does not take const char* const*");
  }
}

CONFORMANCE_TEST(RtcCompile, TakesConstantListsOfStrings,
                 covers("hiprtcCreateProgram", "hiprtcCompileProgram"),
                 promises("From HIP 7, headers, their names and options are const char* const*.",
                          hip_7_changes()),
                 from_level(Level::exhaustive)) {
  require_hip_7();
  const char* const header = "#define FACTOR 3\n";
  const char* const name = "factor.h";
  const char* const option = "-DADDEND=1";
  expect_compiles_from(&header, &name, &option);
}

}  // namespace
}  // namespace hipcts
