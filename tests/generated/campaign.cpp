#include <filesystem>
#include <fstream>
#include <map>

#include "api/results_folder.h"
#include "common/harness.h"
#include "tests/generated/device_run.h"
#include "tests/generated/programs/generate.h"
#include "tests/generated/programs/reproducer.h"
#include "tests/generated/programs/simplify.h"
#include "tests/generated/programs/source.h"

namespace hipcts::generated {
namespace {

const IntegerFlag kFiles({.name = "--generated-files",
                          .description = "files of programs that each Generated test compiles",
                          .fallback = 4,
                          .min = 1,
                          .max = 100});

struct KindRow {
  RowName suite;
  Kind kind;
  const char* contents;
  unsigned in_a_file;
};

const KindRow kKinds[] = {
    {"GeneratedExpressions", Kind::expressions, "integer and exact floating arithmetic", 250},
    {"GeneratedControlFlow", Kind::control_flow, "divergent branches, loops and switches", 40},
    {"GeneratedArrays", Kind::arrays, "private and shared arrays", 40},
    {"GeneratedSpills", Kind::many_values, "more live values than registers", 5},
};

struct Miscompile {
  WrongKernel example;
  Inputs inputs;
  unsigned programs = 0;
};

// Reduced programs with the same operators are taken to have one cause.
using Miscompiles = std::map<std::string, Miscompile>;

void check_a_file(const KindRow& row, int optimisation, Random random, Miscompiles& found) {
  const Inputs inputs = generate_inputs(random);
  std::vector<Kernel> kernels(row.in_a_file);
  for (Kernel& kernel : kernels) kernel = generate_kernel(row.kind, inputs, random);
  const auto run = [&](const std::vector<Kernel>& batch) {
    return run_on_device(batch, inputs, optimisation);
  };
  const std::vector<Results> got = run(kernels);
  std::vector<WrongKernel> wrong;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    count_values_checked(got[i].size() * kThreads);
    if (got[i] != evaluate(kernels[i], inputs)) wrong.push_back({kernels[i], got[i]});
  }
  // Reducing would take hours, and no compiler is that bad.
  if (wrong.size() > 4 + kernels.size() / 4) {
    throw Failure(fmt::format("{} of {} programs are wrong; in the first, {}", wrong.size(),
                              kernels.size(), first_difference(wrong.front(), inputs)));
  }
  reduce(wrong, inputs, run);
  for (const WrongKernel& each : wrong) {
    Miscompile& known = found[operators_of(each.kernel)];
    if (known.programs++ > 0 && size_of(known.example.kernel) <= size_of(each.kernel)) continue;
    known.example = each;
    known.inputs = inputs;
  }
}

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

void expect_right(const KindRow& row, int optimisation) {
  Miscompiles found;
  for (std::int64_t file = 0; file < kFiles.value(); ++file) {
    check_a_file(row, optimisation, Random(file), found);
  }
  for (const auto& [operators, miscompile] : found) {
    fail(fmt::format("-O{} miscompiles [{}], in {} of {} programs\n{}{}\nreproducer: {}",
                     optimisation, operators, miscompile.programs, kFiles.value() * row.in_a_file,
                     source_of(miscompile.example.kernel, "kernel"),
                     first_difference(miscompile.example, miscompile.inputs),
                     write_reproducer(miscompile, optimisation).string()));
  }
}

CONFORMANCE_TABLE(GeneratedPrograms) {
  for (const KindRow& row : kKinds) {
    for (const int optimisation : {0, 1, 2, 3}) {
      add_test(row.suite, fmt::format("AreRightAtO{}", optimisation),
               {from_row(row.suite), from_level(Level::exhaustive), slow(10),
                promises(fmt::format("Random programs with {} give at -O{} what C++ says.",
                                     row.contents, optimisation),
                         document("C++17, Expressions and Statements") + document("IEEE 754"))},
               [&row, optimisation] { expect_right(row, optimisation); });
    }
  }
}

}  // namespace
}  // namespace hipcts::generated
