#include "tests/module/samples.h"

namespace hipcts {

std::string code_object_name(std::string_view source) {
  return fmt::format("modules/module/{}.{}.co", source, device_architecture());
}

std::filesystem::path code_object_path(std::string_view source) {
  return device_code_file(code_object_name(source), source);
}

void expect_samples_run(const Module& module, std::source_location where) {
  expect_add_runs(module.function("add"), where);
}

void expect_add_runs(hipFunction_t add, std::source_location where) {
  constexpr unsigned kCount = 300;
  constexpr std::uint32_t kAddend = 0x01020304;
  const auto words = random_values<std::uint32_t>(kCount);
  const Buffer<std::uint32_t> input(words);
  const Buffer<std::uint32_t> output(kCount);
  launch(add, covering(kCount), output.data(), input.data(), kAddend, kCount);
  expect_mapped(
      "the module's add kernel", output.read(), [](std::uint32_t word) { return word + kAddend; },
      words, where);
}

}  // namespace hipcts
