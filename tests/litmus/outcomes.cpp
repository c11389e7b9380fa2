#include "tests/litmus/outcomes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <span>
#include <vector>

namespace hipcts::litmus {
namespace {

using namespace kernels::litmus;

constexpr unsigned kFirstLocationField = kMostThreads * kSteps;
constexpr std::string_view kLocationNames = "xyz";

using Fields = std::array<unsigned, kOutcomeFields>;

bool reads(const Step& step) {
  return step.action == Step::Action::load || step.action == Step::Action::add;
}

void take_turns(const Shape& shape, const Fields& fields,
                const std::array<unsigned, kMostThreads>& taken, std::set<Outcome>& outcomes) {
  bool all_have_ended = true;
  for (unsigned thread = 0; thread < shape.threads; ++thread) {
    if (taken[thread] == kSteps) continue;
    all_have_ended = false;
    const Step& step = shape.steps[thread][taken[thread]];
    Fields next = fields;
    unsigned& word = next[kFirstLocationField + step.location];
    if (!step.if_odd || fields[thread * kSteps] % 2 != 0) {
      if (reads(step)) next[thread * kSteps + taken[thread]] = word;
      if (step.action == Step::Action::store) word = step.value;
      if (step.action == Step::Action::add) word += step.value;
    }
    auto further = taken;
    ++further[thread];
    take_turns(shape, next, further, outcomes);
  }
  if (!all_have_ended) return;
  Outcome outcome = 0;
  for (unsigned i = 0; i < kOutcomeFields; ++i) outcome |= Outcome{fields[i]} << 4 * i;
  outcomes.insert(outcome);
}

std::string describe_step(const Step& step, unsigned next_register) {
  constexpr std::array kOrders{"", "relaxed", "acquire", "release", "seq_cst"};
  const char* const order = kOrders.at(static_cast<std::size_t>(step.order));
  const char word = kLocationNames[step.location];
  const bool is_plain = step.order == Order::plain;
  std::string text = step.if_odd ? fmt::format("if (r{} % 2) ", next_register - 1) : "";
  if (reads(step)) text += fmt::format("r{} = ", next_register);
  text += word;
  if (step.action == Step::Action::load) return is_plain ? text : text + ".load(" + order + ")";
  if (is_plain) return fmt::format("{} = {}", text, step.value);
  return fmt::format("{}.{}({}, {})", text, reads(step) ? "fetch_add" : "store", step.value, order);
}

}  // namespace

std::set<Outcome> interleaved_outcomes(const Shape& shape) {
  Fields fields{};
  std::fill_n(fields.begin(), kFirstLocationField, kNotRead);
  std::set<Outcome> outcomes;
  take_turns(shape, fields, {}, outcomes);
  return outcomes;
}

std::string describe_outcome(const Shape& shape, Outcome outcome) {
  const auto value = [&](unsigned field) {
    const unsigned number = outcome >> 4 * field & 15;
    return number == kNotRead ? "-" : number == kNotRead - 1 ? "junk" : std::to_string(number);
  };
  std::vector<std::string> registers;
  std::set<std::string> locations;
  for (unsigned field = 0; field < shape.threads * kSteps; ++field) {
    const Step& step = shape.steps[field / kSteps][field % kSteps];
    if (reads(step)) registers.push_back(fmt::format("r{}={}", registers.size(), value(field)));
    locations.insert(fmt::format("{}={}", kLocationNames[step.location],
                                 value(kFirstLocationField + step.location)));
  }
  return fmt::format("{}{}{}", fmt::join(registers, " "), registers.empty() ? "" : "; ",
                     fmt::join(locations, " "));
}

std::string describe_shape(const Shape& shape) {
  std::vector<std::string> threads;
  unsigned registers = 0;
  for (const auto& steps : std::span(shape.steps, shape.threads)) {
    std::vector<std::string> texts;
    for (const Step& step : steps) {
      if (step.action != Step::Action::none) texts.push_back(describe_step(step, registers));
      if (reads(step)) ++registers;
    }
    threads.push_back(fmt::format("{}", fmt::join(texts, "; ")));
  }
  return fmt::format("{}", fmt::join(threads, "  ||  "));
}

}  // namespace hipcts::litmus
