#include "tests/generated/device_run.h"

#include <map>

#include "tests/generated/programs/prelude.h"
#include "tests/generated/programs/source.h"
#include "tests/rtc/program.h"

namespace hipcts::generated {
namespace {

constexpr std::size_t kWordsOfAKernel = kMostResults * kThreads;

std::vector<Outcome> run_code(const std::string& code, std::span<const Launch> launches) {
  const Module module = load_code(code.data());
  std::map<const Inputs*, Buffer<Input>> on_device;
  const Buffer<std::uint64_t> out(launches.size() * kWordsOfAKernel);
  for (std::size_t i = 0; i < launches.size(); ++i) {
    const Inputs& inputs = *launches[i].inputs;
    const std::vector values(inputs.of_threads.begin(), inputs.of_threads.end());
    const Buffer<Input>& in = on_device.try_emplace(&inputs, values).first->second;
    launch(module.function(launches[i].kernel.c_str()), {1, kThreads}, in.data(), inputs.argument,
           out.data() + i * kWordsOfAKernel);
  }
  const std::vector<std::uint64_t> words = out.read();
  std::vector<Outcome> outcomes(launches.size());
  for (std::size_t i = 0; i < launches.size(); ++i) {
    outcomes[i].got = results_in(&words[i * kWordsOfAKernel], launches[i].results);
  }
  return outcomes;
}

std::vector<Outcome> run_halving(std::span<const Launch> launches, Compiler compiler,
                                 int optimisation, bool is_whole_file) {
  std::string source;
  for (const Launch& each : launches) source += each.source;
  const auto [code, trouble] = compiler(prelude_for(source) + source, optimisation);
  if (!trouble) return run_code(code, launches);
  if (launches.size() == 1) return {{{}, trouble}};
  if (is_whole_file && compiler("__global__ void empty() {}", optimisation).trouble) {
    throw Failure(
        fmt::format("the compiler {} even an empty kernel:\n{}", trouble->verb, trouble->log));
  }
  const std::size_t half = launches.size() / 2;
  std::vector<Outcome> outcomes = run_halving(launches.first(half), compiler, optimisation, false);
  const auto rest = run_halving(launches.subspan(half), compiler, optimisation, false);
  outcomes.insert(outcomes.end(), rest.begin(), rest.end());
  if (std::ranges::none_of(outcomes,
                           [](const Outcome& each) { return each.trouble.has_value(); })) {
    throw Failure(fmt::format("the compiler {} a file of {} kernels, but not either half:\n{}",
                              trouble->verb, launches.size(), trouble->log));
  }
  return outcomes;
}

}  // namespace

std::vector<Outcome> run_on_device(std::span<const Launch> launches, Compiler compiler,
                                   int optimisation) {
  return run_halving(launches, compiler, optimisation, true);
}

}  // namespace hipcts::generated
