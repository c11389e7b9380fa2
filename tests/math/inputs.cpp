#include "tests/math/inputs.h"

#include <numbers>

#include "common/harness.h"

namespace hipcts::math {
namespace {

using Values = std::vector<double>;

bool is_integer(char type) { return type == 'i' || type == 'l'; }
Format real_type(char type) { return type == 'f' ? reference::kFloat : reference::kDouble; }

Values real_edges(char type, bool all) {
  if (type == 'd') return all ? edge_values<double>() : key_values<double>();
  const std::vector<float> values = all ? edge_values<float>() : key_values<float>();
  return {values.begin(), values.end()};
}

Values key_integers(const Domain& domain) {
  Values values{domain.least_integer, domain.most_integer};
  for (const double value : {0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, 0x1p32, -0x1p32}) {
    if (domain.least_integer < value && value < domain.most_integer) values.push_back(value);
  }
  return values;
}

Values key_arguments(const Form& form, char type) {
  if (is_integer(type)) return key_integers(form.domain);
  // Every further value multiplies the combinations.
  const double huge = type == 'f' ? 0x1p100 : 0x1p1000;
  if (form.arguments.size() > 3) return {NAN, 0, -0.0, HUGE_VAL, -HUGE_VAL, -3, huge, 1 / huge};
  Values values = real_edges(type, form.arguments.size() == 1);
  if (form.arguments.size() < 3) values.insert(values.end(), {2, -2, 2.5, -2.5, -4, 100, -100});
  return values;
}

class Draw {
 public:
  explicit Draw(const Form& form) : form_(form) {}

  MathInput input() {
    MathInput input{{}, form_.type, form_.family.mode};
    const bool is_related = random_.below(3) == 0;
    for (std::size_t i = 0; i < form_.arguments.size(); ++i) {
      const char type = form_.arguments[i];
      if (is_integer(type)) {
        input.arguments.at(i) = integer();
      } else {
        const bool follows_real = i > 0 && !is_integer(form_.arguments[i - 1]);
        const double value = is_related && follows_real ? related(input, i, type) : real(type);
        input.arguments.at(i) = reference::rounded(real_type(type), value);
      }
    }
    return input;
  }

 private:
  // Small ones are as likely as large ones.
  double integer() {
    const Domain& domain = form_.domain;
    const auto shift = static_cast<int>(random_.below(std::ilogb(domain.most_integer) + 1));
    const double value = random_.between(domain.least_integer, domain.most_integer + 1);
    return std::max(domain.least_integer, std::floor(std::ldexp(value, -shift))) + 0.0;
  }

  double in_range() { return random_.between(form_.domain.low, form_.domain.high); }
  double halved(double value, int most) {
    return std::ldexp(value, -static_cast<int>(random_.below(most + 1)));
  }

  // Up to two steps away.
  double beside(double value, char type) {
    value = reference::rounded(real_type(type), value);
    const double toward = random_.below(2) == 0 ? HUGE_VAL : -HUGE_VAL;
    for (auto steps = random_.below(3); steps > 0; --steps) {
      value = reference::next_toward(real_type(type), value, toward);
    }
    return value;
  }

  double real(char type) {
    const Domain& domain = form_.domain;
    switch (random_.below(12)) {
      case 0:
      case 1:
        return type == 'f' ? random_value<float>(random_) : random_value<double>(random_);
      case 2:
      case 3: {
        const double least = type == 'f' ? -150 : -1075;
        const double size = std::exp2(random_.between(least, type == 'f' ? 128 : 1024));
        return random_.below(3) == 0 ? -size : size;
      }
      case 4:  // ties, poles, and the zeros of sinpi
        return beside(std::round(2 * halved(in_range(), 4)) / 2, type);
      case 5:  // where reducing an angle cancels most
        return beside(std::round(halved(random_.between(-1e9, 1e9), 30)) * std::numbers::pi / 2,
                      type);
      case 6: {
        const double offset = halved(random_.between(-1, 1), type == 'f' ? 24 : 53);
        return random_.pick(Values{1, domain.low, domain.high}) + offset;
      }
      case 7:
      case 8:
      case 9:
        return halved(in_range(), 8);
      default:
        return in_range();
    }
  }

  // An argument that meets the earlier ones: in a cancellation, a tie, or a power that is in range.
  double related(const MathInput& input, std::size_t index, char type) {
    const double last = input.arguments.at(index - 1);
    switch (random_.below(5)) {
      case 0:
        return beside(random_.below(2) == 0 ? last : -last, type);
      case 1:
        return last * halved(random_.between(-2, 2), type == 'f' ? 26 : 55);
      case 2:
        return static_cast<double>(reference::ulp_at(form_.type, last)) *
               std::round(random_.between(-4, 4)) / 2;
      case 3:
        return last / (std::round(random_.between(-20, 20)) / 2);
      default:
        if (index == 2) return beside(-input.x() * input.y(), type);
        return random_.between(-1, 1) * (type == 'f' ? 150 : 1075) / std::log2(std::abs(last));
    }
  }

  const Form& form_;
  Random random_;
};

}  // namespace

std::vector<MathInput> special_inputs(const Form& form) {
  std::vector<MathInput> inputs{{{}, form.type, form.family.mode}};
  for (std::size_t i = 0; i < form.arguments.size(); ++i) {
    const std::vector<MathInput> shorter = std::exchange(inputs, {});
    for (const double value : key_arguments(form, form.arguments[i])) {
      for (MathInput input : shorter) {
        input.arguments.at(i) = value;
        inputs.push_back(input);
      }
    }
  }
  std::erase_if(inputs, [&](const MathInput& input) { return !is_in_domain(form, input); });
  return inputs;
}

std::vector<MathInput> ordinary_inputs(const Form& form, std::size_t count) {
  std::vector<MathInput> inputs;
  if (settings().level != Level::smoke) inputs = special_inputs(form);
  Draw draw(form);
  for (const std::size_t size = inputs.size() + count; inputs.size() < size;) {
    const MathInput input = draw.input();
    // Each zero comes once, as an edge, so that a known defect there has one count for any seed.
    const bool is_zero = form.arguments.size() == 1 && input.x() == 0;
    if (!is_zero && is_in_domain(form, input)) inputs.push_back(input);
  }
  return inputs;
}

}  // namespace hipcts::math
