#include <filesystem>
#include <fstream>

#include "api/results_folder.h"
#include "common/harness.h"
#include "tests/generated/device_run.h"
#include "tests/generated/listed.h"
#include "tests/generated/programs/generate.h"
#include "tests/generated/programs/reproducer.h"
#include "tests/generated/programs/search.h"
#include "tests/generated/programs/source.h"

namespace hipcts::generated {
namespace {

const IntegerFlag kFiles({.name = "--generated-files",
                          .description = "files of programs that each Generated test compiles at "
                                         "the exhaustive level",
                          .fallback = 10,
                          .min = 1,
                          .max = 1000});

const IntegerFlag kAvoidsListed(
    {.name = "--generated-avoid-listed",
     .description = "0 lets the Generated tests meet listed miscompiles",
     .fallback = 1,
     .min = 0,
     .max = 1});

struct Share {
  Kind kind;
  unsigned programs;  // in a file of the standard level
};

// Larger files spread the cost of starting the compiler.
constexpr unsigned kExhaustiveFileScale = 4;

struct SuiteRow {
  RowName suite;
  const char* contents;
  std::vector<Share> shares;
  Compiler compiler = compile_with_hiprtc;
};

const SuiteRow kSuites[] = {
    {"GeneratedExpressions",
     "integer, vector and exact floating arithmetic",
     {{Kind::expressions, 250}}},
    {"GeneratedControlFlow",
     "divergent branches, loops, switches and wave functions",
     {{Kind::control_flow, 20}}},
    {"GeneratedArrays", "private and shared arrays", {{Kind::arrays, 20}}},
    {"GeneratedSpills", "more live values than registers", {{Kind::many_values, 2}}},
    {"GeneratedForHipcc",
     "arithmetic, control flow and arrays, compiled by hipcc,",
     {{Kind::expressions, 40}, {Kind::control_flow, 5}, {Kind::arrays, 5}},
     compile_with_hipcc},
};

std::filesystem::path write_reproducer(const Miscompile& miscompile, int optimisation) {
  const std::string text =
      reproducer_of(miscompile.example, miscompile.inputs,
                    fmt::format("hipcc -O{} --offload-arch={} -w FILE && ./a.out", optimisation,
                                device_architecture()));
  const char* const results = std::getenv(api::kResultsFolderVariable);
  const auto folder = std::filesystem::absolute(results != nullptr ? results : ".") / "reproducers";
  auto path = folder / fmt::format("{:016x}.hip", std::hash<std::string>{}(text));
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!(std::ofstream(path) << text << std::flush))
    return "none, since " + path.string() + " cannot be written";
  return path;
}

void require_examples_right(const ListedMiscompile& listed) {
  const std::vector<std::string>& complaints = wrong_examples(listed, 0);
  if (complaints.empty()) return;
  throw Failure(fmt::format("-O0 {}\nNo generated program was run: they would fault the GPU.",
                            complaints.front()));
}

// Each has a test of its own. hipRTC is spared only those that it has; asking hipcc would take
// longer than the test.
std::vector<Avoidance> listed_avoidances(Compiler compiler, int optimisation) {
  std::vector<Avoidance> avoidances;
  if (kAvoidsListed.value() == 0) return avoidances;
  for (const ListedMiscompile& listed : listed_miscompiles()) {
    if (listed.danger == Danger::spoils_hipcc_at_o0) {
      if (compiler == compile_with_hipcc && optimisation == 0) require_examples_right(listed);
    } else if (compiler == compile_with_hipcc || listed.danger == Danger::hangs ||
               !wrong_examples(listed, optimisation).empty()) {
      avoidances.push_back(listed.avoidance);
    }
  }
  return avoidances;
}

Search::Run through(Compiler compiler, int optimisation) {
  return [=](const std::vector<Kernel>& kernels, const Inputs& inputs) {
    std::vector<Launch> launches;
    for (const Kernel& kernel : kernels) {
      const std::string name = fmt::format("kernel{}", launches.size());
      launches.push_back({name, source_of(kernel, name), result_types_of(kernel), &inputs});
    }
    return run_on_device(launches, compiler, optimisation);
  };
}

std::vector<Kernel> generate_file(const SuiteRow& row, const Inputs& inputs, Random& random) {
  std::vector<Kernel> kernels;
  for (const auto& [kind, programs] : row.shares) {
    for (unsigned i = 0; i < programs * by_level(1U, 1U, kExhaustiveFileScale); ++i) {
      kernels.push_back(generate_kernel(kind, inputs, random));
      count_values_checked(kernels.back().results.size() * kThreads);
    }
  }
  return kernels;
}

void expect_right(const SuiteRow& row, int optimisation) {
  Search search(through(row.compiler, optimisation), listed_avoidances(row.compiler, optimisation));
  const auto files = by_level<std::int64_t>(1, 1, kFiles.value());
  for (std::int64_t file = 0; file < files && !search.has_given_up(); ++file) {
    Random random(file);
    const Inputs inputs = generate_inputs(random);
    search.check(generate_file(row, inputs, random), inputs);
  }
  for (const Miscompile& miscompile : search.found()) {
    const auto& [kernel, outcome] = miscompile.example;
    fail(fmt::format("-O{} {} [{}]\n{}{}\nreproducer: {}", optimisation,
                     outcome.trouble ? outcome.trouble->verb : "miscompiles", operators_of(kernel),
                     source_of(kernel, "kernel"),
                     first_difference(miscompile.example, miscompile.inputs),
                     write_reproducer(miscompile, optimisation).string()));
  }
  if (search.has_given_up()) fail("So much is wrong that the search has stopped early.");
}

CONFORMANCE_TABLE(GeneratedPrograms) {
  for (const SuiteRow& row : kSuites) {
    for (const int optimisation : {0, 1, 2, 3}) {
      add_test(row.suite, fmt::format("AreRightAtO{}", optimisation),
               {from_row(row.suite), from_level(Level::standard), slow(10),
                promises(fmt::format("Random programs with {} give at -O{} what C++ says.",
                                     row.contents, optimisation),
                         document("C++17, Expressions and Statements") + document("IEEE 754"))},
               [&row, optimisation] { expect_right(row, optimisation); });
    }
  }
}

}  // namespace
}  // namespace hipcts::generated
