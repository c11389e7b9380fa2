#include "tests/generated/device_run.h"

#include "tests/generated/programs/source.h"
#include "tests/rtc/program.h"

namespace hipcts::generated {
namespace {

constexpr std::size_t kWordsOfAKernel = kMostResults * kThreads;

std::string kernel_name(std::size_t index) { return fmt::format("kernel{}", index); }

std::string compiled(const std::vector<Kernel>& kernels, int optimisation) {
  std::string source(prelude());
  // hipRTC has an -O3 of its own, which the option must override.
  if (optimisation == 0) source += "#ifdef __OPTIMIZE__\n#error -O0 is ignored\n#endif\n";
  for (std::size_t i = 0; i < kernels.size(); ++i) source += source_of(kernels[i], kernel_name(i));
  const std::string level = fmt::format("-O{}", optimisation);
  Program::Strings options{"-w"};
  if (optimisation != 3) {
    require_amd("levels of optimisation in hipRTC");
    options.push_back(level.c_str());
  }
  return Program(source).compile(options).code();
}

}  // namespace

std::vector<Results> run_on_device(const std::vector<Kernel>& kernels, const Inputs& inputs,
                                   int optimisation) {
  const std::string code = compiled(kernels, optimisation);
  const Module module = load_code(code.data());
  const Buffer<Input> in(std::vector(inputs.of_threads.begin(), inputs.of_threads.end()));
  const Buffer<std::uint64_t> out(kernels.size() * kWordsOfAKernel);
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    launch(module.function(kernel_name(i).c_str()), {1, kThreads}, in.data(), inputs.argument,
           out.data() + i * kWordsOfAKernel);
  }
  const std::vector<std::uint64_t> words = out.read();
  std::vector<Results> results;
  results.reserve(kernels.size());
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    results.push_back(results_in(&words[i * kWordsOfAKernel], kernels[i]));
  }
  return results;
}

}  // namespace hipcts::generated
