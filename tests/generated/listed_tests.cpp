#include <deque>
#include <map>

#include "common/harness.h"
#include "tests/generated/device_run.h"
#include "tests/generated/listed.h"
#include "tests/generated/programs/source.h"

namespace hipcts::generated {
namespace {

using Complaints = std::map<const ListedMiscompile*, std::vector<std::string>>;

Inputs inputs_of(const Example& example) {
  Inputs inputs;
  for (const auto& [type, which, value] : example.inputs) inputs.argument.set(type, which, value);
  inputs.of_threads.fill(inputs.argument);
  return inputs;
}

std::optional<std::string> complaint_about(const Example& example, const Outcome& outcome) {
  if (outcome.trouble) {
    return fmt::format("{} {}{}\n{}", outcome.trouble->verb, example.statements, example.result,
                       outcome.trouble->log);
  }
  const Value want = wrapped(example.type, example.want);
  for (const Value got : outcome.got[0]) {
    if (got == want) continue;
    std::string inputs;
    for (const auto& [type, which, value] : example.inputs) {
      inputs += fmt::format(", {}s[{}] = {:#x}", facts(type).name, which, value);
    }
    return fmt::format("miscompiles {}{}{}: got {}, want {}", example.statements, example.result,
                       inputs, literal(example.type, got), literal(example.type, want));
  }
  return std::nullopt;
}

// Each danger has a file of its own, which is quicker than halving one for all.
Complaints run_examples(int optimisation, Danger danger) {
  std::deque<Inputs> inputs;
  std::vector<Launch> launches;
  std::vector<std::pair<const ListedMiscompile*, const Example*>> sources;
  for (const ListedMiscompile& listed : listed_miscompiles()) {
    if (listed.danger != danger) continue;
    for (const Example& example : listed.examples) {
      const std::string name = fmt::format("example{}", launches.size());
      launches.push_back({name,
                          "#define mine in[threadIdx.x]\n" +
                              source_of(example.statements, example.type, example.result, name),
                          {example.type},
                          &inputs.emplace_back(inputs_of(example))});
      sources.emplace_back(&listed, &example);
    }
  }
  const Compiler compiler =
      danger == Danger::spoils_hipcc_at_o0 ? compile_with_hipcc : compile_with_hiprtc;
  const std::vector<Outcome> outcomes = run_on_device(launches, compiler, optimisation);
  Complaints complaints;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    const auto [listed, example] = sources[i];
    if (const auto text = complaint_about(*example, outcomes[i]))
      complaints[listed].push_back(*text);
  }
  return complaints;
}

void expect_examples_right(const ListedMiscompile& listed) {
  std::map<std::string, std::string> levels_of_complaints;
  const int highest = listed.danger == Danger::spoils_hipcc_at_o0 ? 0 : 3;
  for (int optimisation = kAmd ? 0 : highest; optimisation <= highest; ++optimisation) {
    for (const std::string& complaint : wrong_examples(listed, optimisation)) {
      levels_of_complaints[complaint] += fmt::format("-O{} ", optimisation);
    }
    count_values_checked(listed.examples.size() * kThreads);
  }
  for (const auto& [complaint, levels] : levels_of_complaints) fail(levels + complaint);
}

CONFORMANCE_TABLE(ListedMiscompiles) {
  for (const ListedMiscompile& listed : listed_miscompiles()) {
    add_test("Compiler", listed.test,
             {from_row(listed.test),
              from_level(listed.danger == Danger::hangs ? Level::exhaustive : Level::standard),
              promises(listed.promise, document("C++17, Expressions and Statements"))},
             [&listed] { expect_examples_right(listed); });
  }
}

}  // namespace

const std::vector<std::string>& wrong_examples(const ListedMiscompile& listed, int optimisation) {
  static std::map<std::tuple<std::uint64_t, int, Danger>, Complaints> of_files;
  const std::tuple file(settings().seed, optimisation, listed.danger);
  if (!of_files.contains(file)) of_files[file] = run_examples(optimisation, listed.danger);
  return of_files[file][&listed];
}

}  // namespace hipcts::generated
