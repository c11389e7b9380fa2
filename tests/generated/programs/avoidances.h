#pragma once

#include "tests/generated/programs/hiding.h"

// The ways round the listed miscompiles. Each hides as little as keeps its fault away.
namespace hipcts::generated {

void avoid_known_unsigned_dividends(Expression& node);
void avoid_known_64_bit_dividends(Expression& node);
void avoid_known_signed_dividends(Expression& node);
void avoid_shifts_of_shorts(Expression& node);
void avoid_masked_64_bit_factors(Expression& node);
void avoid_known_64_bit_factors(Expression& node);
void avoid_two_narrow_operands(Expression& node);
void avoid_known_vectors(Expression& node);
void avoid_bytes_of_sign_extensions(Expression& node);
void avoid_branches_on_two_conditions(Expression& node);
void avoid_known_vector_comparisons(Expression& node);
void avoid_arrays_of_8_bytes(Kernel& kernel);
void avoid_dividends_of_24_bits(Expression& node);
void avoid_other_terms_of_dot_products(Expression& node);
void avoid_shifts_of_shared_64_bit_values(Expression& node);
void avoid_carries_of_64_bit_sums(Expression& node);
void avoid_constant_low_halves(Expression& node);
void avoid_shorts_of_negations(Expression& node);
void avoid_loops_over_elements(Expression& node);

}  // namespace hipcts::generated
