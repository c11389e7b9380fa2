#include "tests/rtc/program.h"

namespace hipcts {
namespace {

constexpr const char* kSource = R"(
#define MAP(name, addend) __global__ void name(unsigned* results, const unsigned* words) { \
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;                                \
  results[i] = words[i] + (addend);                                                        \
}
__device__ unsigned variable = 71;
namespace outer { namespace inner {
__constant__ unsigned constant = 72;
MAP(nested, 2)
} }
using Word = unsigned;
MAP(plain, 1)
extern "C" MAP(unmangled, 3)
template <typename T> MAP(sized, 10 + sizeof(T))
template <int A, int B> MAP(counted, 100 * A + B)
MAP(sum, variable + outer::inner::constant)
)";

// HIP's guide: hipRTC parses each "as a C++ constant expression at the end of the user program".
struct Name {
  RowName kind;
  const char* expression;
  unsigned value;  // that the kernel adds, or that the variable holds
};

const Name kKernels[]{
    {.kind = "AKernel", .expression = "&plain", .value = 1},
    {.kind = "AKernelInANamespace", .expression = "outer::inner::nested", .value = 2},
    {.kind = "AKernelWithCLinkage", .expression = "unmangled", .value = 3},
    {.kind = "ATemplate", .expression = "sized<short>", .value = 12},
    {.kind = "ATemplateOfATwoWordType", .expression = "sized<unsigned char>", .value = 11},
    {.kind = "ATemplateOfAnAlias", .expression = "sized<Word>", .value = 14},
    {.kind = "ATemplateOfValues", .expression = "counted<4, 5>", .value = 405},
    {.kind = "ATemplateOfExpressions", .expression = "counted<1 + 2, 2 * 3>", .value = 306}};
const Name kVariables[]{
    {.kind = "ADeviceVariable", .expression = "&variable", .value = 71},
    {.kind = "AConstantInANamespace", .expression = "&outer::inner::constant", .value = 72}};

void add_names_and_compile(const Program& program) {
  for (const Name& name : kKernels) REQUIRE_RTC(hiprtcAddNameExpression(program, name.expression));
  for (const Name& name : kVariables)
    REQUIRE_RTC(hiprtcAddNameExpression(program, name.expression));
  program.compile();
}

// One compilation serves all tests. It is never destroyed, since hipRTC may be gone by then.
const Program& compiled() {
  static const Program* const program = [] {
    auto made = std::make_unique<Program>(kSource);
    add_names_and_compile(*made);
    return made.release();
  }();
  return *program;
}

const char* lowered(const Name& name) {
  const char* result = nullptr;
  require_rtc(hiprtcGetLoweredName(compiled(), name.expression, &result),
              fmt::format("hiprtcGetLoweredName of {}", name.expression));
  if (result == nullptr) throw Failure("hiprtcGetLoweredName gave no name");
  return result;
}

void finds_kernel(const Name& name) {
  expect_maps(load_code(compiled().code().data()), lowered(name),
              [&](unsigned word) { return word + name.value; });
}

void finds_variable(const Name& name) {
  const std::string code = compiled().code();
  const Module module = load_code(code.data());
  hipDeviceptr_t address{};
  std::size_t size = 0;
  REQUIRE_HIP(hipModuleGetGlobal(&address, &size, module, lowered(name)));
  unsigned value = 0;
  REQUIRE_HIP(hipMemcpyDtoH(&value, address, sizeof value));
  EXPECT_EQ(value, name.value);
}

CONFORMANCE_TABLE(RtcNames) {
  const auto add = [](const Name& name, void (*check)(const Name&)) {
    add_test("RtcNames", "Finds" + name.kind,
             {covers("hiprtcAddNameExpression", "hiprtcGetLoweredName"),
              promises(fmt::format("hiprtcGetLoweredName of `{}` gives its name in the module.",
                                   name.expression),
                       rtc_manual()),
              from_row(name.kind), from_level(Level::standard)},
             [&name, check] { check(name); });
  };
  for (const Name& name : kKernels) add(name, finds_kernel);
  for (const Name& name : kVariables) add(name, finds_variable);
}

CONFORMANCE_TEST(
    RtcNames, RefusesOneThatWasNotAdded, covers("hiprtcGetLoweredName"),
    promises("An expression that was never added gives HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID.",
             hip_api("hiprtcGetLoweredName")),
    from_level(Level::standard)) {
  const char* name = nullptr;
  EXPECT_RTC(hiprtcGetLoweredName(compiled(), "sum", &name),
             HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
}

CONFORMANCE_TEST(RtcNames, GivesNoneBeforeCompiling, covers("hiprtcGetLoweredName"),
                 promises("hiprtcGetLoweredName returns an error until the program is compiled.",
                          hip_api("hiprtcResult") + hip_api("hiprtcGetLoweredName"))) {
  const Program program(kSource);
  REQUIRE_RTC(hiprtcAddNameExpression(program, "plain"));
  const char* name = nullptr;
  EXPECT_RTC(hiprtcGetLoweredName(program, "plain", &name),
             HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
             HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
}

CONFORMANCE_TEST(
    RtcNames, TakesNoneAfterCompiling, covers("hiprtcAddNameExpression"),
    promises("hiprtcAddNameExpression refuses an expression once the program is compiled.",
             hip_api("hiprtcResult") + document("NVRTC, nvrtcAddNameExpression")),
    from_level(Level::standard)) {
  EXPECT_RTC(hiprtcAddNameExpression(compiled(), "sized<double>"),
             HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
}

}  // namespace
}  // namespace hipcts
