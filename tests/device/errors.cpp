#include "common/harness.h"
#include "tests/device/platform.h"

namespace hipcts {
namespace {

struct NamedError {
  hipError_t error;
  std::string name;
};

#define NAMED(error) {hipError##error, "hipError" #error}

// The errors of HIP 5.2 that have one name only, and a counterpart in both of CUDA's APIs.
const std::vector<NamedError> kErrors{{hipSuccess, "hipSuccess"},
                                      NAMED(InvalidValue),
                                      NAMED(Deinitialized),
                                      NAMED(ProfilerDisabled),
                                      NAMED(NoDevice),
                                      NAMED(InvalidDevice),
                                      NAMED(InvalidImage),
                                      NAMED(InvalidContext),
                                      NAMED(UnmapFailed),
                                      NAMED(NoBinaryForGpu),
                                      NAMED(ECCNotCorrectable),
                                      NAMED(UnsupportedLimit),
                                      NAMED(PeerAccessUnsupported),
                                      NAMED(InvalidGraphicsContext),
                                      NAMED(InvalidSource),
                                      NAMED(FileNotFound),
                                      NAMED(SharedObjectSymbolNotFound),
                                      NAMED(SharedObjectInitFailed),
                                      NAMED(OperatingSystem),
                                      NAMED(IllegalState),
                                      NAMED(NotFound),
                                      NAMED(NotReady),
                                      NAMED(IllegalAddress),
                                      NAMED(LaunchOutOfResources),
                                      NAMED(LaunchTimeOut),
                                      NAMED(PeerAccessAlreadyEnabled),
                                      NAMED(PeerAccessNotEnabled),
                                      NAMED(SetOnActiveProcess),
                                      NAMED(ContextIsDestroyed),
                                      NAMED(Assert),
                                      NAMED(HostMemoryAlreadyRegistered),
                                      NAMED(HostMemoryNotRegistered),
                                      NAMED(LaunchFailure),
                                      NAMED(CooperativeLaunchTooLarge),
                                      NAMED(NotSupported),
                                      NAMED(StreamCaptureUnsupported),
                                      NAMED(StreamCaptureInvalidated),
                                      NAMED(StreamCaptureMerge),
                                      NAMED(StreamCaptureUnmatched),
                                      NAMED(StreamCaptureUnjoined),
                                      NAMED(StreamCaptureIsolation),
                                      NAMED(StreamCaptureImplicit),
                                      NAMED(CapturedEvent),
                                      NAMED(StreamCaptureWrongThread),
                                      NAMED(GraphExecUpdateFailure),
                                      NAMED(Unknown)};

constexpr auto kNoSuchError = static_cast<hipError_t>(1001);

using Describe = std::string (*)(hipError_t);

std::string runtime_name(hipError_t error) { return hipGetErrorName(error); }

std::string runtime_text(hipError_t error) { return hipGetErrorString(error); }

std::string driver_name(hipError_t error) {
  const char* text = "";
  REQUIRE_HIP(hipDrvGetErrorName(error, &text));
  return text;
}

std::string driver_text(hipError_t error) {
  const char* text = "";
  REQUIRE_HIP(hipDrvGetErrorString(error, &text));
  return text;
}

void expect_spelling(Describe describe) {
  require_amd("its own error names");
  for (const auto& [error, name] : kErrors) EXPECT_EQ(describe(error), name);
}

// Two errors may share a text, as they do in CUDA.
void expect_described(Describe describe) {
  for (const auto& [error, name] : kErrors) {
    const std::string text = describe(error);
    EXPECT_NE(text, "") << name;
    EXPECT_EQ(text == describe(hipSuccess), error == hipSuccess) << name << " is " << text;
    EXPECT_EQ(text == describe(hipErrorUnknown), error == hipErrorUnknown)
        << name << " is " << text;
  }
}

CONFORMANCE_TEST(ErrorText, NameSpellsTheEnumerator, covers("hipGetErrorName")) {
  expect_spelling(runtime_name);
}

CONFORMANCE_TEST(ErrorText, DriverNameSpellsTheEnumerator, covers("hipDrvGetErrorName")) {
  expect_spelling(driver_name);
}

CONFORMANCE_TEST(ErrorText, StringDescribesEachError, covers("hipGetErrorString")) {
  expect_described(runtime_text);
}

CONFORMANCE_TEST(ErrorText, DriverStringDescribesEachError, covers("hipDrvGetErrorString")) {
  expect_described(driver_text);
}

CONFORMANCE_TEST(ErrorText, AnUnknownCodeIsNotCalledASuccess,
                 covers("hipGetErrorName", "hipGetErrorString")) {
  ASSERT_NE(hipGetErrorName(kNoSuchError), nullptr);
  ASSERT_NE(hipGetErrorString(kNoSuchError), nullptr);
  EXPECT_NE(runtime_name(kNoSuchError), runtime_name(hipSuccess));
  EXPECT_NE(runtime_text(kNoSuchError), runtime_text(hipSuccess));
}

CONFORMANCE_TEST(ErrorText, DriverCallsRefuseAnUnknownCode,
                 covers("hipDrvGetErrorName", "hipDrvGetErrorString")) {
  const char* text = nullptr;
  EXPECT_HIP_ERROR(hipDrvGetErrorName(kNoSuchError, &text), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipDrvGetErrorString(kNoSuchError, &text), hipErrorInvalidValue);
}

void cause_invalid_device() { ASSERT_EQ(hipSetDevice(-1), hipErrorInvalidDevice); }

CONFORMANCE_TEST(LastError, PeekKeepsItAndGetClearsIt,
                 covers("hipGetLastError", "hipPeekAtLastError")) {
  cause_invalid_device();
  const std::vector got{hipPeekAtLastError(), hipPeekAtLastError(), hipGetLastError(),
                        hipPeekAtLastError(), hipGetLastError()};
  const hipError_t error = hipErrorInvalidDevice;
  expect_values("peek, peek, get, peek, get", got, {error, error, error, hipSuccess, hipSuccess});
}

CONFORMANCE_TEST(LastError, ALaterErrorReplacesIt, covers("hipGetLastError")) {
  cause_invalid_device();
  ASSERT_EQ(hipGetDeviceCount(nullptr), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorInvalidValue);
}

CONFORMANCE_TEST(LastError, ALaterSuccessActsAsTheReleaseDocuments, covers("hipGetLastError")) {
  const bool survives = last_error_survives_success();
  cause_invalid_device();
  synchronize();
  EXPECT_HIP_ERROR(hipGetLastError(), survives ? hipErrorInvalidDevice : hipSuccess);
}

CONFORMANCE_TEST(LastError, NamingAnErrorLeavesIt, covers("hipGetErrorName", "hipGetErrorString")) {
  cause_invalid_device();
  runtime_name(hipErrorNotFound);
  runtime_text(hipErrorNotFound);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorInvalidDevice);
}

// HIP 7's list of changes: hipExtGetLastError keeps the older behaviour.
CONFORMANCE_TEST(LastError, ExtGivesTheResultOfTheLastCall, covers("hipExtGetLastError")) {
  EXPECT_HIP_SUCCESS(hipExtGetLastError());
  cause_invalid_device();
  const std::vector got{hipExtGetLastError(), hipExtGetLastError()};
  expect_values("get, get again", got, {hipErrorInvalidDevice, hipSuccess});
  cause_invalid_device();
  synchronize();
  EXPECT_HIP_SUCCESS(hipExtGetLastError());
  static_cast<void>(hipGetLastError());
}

}  // namespace
}  // namespace hipcts
