#pragma once

#include <string>
#include <vector>

#include "common/check/numeric_table.h"

// The rows that half and bfloat16 share, for kernels/half/families.h. HIP's headers say little
// more than each function's name, so the meanings are those of cuda_fp16.h and cuda_bf16.h.
namespace hipcts::narrow {

using reference::Definition;
using reference::Format;
using Rows = std::vector<NumericRow>;

// __hadd, __hsub, __hmul and __hfma, or their pairs; with `saturating`, their _sat forms.
Rows sum_and_product_rows(const Shape& type, bool saturating);
// Those, and division, negation and magnitude.
Rows arithmetic_rows(const Shape& type);
// __hmax and __hmin, with `suffix`: "", "2" or "_nan".
Rows min_max_rows(const Shape& type, const std::string& suffix);

// __heq and its kin: a bool for a single value, and 1.0 or 0.0 in each lane of a pair.
Rows relation_rows(const Shape& type, bool unordered);
// The ordered ones of those, and what else both types have: see COMPARISONS.
Rows comparison_rows(const Format& format);

// All but the reciprocal.
Rows math_rows(const Shape& type);
NumericRow reciprocal_row(const Shape& type);

Rows operator_rows(const Shape& type);

// `word` is the type's name within the names of functions.
Rows lane_rows(const Format& format, const std::string& word);
Rows float_conversion_rows(const Format& format, const std::string& word);
Rows construct_and_assign_rows(const Format& format, const std::vector<Format>& sources);
NumericRow assignment_row(const Shape& to, const Shape& from);
Rows class_conversion_rows(const Format& format);
Rows raw_rows(const Format& format);
// `tag` ends the name of each constant.
Rows constant_rows(const Format& format, const std::string& tag);

}  // namespace hipcts::narrow
