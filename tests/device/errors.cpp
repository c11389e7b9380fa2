#include "common/harness.h"
#include "tests/device/platform.h"

namespace hipcts {
namespace {

struct NamedError {
  hipError_t error;
  std::string name;
};

#define NAMED(error) {error, #error}

// The errors of HIP 5.2 that have one name only, and a counterpart in both of CUDA's APIs.
const std::vector<NamedError> kErrors{NAMED(hipSuccess),
                                      NAMED(hipErrorInvalidValue),
                                      NAMED(hipErrorDeinitialized),
                                      NAMED(hipErrorProfilerDisabled),
                                      NAMED(hipErrorNoDevice),
                                      NAMED(hipErrorInvalidDevice),
                                      NAMED(hipErrorInvalidImage),
                                      NAMED(hipErrorInvalidContext),
                                      NAMED(hipErrorUnmapFailed),
                                      NAMED(hipErrorNoBinaryForGpu),
                                      NAMED(hipErrorECCNotCorrectable),
                                      NAMED(hipErrorUnsupportedLimit),
                                      NAMED(hipErrorPeerAccessUnsupported),
                                      NAMED(hipErrorInvalidGraphicsContext),
                                      NAMED(hipErrorInvalidSource),
                                      NAMED(hipErrorFileNotFound),
                                      NAMED(hipErrorSharedObjectSymbolNotFound),
                                      NAMED(hipErrorSharedObjectInitFailed),
                                      NAMED(hipErrorOperatingSystem),
                                      NAMED(hipErrorIllegalState),
                                      NAMED(hipErrorNotFound),
                                      NAMED(hipErrorNotReady),
                                      NAMED(hipErrorIllegalAddress),
                                      NAMED(hipErrorLaunchOutOfResources),
                                      NAMED(hipErrorLaunchTimeOut),
                                      NAMED(hipErrorPeerAccessAlreadyEnabled),
                                      NAMED(hipErrorPeerAccessNotEnabled),
                                      NAMED(hipErrorSetOnActiveProcess),
                                      NAMED(hipErrorContextIsDestroyed),
                                      NAMED(hipErrorAssert),
                                      NAMED(hipErrorHostMemoryAlreadyRegistered),
                                      NAMED(hipErrorHostMemoryNotRegistered),
                                      NAMED(hipErrorLaunchFailure),
                                      NAMED(hipErrorCooperativeLaunchTooLarge),
                                      NAMED(hipErrorNotSupported),
                                      NAMED(hipErrorStreamCaptureUnsupported),
                                      NAMED(hipErrorStreamCaptureInvalidated),
                                      NAMED(hipErrorStreamCaptureMerge),
                                      NAMED(hipErrorStreamCaptureUnmatched),
                                      NAMED(hipErrorStreamCaptureUnjoined),
                                      NAMED(hipErrorStreamCaptureIsolation),
                                      NAMED(hipErrorStreamCaptureImplicit),
                                      NAMED(hipErrorCapturedEvent),
                                      NAMED(hipErrorStreamCaptureWrongThread),
                                      NAMED(hipErrorGraphExecUpdateFailure),
                                      NAMED(hipErrorUnknown)};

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

CONFORMANCE_TEST(ErrorText, NameSpellsTheEnumerator, covers("hipGetErrorName"),
                 promises("hipGetErrorName gives each error's name as hipError_t spells it.",
                          hip_api("hipGetErrorName") + cuda_api("cudaGetErrorName"))) {
  expect_spelling(runtime_name);
}

CONFORMANCE_TEST(ErrorText, DriverNameSpellsTheEnumerator, covers("hipDrvGetErrorName"),
                 promises("hipDrvGetErrorName gives each error's name as hipError_t spells it.",
                          hip_api("hipDrvGetErrorName") + cuda_api("cuGetErrorName"))) {
  expect_spelling(driver_name);
}

CONFORMANCE_TEST(
    ErrorText, StringDescribesEachError, covers("hipGetErrorString"),
    promises(
        "hipGetErrorString gives each error a text, and not that of hipSuccess or hipErrorUnknown.",
        hip_api("hipGetErrorString"))) {
  expect_described(runtime_text);
}

CONFORMANCE_TEST(ErrorText, DriverStringDescribesEachError, covers("hipDrvGetErrorString"),
                 promises("hipDrvGetErrorString gives each error a text, and not that of "
                          "hipSuccess or hipErrorUnknown.",
                          hip_api("hipDrvGetErrorString") + cuda_api("cuGetErrorString"))) {
  expect_described(driver_text);
}

CONFORMANCE_TEST(ErrorText, AnUnknownCodeIsNotCalledASuccess,
                 covers("hipGetErrorName", "hipGetErrorString"),
                 promises("A code that is no hipError_t gets a name and a text, which differ from "
                          "those of hipSuccess.",
                          cuda_api("cudaGetErrorName") + cuda_api("cudaGetErrorString"))) {
  ASSERT_NE(hipGetErrorName(kNoSuchError), nullptr);
  ASSERT_NE(hipGetErrorString(kNoSuchError), nullptr);
  EXPECT_NE(runtime_name(kNoSuchError), runtime_name(hipSuccess));
  EXPECT_NE(runtime_text(kNoSuchError), runtime_text(hipSuccess));
}

CONFORMANCE_TEST(ErrorText, DriverCallsRefuseAnUnknownCode,
                 covers("hipDrvGetErrorName", "hipDrvGetErrorString"),
                 promises("hipDrvGetErrorName and hipDrvGetErrorString return hipErrorInvalidValue "
                          "for an unknown code.",
                          cuda_api("cuGetErrorName") + cuda_api("cuGetErrorString"))) {
  const char* text = nullptr;
  EXPECT_HIP_ERROR(hipDrvGetErrorName(kNoSuchError, &text), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipDrvGetErrorString(kNoSuchError, &text), hipErrorInvalidValue);
}

void cause_invalid_device() { ASSERT_EQ(hipSetDevice(-1), hipErrorInvalidDevice); }

CONFORMANCE_TEST(LastError, PeekKeepsItAndGetClearsIt,
                 covers("hipGetLastError", "hipPeekAtLastError"),
                 promises("hipPeekAtLastError leaves the last error in place, and hipGetLastError "
                          "resets it to hipSuccess.",
                          hip_api("hipPeekAtLastError") + hip_api("hipGetLastError"))) {
  cause_invalid_device();
  const std::vector got{hipPeekAtLastError(), hipPeekAtLastError(), hipGetLastError(),
                        hipPeekAtLastError(), hipGetLastError()};
  const hipError_t error = hipErrorInvalidDevice;
  expect_values("peek, peek, get, peek, get", got, {error, error, error, hipSuccess, hipSuccess});
}

CONFORMANCE_TEST(
    LastError, ALaterErrorReplacesIt, covers("hipGetLastError"),
    promises("After two calls that fail, hipGetLastError returns the error of the second.",
             hip_api("hipGetLastError"))) {
  cause_invalid_device();
  ASSERT_EQ(hipGetDeviceCount(nullptr), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorInvalidValue);
}

CONFORMANCE_TEST(LastError, ALaterSuccessActsAsTheReleaseDocuments, covers("hipGetLastError"),
                 promises("A call that succeeds clears the last error up to HIP 6, and keeps it "
                          "from HIP 7 and on NVIDIA.",
                          hip_manual("HIP API 7.0 changes"))) {
  const bool survives = last_error_survives_success();
  cause_invalid_device();
  synchronize();
  EXPECT_HIP_ERROR(hipGetLastError(), survives ? hipErrorInvalidDevice : hipSuccess);
}

CONFORMANCE_TEST(LastError, NotReadyDoesNotReplaceIt, covers("hipGetLastError"),
                 promises("From HIP 7, a query that returns hipErrorNotReady leaves the last error "
                          "as it was.",
                          hip_manual("HIP API 7.0 changes"))) {
  require_capability(last_error_survives_success(), "HIP 7's rules for the last error");
  const HeldStream held;
  cause_invalid_device();
  ASSERT_EQ(hipStreamQuery(held), hipErrorNotReady);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorInvalidDevice);
}

CONFORMANCE_TEST(
    LastError, NamingAnErrorLeavesIt, covers("hipGetErrorName", "hipGetErrorString"),
    promises("hipGetErrorName and hipGetErrorString do not change the last error.",
             document("no document; neither returns a result that could replace it"))) {
  cause_invalid_device();
  runtime_name(hipErrorNotFound);
  runtime_text(hipErrorNotFound);
  EXPECT_HIP_ERROR(hipGetLastError(), hipErrorInvalidDevice);
}

CONFORMANCE_TEST(LastError, ExtGivesTheResultOfTheLastCall, covers("hipExtGetLastError"),
                 promises("hipExtGetLastError returns the result of the thread's latest call, even "
                          "a success, and resets it.",
                          hip_api("hipExtGetLastError") + hip_manual("HIP API 7.0 changes"))) {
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
