#pragma once

#include <string>
#include <vector>

#include "common/program/promise.h"
#include "common/program/traits.h"
#include "common/reference/microscaling.h"

// Tables of conversions between a narrow format and a wide one. As HIP's manual says, a name tells
// whether a conversion takes a scale and whether it rounds stochastically.
namespace hipcts::mx {

using reference::Format;

// The formats that a function's interpretation chooses between.
inline const std::vector<Format> kFp4{reference::kE2m1};
inline const std::vector<Format> kFp6{reference::kE2m3, reference::kE3m2};
inline const std::vector<Format> kFp8{reference::kE4m3, reference::kE5m2};

struct Function {
  RowName name;
  std::vector<Format> from;
  std::vector<Format> to;
  int lanes;
};

// A constructor, "(float, scale)", or a member that gives a wide value, ".get_scaled_float".
struct Member {
  std::string text;
  Format wide;
};

struct Class {
  RowName name;
  Format narrow;
  int lanes;
  std::vector<Member> members;
};

void add_functions(const std::vector<Function>& functions, const Citation& written_in);
void add_classes(const std::vector<Class>& classes, const Citation& written_in);

Citation ocp_specification();
// Skips the test if the headers are not there.
void require_microscaling();

}  // namespace hipcts::mx
