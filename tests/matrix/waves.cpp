#include "tests/matrix/waves.h"

#include <fmt/ranges.h>

#include "common/build_facts.h"
#include "common/device/named_kernel.h"
#include "common/device/probe.h"
#include "common/harness.h"
#include "tests/matrix/registers.h"

namespace hipcts::matrix {
namespace {

std::string names_of(Generations generations) {
  constexpr std::string_view kNames[] = {"CDNA 1", "CDNA 2", "CDNA 3",
                                         "CDNA 4", "RDNA 3", "RDNA 4"};
  std::vector<std::string_view> names;
  for (std::size_t bit = 0; bit < std::size(kNames); ++bit) {
    if ((generations >> bit & 1) != 0) names.push_back(kNames[bit]);
  }
  return fmt::format("{}", fmt::join(names, " or "));
}

std::vector<int> variants_for_this_gpu(const Builtin& builtin, VariantFilter filter) {
  const Variants variants = variants_of(builtin);
  std::vector<int> numbers;
  Generations needed = 0;
  for (int number = 0; number < variants.count; ++number) {
    if (!filter(variants.list[number])) continue;
    const Generations generations = builtin.generations & variants.list[number].generations;
    if (is_among(device_architecture(), generations)) numbers.push_back(number);
    needed |= generations;
  }
  require_capability(!numbers.empty(), "the matrix cores of " + names_of(needed));
  return numbers;
}

// Later builtins are tested wherever they are found, and are due from clang 21. AMD's compilers are
// cut between LLVM's releases, so the number of an earlier one does not tell.
bool is_due(const Builtin& builtin) {
  const bool is_in_clang_15 =
      !builtin.is_tied() && builtin.generations != kCdna4 && builtin.generations != kRdna4;
  const std::string compiler = kernels::device_compiler();
  return is_in_clang_15 || std::stoi(compiler.substr(compiler.find(' '))) >= 21;
}

[[noreturn]] void end_without(const Builtin& builtin) {
  const std::string gpu = device_architecture();
  require_capability(kBuiltArchitectures.find(gpu) != std::string_view::npos,
                     "device code for " + gpu + " itself, not for a generic target");
  require_capability(is_due(builtin), "a compiler that has this builtin, such as clang 21");
  throw Failure(fmt::format("{} lacks {} for {}", kernels::device_compiler(), builtin.name, gpu));
}

template <typename Registers>
std::span<Registers> add_wave(std::vector<Registers>& all, int lanes, Random& random) {
  all.resize(all.size() + lanes);
  const std::span<Registers> added = std::span(all).last(lanes);
  // Bits that should not count are random.
  random.fill(added.data(), added.size_bytes());
  return added;
}

}  // namespace

std::vector<Wave> run_waves(const Builtin& builtin, VariantFilter filter, DrawOperands draw,
                            int waves_each) {
  const std::vector<int> numbers = variants_for_this_gpu(builtin, filter);
  const auto kernel = find_kernel<MatrixArguments>(std::string(builtin.name));
  const int lanes = builtin.wave_size();

  Random random;
  std::vector<Wave> waves;
  std::vector<int> variants;
  std::vector<FactorRegisters> factors;
  std::vector<SumRegisters> c;
  for (const int number : numbers) {
    const Call call(builtin, variants_of(builtin).list[number]);
    for (int wave = 0; wave < waves_each; ++wave) {
      Operands operands = draw(call, wave, random);
      for (const Factors& step : operands.steps) {
        put_factors(call, step, add_wave(factors, lanes, random));
      }
      const std::span<SumRegisters> added = add_wave(c, lanes, random);
      put_c(call, operands.c, added);
      waves.push_back({call, std::move(operands), {added.begin(), added.end()}, {}});
      variants.push_back(number);
    }
  }

  const Buffer<int> device_variants(variants);
  const Buffer<FactorRegisters> device_factors(factors);
  const Buffer<SumRegisters> device_c(c);
  const Buffer<SumRegisters> device_d(c.size());
  const Buffer<int> has_builtin(1);
  launch(kernel, {static_cast<unsigned>(waves.size()), static_cast<unsigned>(lanes)},
         {device_variants.data(), device_factors.data(), device_c.data(), device_d.data(),
          steps_of(waves.front().call.variant), has_builtin.data()});
  if (has_builtin.read_one() == 0) end_without(builtin);

  const std::vector<SumRegisters> d = device_d.read();
  for (std::size_t wave = 0; wave < waves.size(); ++wave) {
    waves[wave].d.assign(d.begin() + wave * lanes, d.begin() + (wave + 1) * lanes);
  }
  return waves;
}

}  // namespace hipcts::matrix
