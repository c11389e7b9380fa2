#include "common/check/bad_calls.h"
#include "tests/rtc/program.h"

namespace hipcts {
namespace {

// On NVIDIA the names start with NVRTC instead.
CONFORMANCE_TEST(RtcErrorString, IsTheNameOfTheResult, covers("hiprtcGetErrorString")) {
#define NAMED(result) std::pair<hiprtcResult, const char*>(HIP##result, #result)
  for (const auto& [result, name] :
       {NAMED(RTC_SUCCESS), NAMED(RTC_ERROR_OUT_OF_MEMORY),
        NAMED(RTC_ERROR_PROGRAM_CREATION_FAILURE), NAMED(RTC_ERROR_INVALID_INPUT),
        NAMED(RTC_ERROR_INVALID_PROGRAM), NAMED(RTC_ERROR_INVALID_OPTION),
        NAMED(RTC_ERROR_COMPILATION), NAMED(RTC_ERROR_BUILTIN_OPERATION_FAILURE),
        NAMED(RTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION),
        NAMED(RTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION),
        NAMED(RTC_ERROR_NAME_EXPRESSION_NOT_VALID), NAMED(RTC_ERROR_INTERNAL_ERROR)}) {
    EXPECT_STREQ(hiprtcGetErrorString(result),
                 (std::string(kNvidia ? "NV" : "HIP") + name).c_str());
  }
#undef NAMED
}

// HIP's guide: "For unrecognized enumeration values, it returns 'Invalid HIPRTC error code'."
CONFORMANCE_TEST(RtcErrorString, IsAStringForAnUnknownResult, covers("hiprtcGetErrorString")) {
  EXPECT_STRNE(hiprtcGetErrorString(static_cast<hiprtcResult>(15)), nullptr);
}

// No document says which numbers these are.
CONFORMANCE_TEST(RtcVersion, GivesBothParts, covers("hiprtcVersion")) {
  int major = -1;
  int minor = -1;
  REQUIRE_RTC(hiprtcVersion(&major, &minor));
  EXPECT_GT(major, 0);
  EXPECT_GE(minor, 0);
}

struct BadRtcCall {
  const char* function;
  const char* flaw;
  hiprtcResult (*call)(hiprtcProgram sound);
};

hiprtcResult create(const char* source, int header_count) {
  return hiprtcCreateProgram(unread_output<hiprtcProgram>(), source, "a", header_count, nullptr,
                             nullptr);
}

#define ROW(function, flaw, ...) \
  {#function, flaw, []([[maybe_unused]] hiprtcProgram sound) { return function(__VA_ARGS__); }}

const BadRtcCall kBadCalls[]{
    ROW(hiprtcVersion, "NullMajor", nullptr, unread_output<int>()),
    ROW(hiprtcVersion, "NullMinor", unread_output<int>(), nullptr),
    ROW(hiprtcCreateProgram, "NullOutput", nullptr, "int x;", "a", 0, nullptr, nullptr),
    {"hiprtcCreateProgram", "NullSource", [](hiprtcProgram) { return create(nullptr, 0); }},
    {"hiprtcCreateProgram", "NegativeHeaderCount",
     [](hiprtcProgram) { return create("int x;", -1); }},
    {"hiprtcCreateProgram", "NullHeaders", [](hiprtcProgram) { return create("int x;", 1); }},
    ROW(hiprtcDestroyProgram, "NullProgram", nullptr),
    ROW(hiprtcCompileProgram, "NullProgram", nullptr, 0, nullptr),
    ROW(hiprtcCompileProgram, "NullOptions", sound, 1, nullptr),
    ROW(hiprtcAddNameExpression, "NullProgram", nullptr, "x"),
    ROW(hiprtcAddNameExpression, "NullExpression", sound, nullptr),
    ROW(hiprtcGetLoweredName, "NullExpression", sound, nullptr, unread_output<const char*>()),
    ROW(hiprtcGetLoweredName, "NullOutput", sound, "x", nullptr),
    ROW(hiprtcGetCodeSize, "NullProgram", nullptr, unread_output<std::size_t>()),
    ROW(hiprtcGetCodeSize, "NullOutput", sound, nullptr),
    ROW(hiprtcGetCode, "NullOutput", sound, nullptr),
    ROW(hiprtcGetProgramLogSize, "NullProgram", nullptr, unread_output<std::size_t>()),
    ROW(hiprtcGetProgramLogSize, "NullOutput", sound, nullptr),
    ROW(hiprtcGetProgramLog, "NullOutput", sound, nullptr),
    ROW(hiprtcGetBitcodeSize, "NullOutput", sound, nullptr),
    ROW(hiprtcGetBitcodeSize, "AProgramWithoutBitcode", sound, unread_output<std::size_t>()),
    ROW(hiprtcGetBitcode, "NullOutput", sound, nullptr)};

// hiprtc.h and nvrtc.h list the results of each call, but not which flaw gets which.
CONFORMANCE_TABLE(RtcArguments) {
  for (const BadRtcCall& row : kBadCalls) {
    add_test("RtcArguments",
             fmt::format("{}Refuses{}", row.function + std::strlen("hiprtc"), row.flaw),
             {covers(row.function), from_level(Level::standard)}, [&row] {
               RtcResults allowed{HIPRTC_ERROR_INVALID_INPUT, HIPRTC_ERROR_INVALID_PROGRAM};
               if (row.flaw == std::string("NullOptions"))
                 allowed.push_back(HIPRTC_ERROR_INVALID_OPTION);
               expect_rtc(row.call(Program(map_kernel("word"))), allowed, row.function);
             });
  }
}

}  // namespace
}  // namespace hipcts
