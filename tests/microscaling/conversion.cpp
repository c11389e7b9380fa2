#include "tests/microscaling/conversion.h"

#include "common/check/numeric_table.h"
#include "common/harness.h"
#include "kernels/microscaling/platform.h"
#include "tests/microscaling/calls.h"
#include "tests/microscaling/inputs.h"

namespace hipcts::mx {
namespace {

using namespace reference;

// An element stands for its value times the scale.
AllowedValues allowed_for(const Conversion& conversion, std::uint64_t input, int scale) {
  const Number value = decode(conversion.from, input);
  const Number factor = scale_factor(scale);
  return allowed_in(conversion.to, conversion.narrows() ? value / factor : value * factor,
                    conversion.is_stochastic() ? MxRounding::stochastic : MxRounding::nearest_even);
}

// Names the mistakes that would explain the wrong result of input `index`.
std::string likely_causes(const Conversion& conversion, const Calls& calls, std::size_t index,
                          Number got) {
  const auto fits = [&](const Conversion& done, std::size_t input, int scale) {
    const AllowedValues allowed = allowed_for(done, calls.inputs[input], scale);
    return allowed.values().empty() || allowed.contains(got);
  };
  const std::size_t lanes = conversion.lanes;
  const std::size_t lane = index % lanes;
  const int scale = int{calls.options[index / lanes].scale};
  std::string causes;
  if (fits(conversion, index, 0)) {
    causes += " (as if unscaled)";
  } else if (lanes > 1 && fits(conversion, index ^ lanes / 2, 0)) {
    causes += " (as for the other half, unscaled)";
  }
  const std::size_t interleaved = index - lane + lane % 2 * lanes / 2 + lane / 2;
  if (lanes > 2 && fits(conversion, interleaved, scale)) {
    causes += " (as if the halves were interleaved)";
  }
  Conversion from_e4m3 = conversion;
  from_e4m3.from = kE4m3;
  if (conversion.from.name == kE5m2.name && fits(from_e4m3, index, scale)) {
    causes += " (as if it were E4M3)";
  }
  return causes;
}

std::string show_value(Number value) { return fmt::format("{}", static_cast<double>(value)); }

std::string show_difference(const Conversion& conversion, const Calls& calls, std::size_t index,
                            Number got, const AllowedValues& allowed) {
  const kernels::MxOptions& options = calls.options[index / conversion.lanes];
  const std::uint64_t input = calls.inputs[index];
  std::string text =
      fmt::format("input {} ({:#x})", show_value(decode(conversion.from, input)), input);
  if (conversion.takes_scale()) text += fmt::format(", scale {}", int{options.scale});
  if (conversion.is_stochastic()) text += fmt::format(", seed {:#x}", options.seed);
  text += conversion.lanes == 1 ? ":" : fmt::format(": lane {}", index % conversion.lanes);
  text += " got " + show_value(got) + likely_causes(conversion, calls, index, got);
  const char* before = ", want ";
  for (const Number value : allowed.values())
    text += std::exchange(before, " or ") + show_value(value);
  return text;
}

void expect_converts(const Conversion& conversion, const Calls& calls) {
  const Bits results = run(conversion, calls);
  Differences differences(conversion.kernel, std::source_location::current());
  std::size_t compared = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::size_t call = i / conversion.lanes;
    const AllowedValues allowed =
        allowed_for(conversion, calls.inputs[i], calls.options[call].scale);
    if (allowed.values().empty()) continue;
    ++compared;
    const Number got = decode(conversion.to, results[i]);
    if (allowed.contains(got)) continue;
    differences.add(call, [&] { return show_difference(conversion, calls, i, got, allowed); });
  }
  differences.report(compared);
}

// No document says which bits of a seed count, so the seeds are random. The tolerance is nearly
// eight standard deviations at the least count.
void expect_unbiased(const Conversion& conversion) {
  constexpr double kTolerance = 0.15;
  const int count = by_level(512, 512, 1 << 14);
  Random random;
  for (const double fraction : {0.25, 0.75}) {
    const Calls calls = calls_between_values(conversion, fraction, count, random);
    const Bits results = run(conversion, calls);
    std::vector<float> shares(conversion.lanes);
    for (std::size_t i = 0; i < results.size(); ++i) {
      const bool grew = std::abs(decode(conversion.to, results[i])) >
                        std::abs(decode(conversion.from, calls.inputs[i]));
      if (grew) shares[i % conversion.lanes] += 1.0F / count;
    }
    expect_near(conversion.kernel + ", each lane's share of seeds that round away from zero",
                shares, std::vector(shares.size(), fraction), kTolerance);
  }
}

// "hip_fp4_e2m1_float" for "__hip_fp4_e2m1(float)".
std::string as_test_name(std::string_view text) {
  std::string name;
  for (const char letter : text) {
    if (std::isalnum(letter) != 0) {
      name += letter;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  if (name.back() == '_') name.pop_back();
  return name;
}

std::string what_it_does(const Conversion& conversion) {
  if (!conversion.narrows()) return "converts every value exactly";
  const char* rounds = conversion.is_stochastic()
                           ? "keeps a value that fits, and gives a neighbour of any other"
                           : "rounds to nearest even";
  return std::string(rounds) + (conversion.to.kind == Format::kAllFinite ? ", and saturates" : "");
}

// `subject` is the kernel's name, with the interpretation if it takes one.
void add_conversion(const RowName& covered, const std::string& subject,
                    const Conversion& conversion, const Citation& written_in) {
  const auto add = [&](const char* suite, Level level, const std::string& promise,
                       const std::function<void()>& check) {
    // A release that has no code for stochastic rounding to 16 bits traps.
    const bool may_trap = conversion.narrow().bits == 16;
    add_test(
        suite, as_test_name(subject),
        {covers(covered), from_row(covered), from_level(level), promises(promise + ".", written_in),
         may_trap ? runs_alone("faults_device") : [](TestTraits&) {}},
        [check] {
          require_microscaling();
          check();
        });
  };
  const bool narrows = conversion.narrows();
  const bool smoke = covered.starts_with("__hip_cvt_float_");
  add(narrows ? "MxNarrowing" : "MxWidening", smoke ? Level::smoke : Level::standard,
      fmt::format("{}{} {}", conversion.takes_scale() ? "With a scale of 2^0, " : "", subject,
                  what_it_does(conversion)),
      [conversion] { expect_converts(conversion, unscaled_calls(conversion)); });
  if (conversion.takes_scale()) {
    add(narrows ? "MxScaledNarrowing" : "MxScaledWidening", Level::standard,
        fmt::format("{} {} each value by the scale before it rounds", subject,
                    narrows ? "divides" : "multiplies"),
        [conversion] { expect_converts(conversion, scaled_calls(conversion)); });
  }
  if (conversion.is_stochastic()) {
    add("MxStochasticRounding", Level::standard,
        "Over many seeds, " + subject + " picks each neighbour in proportion to its nearness",
        [conversion] { expect_unbiased(conversion); });
  }
}

}  // namespace

void add_functions(const std::vector<Function>& functions, const Citation& written_in) {
  for (const Function& function : functions) {
    for (const Format& from : function.from) {
      for (const Format& to : function.to) {
        const Conversion conversion{function.name, from, to, function.lanes};
        const Format& narrow = conversion.narrow();
        std::string subject = function.name;
        if (narrow.bits <= 8) {
          subject += fmt::format(" (e{}m{})", narrow.bits - 1 - narrow.fraction_bits,
                                 narrow.fraction_bits);
        }
        add_conversion(function.name, subject, conversion, written_in);
      }
    }
  }
}

void add_classes(const std::vector<Class>& classes, const Citation& written_in) {
  for (const Class& type : classes) {
    for (const Member& member : type.members) {
      Conversion conversion{type.name + member.text, member.wide, type.narrow, type.lanes};
      if (member.text.starts_with('.')) std::swap(conversion.from, conversion.to);
      add_conversion(type.name, conversion.kernel, conversion, written_in);
    }
  }
}

Citation ocp_specification() { return document("OCP Microscaling Formats (MX) Specification 1.0"); }

void require_microscaling() {
  needs(HIPCTS_HAS_MICROSCALING, "hip_fp4.h, hip_fp6.h and hip_ext_ocp.h")();
}

}  // namespace hipcts::mx
