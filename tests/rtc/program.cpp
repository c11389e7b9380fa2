#include "tests/rtc/program.h"

namespace hipcts {
namespace {

// Reads twice, over different fillings: a byte that is not written differs between the two.
std::string read_output(const char* function, std::size_t size,
                        const std::function<hiprtcResult(char*)>& read) {
  constexpr std::size_t kGuard = 64;
  if (size == poisoned<std::size_t>()) throw Failure(fmt::format("{}Size gave no size", function));
  std::string first(size + kGuard, 'a');
  std::string second(size + kGuard, 'b');
  require_rtc(read(first.data()), function);
  require_rtc(read(second.data()), function);
  const auto written = std::ranges::mismatch(first, second).in1 - first.begin();
  EXPECT_EQ(written, size) << function << " must write as many bytes as " << function
                           << "Size gives";
  return first.substr(0, size);
}

}  // namespace

void require_rtc(hiprtcResult result, std::string_view call, std::source_location where) {
  if (result == HIPRTC_SUCCESS) return;
  throw Failure(
      fmt::format("{}: {} returned {}", short_location(where), call, hiprtcGetErrorString(result)));
}

bool expect_rtc(hiprtcResult result, const RtcResults& allowed, std::string_view call,
                std::source_location where) {
  count_values_checked(1);
  if (std::ranges::count(allowed, result) != 0) return true;
  std::string names;
  for (const hiprtcResult one : allowed) {
    names += std::string(names.empty() ? "" : " or ") + hiprtcGetErrorString(one);
  }
  fail(fmt::format("{} returned {}, want {}", call, hiprtcGetErrorString(result), names), where);
  return false;
}

Program::Program(const std::string& source, const char* name, Strings header_names,
                 Strings headers) {
  REQUIRE_RTC(hiprtcCreateProgram(&handle_, source.c_str(), name, static_cast<int>(headers.size()),
                                  headers.data(), header_names.data()));
}

Program::~Program() { EXPECT_RTC(hiprtcDestroyProgram(&handle_), HIPRTC_SUCCESS); }

hiprtcResult Program::try_compile(Strings options) const {
  return hiprtcCompileProgram(handle_, static_cast<int>(options.size()), options.data());
}

const Program& Program::compile(const Strings& options) const {
  const hiprtcResult result = try_compile(options);
  if (result == HIPRTC_SUCCESS) return *this;
  throw Failure(
      fmt::format("hiprtcCompileProgram returned {}:\n{}", hiprtcGetErrorString(result), log()));
}

std::string Program::code() const {
  auto size = poisoned<std::size_t>();
  REQUIRE_RTC(hiprtcGetCodeSize(handle_, &size));
  return read_output("hiprtcGetCode", size, [&](char* to) { return hiprtcGetCode(handle_, to); });
}

std::string Program::bitcode() const {
  auto size = poisoned<std::size_t>();
  REQUIRE_RTC(hiprtcGetBitcodeSize(handle_, &size));
  return read_output("hiprtcGetBitcode", size,
                     [&](char* to) { return hiprtcGetBitcode(handle_, to); });
}

std::string Program::log() const {
  auto size = poisoned<std::size_t>();
  REQUIRE_RTC(hiprtcGetProgramLogSize(handle_, &size));
  return read_output("hiprtcGetProgramLog", size,
                     [&](char* to) { return hiprtcGetProgramLog(handle_, to); });
}

std::string map_kernel(std::string_view expression, std::string_view name) {
  return fmt::format(R"(
extern "C" __global__ void {}(unsigned* results, const unsigned* words) {{
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned word = words[i];
  results[i] = {};
}}
)",
                     name, expression);
}

Module load_code(const void* code) {
  Module module;
  REQUIRE_HIP(hipModuleLoadData(module.out(), code));
  return module;
}

void expect_maps(const Module& module, const char* kernel,
                 const std::function<unsigned(unsigned)>& want, std::source_location where) {
  const auto words = random_values<unsigned>(512);
  const Buffer<unsigned> inputs(words);
  const Buffer<unsigned> results(words.size());
  launch(module.function(kernel), covering(words.size()), results.data(), inputs.data());
  expect_mapped(kernel, results.read(), want, words, where);
}

}  // namespace hipcts
