#pragma once

#include <vector>

#include "tests/math/function.h"

// Arguments that the form's types hold, and that lie in its domain.
namespace hipcts::math {

// Edge values above the smoke level, then `count` seeded random ones.
std::vector<MathInput> ordinary_inputs(const Form& form, std::size_t count);

// All combinations of zeros, infinities, NaN and the values that Annex F pairs them with.
std::vector<MathInput> special_inputs(const Form& form);

inline bool is_in_domain(const Form& form, const MathInput& input) {
  return form.domain.contains == nullptr || form.domain.contains(input);
}

}  // namespace hipcts::math
