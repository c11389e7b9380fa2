#include "common/check/bad_calls.h"
#include "common/hip/files.h"
#include "tests/rtc/program.h"

namespace hipcts {
namespace {

class Linker {
 public:
  Linker() { REQUIRE_RTC(hiprtcLinkCreate(0, nullptr, nullptr, &state_)); }
  Linker(const Linker&) = delete;
  Linker& operator=(const Linker&) = delete;
  ~Linker() { EXPECT_RTC(hiprtcLinkDestroy(state_), HIPRTC_SUCCESS); }

  RtcLinkState get() const { return state_; }

  hiprtcResult try_add(std::string data, const char* name,
                       RtcLinkInput type = kBitcodeInput) const {
    return hiprtcLinkAddData(state_, type, data.data(), data.size(), name, 0, nullptr, nullptr);
  }
  void add(const std::string& data, const char* name, RtcLinkInput type = kBitcodeInput) const {
    require_rtc(try_add(data, name, type), "hiprtcLinkAddData");
  }
  hiprtcResult try_add_file(const char* path, RtcLinkInput type = kBitcodeInput) const {
    return hiprtcLinkAddFile(state_, type, path, 0, nullptr, nullptr);
  }
  hiprtcResult try_complete() const {
    return hiprtcLinkComplete(state_, unread_output<void*>(), unread_output<std::size_t>());
  }

  // Loads a copy of just the announced size, which must therefore be enough.
  void expect_scales_by(unsigned factor) const {
    void* code = nullptr;
    std::size_t size = 0;
    REQUIRE_RTC(hiprtcLinkComplete(state_, &code, &size));
    ASSERT_TRUE(code != nullptr && size != 0) << "hiprtcLinkComplete gave no code";
    const TemporaryFile file({static_cast<const char*>(code), size});
    Module module;
    REQUIRE_HIP(hipModuleLoad(module.out(), file.path()));
    expect_maps(module, "map", [&](unsigned word) { return word * factor + 1; });
  }

 private:
  RtcLinkState state_ = nullptr;
};

std::string bitcode_of(const std::string& source) {
  return Program(source).compile({"-fgpu-rdc"}).bitcode();
}

// These two compilations serve all tests.
const std::string& caller() {
  static const std::string bitcode = bitcode_of(
      "extern \"C\" __device__ unsigned scale(unsigned);" + map_kernel("scale(word) + 1"));
  return bitcode;
}

const std::string& callee() {
  static const std::string bitcode =
      bitcode_of("extern \"C\" __device__ unsigned scale(unsigned word) { return word * 3; }");
  return bitcode;
}

CONFORMANCE_TEST(
    RtcLink, JoinsBitcodeFromMemory,
    covers("hiprtcGetBitcodeSize", "hiprtcGetBitcode", "hiprtcLinkCreate", "hiprtcLinkAddData",
           "hiprtcLinkComplete", "hiprtcLinkDestroy"),
    promises("The bitcode of two -fgpu-rdc programs links into a code object that runs.",
             rtc_manual()),
    from_level(Level::standard)) {
  const Linker linker;
  linker.add(caller(), "caller");
  linker.add(callee(), "callee");
  linker.expect_scales_by(3);
}

CONFORMANCE_TEST(RtcLink, JoinsInputsWithoutNames, covers("hiprtcLinkAddData"),
                 promises("hiprtcLinkAddData takes several inputs whose name is null.",
                          hip_api("hiprtcLinkAddData")),
                 from_level(Level::standard)) {
  const Linker linker;
  linker.add(caller(), nullptr);
  linker.add(callee(), nullptr);
  linker.expect_scales_by(3);
}

CONFORMANCE_TEST(
    RtcLink, JoinsBitcodeFromFiles, covers("hiprtcLinkAddFile"),
    promises("Bitcode that hiprtcLinkAddFile reads links into a code object that runs.",
             hip_api("hiprtcLinkAddFile")),
    from_level(Level::standard)) {
  const Linker linker;
  const TemporaryFile files[]{TemporaryFile(caller()), TemporaryFile(callee())};
  for (const TemporaryFile& file : files) REQUIRE_RTC(linker.try_add_file(file.path()));
  linker.expect_scales_by(3);
}

CONFORMANCE_TEST(RtcLink, TakesBundledBitcodeFromHipcc, covers("hiprtcLinkAddFile"),
                 promises("Bundled bitcode from the offline compiler links with hipRTC's bitcode.",
                          rtc_manual()),
                 from_level(Level::standard)) {
  // LLVM reads no bitcode that is newer than itself.
  require_capability(runtime_version() >= Version{header_version().major, header_version().minor},
                     "a runtime as new as the compiler that built the suite");
  const Linker linker;
  linker.add(caller(), "caller");
  REQUIRE_RTC(linker.try_add_file(bundle_path("rtc/scale").c_str(), kBundledBitcodeInput));
  linker.expect_scales_by(7);
}

CONFORMANCE_TEST(RtcLink, TakesLlvmAssembly, covers("hiprtcLinkAddData"),
                 promises("HIPRTC_JIT_INPUT_LLVM_BITCODE also takes LLVM IR as text.",
                          rtc_manual()),
                 from_level(Level::standard)) {
  const Linker linker;
  linker.add(caller(), "caller");
  linker.add(R"(
target triple = "amdgcn-amd-amdhsa"
define hidden i32 @scale(i32 %word) {
  %product = mul i32 %word, 5
  ret i32 %product
})",
             "callee");
  linker.expect_scales_by(5);
}

CONFORMANCE_TEST(RtcLink, NeedsNoPlaceForTheSize, covers("hiprtcLinkComplete"),
                 promises("hiprtcLinkComplete gives the code when size_out is null.",
                          hip_api("hiprtcLinkComplete")),
                 from_level(Level::standard)) {
  const Linker linker;
  linker.add(caller(), "caller");
  linker.add(callee(), "callee");
  void* code = nullptr;
  REQUIRE_RTC(hiprtcLinkComplete(linker.get(), &code, nullptr));
  expect_maps(load_code(code), "map", [](unsigned word) { return word * 3 + 1; });
}

CONFORMANCE_TEST(
    RtcLink, ReportsAMissingFunction, covers("hiprtcLinkComplete"),
    promises("hiprtcLinkComplete returns HIPRTC_ERROR_LINKING if a called function is not defined.",
             hip_api("hiprtcLinkComplete")),
    from_level(Level::standard)) {
  const Linker linker;
  linker.add(caller(), "caller");
  EXPECT_RTC(linker.try_complete(), kLinkingError);
}

CONFORMANCE_TEST(
    RtcLink, RefusesBadInputs, covers("hiprtcLinkAddData", "hiprtcLinkAddFile"),
    promises("hipRTC's linker refuses empty data, the cubin input type and a missing file.",
             hip_api("hiprtcLinkAddData") + hip_api("hiprtcLinkAddFile")),
    from_level(Level::standard)) {
  const Linker linker;
  const TemporaryFile file("text");
  EXPECT_RTC(linker.try_add("", "empty"), HIPRTC_ERROR_INVALID_INPUT);
  EXPECT_RTC(linker.try_add("text", "cubin", kCubinInput), HIPRTC_ERROR_INVALID_INPUT);
  EXPECT_RTC(linker.try_add_file(file.path(), kCubinInput), HIPRTC_ERROR_INVALID_INPUT);
  EXPECT_RTC(linker.try_add_file((std::string(file.path()) + ".missing").c_str()),
             HIPRTC_ERROR_INVALID_INPUT, HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
}

CONFORMANCE_TEST(RtcLink, RefusesNull, covers("hiprtcLinkCreate", "hiprtcLinkComplete"),
                 promises("hiprtcLinkCreate refuses a null output or null options, and "
                          "hiprtcLinkComplete a null output.",
                          hip_api("hiprtcLinkCreate") + rtc_manual()),
                 from_level(Level::standard)) {
  const Linker linker;
  EXPECT_RTC(hiprtcLinkCreate(0, nullptr, nullptr, nullptr), HIPRTC_ERROR_INVALID_INPUT);
  EXPECT_RTC(hiprtcLinkCreate(1, nullptr, nullptr, unread_output<RtcLinkState>()),
             HIPRTC_ERROR_INVALID_INPUT, HIPRTC_ERROR_INVALID_OPTION);
  EXPECT_RTC(hiprtcLinkComplete(linker.get(), nullptr, unread_output<std::size_t>()),
             HIPRTC_ERROR_INVALID_INPUT);
}

}  // namespace
}  // namespace hipcts
