#include "tests/math/accuracy.h"

#include <mutex>

#include "common/check/sweep.h"
#include "common/harness.h"
#include "tests/math/inputs.h"
#include "tests/math/limits.h"

namespace hipcts::math {
namespace {

using reference::AccuracyTally;

std::size_t size_of(char type) {
  if (type == 'b') return 1;
  return type == 'f' || type == 'i' ? 4 : 8;
}

template <typename T>
void put(std::byte* to, double value) {
  const auto typed = static_cast<T>(value);
  std::memcpy(to, &typed, sizeof typed);
}

void store(char type, double value, std::byte* to) {
  if (type == 'f') put<float>(to, value);
  if (type == 'd') put<double>(to, value);
  if (type == 'i') put<std::int32_t>(to, value);
  if (type == 'l') put<std::int64_t>(to, value);
}

double load(char type, const void* values, std::size_t index) {
  if (type == 'f') return static_cast<const float*>(values)[index];
  if (type == 'd') return static_cast<const double*>(values)[index];
  if (type == 'i') return static_cast<const std::int32_t*>(values)[index];
  if (type == 'b') return static_cast<const std::uint8_t*>(values)[index];
  const std::int64_t value = static_cast<const std::int64_t*>(values)[index];
  const auto converted = static_cast<double>(value);
  if (converted == static_cast<long double>(value)) return converted;
  throw Failure(fmt::format("got {}, which no double rounds to", show_result(value)));
}

double poison_of(const Form& form) {
  return form.result == 'f' ? poisoned<float>() : poisoned<double>();
}

void add_result(AccuracyTally& tally, const Form& form, const MathInput& input, double got) {
  got == poison_of(form) ? tally.add_suspect(input, got) : tally.add(input, got);
}

std::string show_as(char type, double value) {
  if (type == 'f') return show_result(static_cast<float>(value));
  return type == 'd' ? show_result(value) : fmt::format("{:.0f}", value);
}

std::string show_input(const Form& form, const MathInput& input) {
  std::string text = "input ";
  for (std::size_t i = 0; i < form.arguments.size(); ++i) {
    text += (i == 0 ? "" : ", ") + show_as(form.arguments[i], input.arguments.at(i));
  }
  return text;
}

std::string show_miss(const Form& form, const AccuracyTally& tally,
                      const AccuracyTally::Result& miss) {
  std::string text =
      fmt::format("{}: got {}, want {}", show_input(form, miss.input),
                  show_as(form.result, miss.got), show_as(form.result, tally.wanted(miss)));
  if (miss.tolerance.amount == 0) return text;
  return text + fmt::format(" within {0:g}{1} ({2}); off by {3:.4g}{1}", miss.tolerance.amount,
                            miss.tolerance.is_absolute ? "" : " ULP", form.promise.limit.source,
                            miss.error);
}

void report(const Form& form, const AccuracyTally& tally,
            std::initializer_list<AccuracyTally::Kind> kinds) {
  constexpr std::array kKindNames{"normal values", "subnormal values", "special cases"};
  std::uint64_t checked = 0;
  for (const AccuracyTally::Kind kind : kinds) {
    const AccuracyTally::Count& count = tally.count(kind);
    checked += count.checked;
    if (count.checked == 0) continue;
    std::vector<std::string> lines;
    lines.reserve(count.first_wrong.size());
    for (const auto& miss : count.first_wrong) lines.push_back(show_miss(form, tally, miss));
    Differences differences(fmt::format("{}, {}", form.id, kKindNames.at(kind)),
                            std::source_location::current());
    differences.add_all(count.wrong, lines);
    differences.report(count.checked);
  }
  if (checked == 0) throw HarnessError(fmt::format("{}: there was nothing to compare", form.id));
}

void record_worst(const Form& form, const AccuracyTally& tally) {
  for (const bool absolute : {false, true}) {
    const AccuracyTally::Result& worst = tally.worst(absolute);
    if (worst.error < 0 || worst.tolerance.amount == 0) continue;
    // Further digits would change with the host's C library.
    const double error = std::strtod(fmt::format("{:.4g}", worst.error).c_str(), nullptr);
    record({absolute ? "worst absolute error" : "worst error",
            std::min(error, std::numeric_limits<double>::max()), absolute ? "" : "ULP",
            Measurement::Kind::error, show_input(form, worst.input)});
  }
}

// The name of the form's device function, once it is there to be run.
std::string prepare(const Form& form) {
  if (form.family.is_amd_only) require_amd(form.called);
  if (form.family.isolated != nullptr) load_isolated(form.family.isolated);
  return "math " + form.id;
}

AccuracyTally run(const Form& form, const std::vector<MathInput>& inputs) {
  using Row = std::array<std::array<std::byte, 8>, kMostArguments>;
  std::vector<Row> rows(inputs.size());
  std::vector<detail::Column> columns;
  for (std::size_t i = 0; i < form.arguments.size(); ++i) {
    const char type = form.arguments[i];
    for (std::size_t row = 0; row < rows.size(); ++row) {
      store(type, inputs[row].arguments[i], rows[row][i].data());
    }
    columns.push_back({rows.at(0)[i].data(), size_of(type), sizeof(Row)});
  }
  std::vector<std::byte> results(rows.size() * size_of(form.result));
  detail::map_on_device(prepare(form), columns, rows.size(), results.data(), size_of(form.result));

  AccuracyTally tally(form.promise);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    add_result(tally, form, inputs[row], load(form.result, results.data(), row));
  }
  return tally;
}

bool is_unary_in_float(const Form& form) { return form.arguments == "f"; }

std::size_t input_count(const Form& form) {
  const reference::MathFunction& function = *form.promise.function;
  if (is_unary_in_float(form)) return by_level(64, 16384, 1 << 20);
  return function.is_costly ? by_level(16, 1536, 1 << 15) : by_level(64, 8192, 1 << 20);
}

void check_accuracy(const Form& form) {
  const AccuracyTally tally = run(form, ordinary_inputs(form, input_count(form)));
  report(form, tally, {AccuracyTally::kNormal, AccuracyTally::kSubnormal});
  record_worst(form, tally);
}

// The random inputs bring more poles, and more arguments outside of the function's range.
void check_special_cases(const Form& form) {
  report(form, run(form, ordinary_inputs(form, by_level(64, 64, 4096))), {AccuracyTally::kSpecial});
}

using FloatBlock = AccuracyTally::FloatBlock;

template <typename Result>
void widen(const void* results, std::size_t start, FloatBlock& block) {
  std::copy_n(static_cast<const Result*>(results) + start, FloatBlock::kSize, block.got.begin());
}

// The results from `start` on are those of the floats whose bits are `first` and up.
void load_block(const Form& form, std::uint32_t first, const void* results, std::size_t start,
                FloatBlock& block) {
  for (std::uint32_t i = 0; i < FloatBlock::kSize; ++i)
    block.arguments[i] = std::bit_cast<float>(first + i);
  if (form.result == 'f') return widen<float>(results, start, block);
  if (form.result == 'i') return widen<std::int32_t>(results, start, block);
  if (form.result == 'b') return widen<std::uint8_t>(results, start, block);
  MathInput input{{}, form.type, form.family.mode};
  for (std::size_t i = 0; i < FloatBlock::kSize; ++i) {
    input.arguments[0] = block.arguments[i];
    block.got[i] = is_in_domain(form, input) ? load(form.result, results, start + i) : 0;
  }
}

void add_block(AccuracyTally& tally, const Form& form, const FloatBlock& block) {
  MathInput input{{}, form.type, form.family.mode};
  const auto is_asked_for = [&](double argument) {
    input.arguments[0] = argument;
    return is_in_domain(form, input);
  };
  const std::size_t asked_for = form.domain.contains == nullptr
                                    ? FloatBlock::kSize
                                    : std::ranges::count_if(block.arguments, is_asked_for);
  if (asked_for == 0) return;
  if (asked_for == FloatBlock::kSize && std::ranges::count(block.got, poison_of(form)) == 0) {
    return tally.add_block(block, input.mode);
  }
  for (std::size_t i = 0; i < FloatBlock::kSize; ++i) {
    if (is_asked_for(block.arguments[i])) add_result(tally, form, input, block.got[i]);
  }
}

void check_every_float(const Form& form) {
  AccuracyTally tally(form.promise);
  std::mutex mutex;
  const auto check = [&](std::uint32_t first, const void* results, unsigned count) {
    std::unique_lock lock(mutex);
    AccuracyTally share = tally.share();
    lock.unlock();
    FloatBlock block{};
    for (unsigned start = 0; start < count; start += FloatBlock::kSize) {
      load_block(form, first + start, results, start, block);
      add_block(share, form, block);
    }
    lock.lock();
    tally.merge(share);
  };
  sweep_on_device(prepare(form), size_of(form.result), check);
  report(form, tally, {AccuracyTally::kNormal, AccuracyTally::kSubnormal, AccuracyTally::kSpecial});
  record_worst(form, tally);
}

// An overload only has to reach the right function, whose own tests go deeper.
void check_overloads(const Forms& forms) {
  for (const Form& form : forms.overloads) {
    const AccuracyTally tally = run(form, ordinary_inputs(form, by_level(64, 64, 4096)));
    // No integer is inside the range of atanh, say, and modf has only zeros to give.
    const bool has_normal = tally.count(AccuracyTally::kNormal).checked > 0;
    report(form, tally, {has_normal ? AccuracyTally::kNormal : AccuracyTally::kSpecial});
  }
}

void check_result_types(const Forms& forms) {
  for (const Form& form : forms.main) expect_result_type(prepare(form));
  for (const Form& form : forms.overloads) expect_result_type(prepare(form));
}

Trait covers_forms(const std::vector<Form>& forms) {
  std::vector<std::string> names;
  for (const Form& form : forms) {
    if (!form.called.empty() && std::ranges::count(names, form.called) == 0) {
      names.push_back(form.called);
    }
  }
  return covers_all(names);
}

std::string describe_limit(const Form& form) {
  const ErrorLimit& limit = form.promise.limit;
  if (limit.varying != nullptr) {
    if (limit.ulps < 1) return "is within the absolute error that tests/math/limits.h allows";
    return fmt::format("is within {:g} ULP, or what tests/math/limits.h allows for the argument",
                       limit.ulps);
  }
  if (limit.ulps != 0) return fmt::format("is within {:g} ULP of the true value", limit.ulps);
  if (form.promise.has_integer_result) return "gives the exact result";
  constexpr std::array kDirections{"to nearest even", "toward zero", "down", "up"};
  return fmt::format("gives the exact result, rounded {} if need be",
                     kDirections.at(static_cast<std::size_t>(form.family.mode)));
}

void add_form_tests(const Form& form, const Trait& row) {
  const std::string name = form.id + form.label;
  const Trait covered = covers_forms({form});
  const std::string meets_limit = form.subject + " " + describe_limit(form);
  const Citation limit_source = source_of(form.promise.limit, form.family);
  const bool is_smoke = form.type == reference::kFloat && form.family.isolated == nullptr &&
                        form.promise.limit.ulps != 0 && form.label.empty();
  add_test("MathAccuracy", name,
           {covered, promises(meets_limit + ".", limit_source), row,
            from_level(is_smoke ? Level::smoke : Level::standard)},
           [form] { check_accuracy(form); });
  if (form.promise.special_cases != SpecialCases::none && form.domain.has_special_cases) {
    const Trait promise =
        promises(form.subject + " gives the defined results for zeros, infinities, NaN and poles.",
                 form.family.defined_in);
    add_test("MathSpecialCases", name, {covered, promise, row, from_level(Level::standard)},
             [form] { check_special_cases(form); });
  }
  if (is_unary_in_float(form)) {
    const Trait promise = promises(meets_limit + ", for every float in its domain.", limit_source);
    add_test("MathEveryFloat", name,
             {covered, promise, row, from_level(Level::exhaustive), slow(20)},
             [form] { check_every_float(form); });
  }
}

}  // namespace

void add_tests_of(const Forms& forms) {
  const Trait row = from_row(forms.name);
  const Family& family = forms.main.front().family;
  for (const Form& form : forms.main) add_form_tests(form, row);
  if (!forms.overloads.empty()) {
    const Trait promise =
        promises("The overloads of " + forms.name +
                     " for other argument types are as accurate as the function.",
                 family.spelling == Spelling::overloaded ? family.defined_in
                                                         : document("C++ standard, [cmath.syn]"));
    add_test("MathOverloads", forms.name,
             {covers_forms(forms.overloads), promise, row, from_level(Level::standard)},
             [forms] { check_overloads(forms); });
  }
  if (forms.is_whole_result) {
    const Trait promise = promises("Every form of " + forms.name + " returns the documented type.",
                                   family.defined_in);
    add_test("MathResultType", forms.name,
             {covers_forms(forms.main), promise, row, from_level(Level::standard)},
             [forms] { check_result_types(forms); });
  }
}

}  // namespace hipcts::math
