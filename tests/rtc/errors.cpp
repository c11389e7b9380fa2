#include <cctype>

#include "common/check/bad_calls.h"
#include "tests/rtc/program.h"

namespace hipcts {
namespace {

// On NVIDIA the names start with NVRTC instead.
CONFORMANCE_TEST(RtcErrorString, IsTheNameOfTheResult, covers("hiprtcGetErrorString"),
                 promises("hiprtcGetErrorString gives the name of each hiprtcResult's enumerator.",
                          hip_api("hiprtcGetErrorString"))) {
#define NAMED(result) std::pair<hiprtcResult, const char*>(result, #result)
  for (const auto& [result, name] :
       {NAMED(HIPRTC_SUCCESS), NAMED(HIPRTC_ERROR_OUT_OF_MEMORY),
        NAMED(HIPRTC_ERROR_PROGRAM_CREATION_FAILURE), NAMED(HIPRTC_ERROR_INVALID_INPUT),
        NAMED(HIPRTC_ERROR_INVALID_PROGRAM), NAMED(HIPRTC_ERROR_INVALID_OPTION),
        NAMED(HIPRTC_ERROR_COMPILATION), NAMED(HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE),
        NAMED(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION),
        NAMED(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION),
        NAMED(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID), NAMED(HIPRTC_ERROR_INTERNAL_ERROR)}) {
    EXPECT_STREQ(hiprtcGetErrorString(result),
                 (std::string(kNvidia ? "NV" : "HIP") + (name + std::strlen("HIP"))).c_str());
  }
#undef NAMED
}

// HIP's guide: "For unrecognized enumeration values, it returns 'Invalid HIPRTC error code'."
CONFORMANCE_TEST(
    RtcErrorString, IsAStringForAnUnknownResult, covers("hiprtcGetErrorString"),
    promises("hiprtcGetErrorString does not return null for a value that is no hiprtcResult.",
             rtc_manual())) {
  EXPECT_STRNE(hiprtcGetErrorString(static_cast<hiprtcResult>(15)), nullptr);
}

// No document says which numbers these are.
CONFORMANCE_TEST(
    RtcVersion, GivesBothParts, covers("hiprtcVersion"),
    promises("hiprtcVersion stores a positive major version, and a minor one that is not negative.",
             hip_api("hiprtcVersion"))) {
  int major = -1;
  int minor = -1;
  REQUIRE_RTC(hiprtcVersion(&major, &minor));
  EXPECT_GT(major, 0);
  EXPECT_GE(minor, 0);
}

struct BadRtcCall {
  RowName function;
  const char* flaw;
  hiprtcResult (*call)(hiprtcProgram program);
};

hiprtcResult create(const char* source, int header_count) {
  return hiprtcCreateProgram(unread_output<hiprtcProgram>(), source, "a", header_count, nullptr,
                             nullptr);
}

#define ROW(function, flaw, ...) \
  {#function, flaw, []([[maybe_unused]] hiprtcProgram program) { return function(__VA_ARGS__); }}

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
    ROW(hiprtcCompileProgram, "NullOptions", program, 1, nullptr),
    ROW(hiprtcAddNameExpression, "NullProgram", nullptr, "x"),
    ROW(hiprtcAddNameExpression, "NullExpression", program, nullptr),
    ROW(hiprtcGetLoweredName, "NullExpression", program, nullptr, unread_output<const char*>()),
    ROW(hiprtcGetLoweredName, "NullOutput", program, "x", nullptr),
    ROW(hiprtcGetCodeSize, "NullProgram", nullptr, unread_output<std::size_t>()),
    ROW(hiprtcGetCodeSize, "NullOutput", program, nullptr),
    ROW(hiprtcGetCode, "NullOutput", program, nullptr),
    ROW(hiprtcGetProgramLogSize, "NullProgram", nullptr, unread_output<std::size_t>()),
    ROW(hiprtcGetProgramLogSize, "NullOutput", program, nullptr),
    ROW(hiprtcGetProgramLog, "NullOutput", program, nullptr),
    ROW(hiprtcGetBitcodeSize, "NullOutput", program, nullptr),
    ROW(hiprtcGetBitcodeSize, "AProgramWithoutBitcode", program, unread_output<std::size_t>()),
    ROW(hiprtcGetBitcode, "NullOutput", program, nullptr)};

// "null output" for "NullOutput".
std::string in_words(std::string_view flaw) {
  std::string words;
  for (const char letter : flaw) {
    if (std::isupper(letter) != 0 && !words.empty()) words += ' ';
    words += static_cast<char>(std::tolower(letter));
  }
  return words;
}

// hiprtc.h and nvrtc.h list the results of each call, but not which flaw gets which.
CONFORMANCE_TABLE(RtcArguments) {
  for (const BadRtcCall& row : kBadCalls) {
    add_test(
        "RtcArguments",
        fmt::format("{}Refuses{}", row.function.substr(std::strlen("hiprtc")), row.flaw),
        {covers(row.function),
         promises(
             fmt::format("{} refuses {} as an invalid argument.", row.function, in_words(row.flaw)),
             hip_api("hiprtcResult") + document("NVRTC, the results that each call lists")),
         from_row(row.function), from_level(Level::standard)},
        [&row] {
          RtcResults allowed{HIPRTC_ERROR_INVALID_INPUT, HIPRTC_ERROR_INVALID_PROGRAM};
          if (row.flaw == std::string("NullOptions"))
            allowed.push_back(HIPRTC_ERROR_INVALID_OPTION);
          expect_rtc(row.call(Program(map_kernel("word"))), allowed, row.function);
        });
  }
}

}  // namespace
}  // namespace hipcts
