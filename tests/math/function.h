#pragma once

#include <climits>
#include <string>
#include <vector>

#include "common/program/promise.h"
#include "common/reference/math_tally.h"

// What the table in functions.cpp says about a math function.
namespace hipcts::math {

using reference::ErrorLimit;
using reference::Format;
using reference::MathInput;
using reference::Rounding;
using reference::SpecialCases;

// Types are letters: f float, d double, i int, l long, b bool, and r for the form's real type.
struct Shape {
  const char* arguments = "r";
  char result = 'r';
};

struct Domain {
  // Most random arguments are from here; the rest are from all over their type.
  double low = -10;
  double high = 10;
  // Where anything is promised, if not everywhere.
  bool (*contains)(const MathInput&) = nullptr;
  double least_integer = INT_MIN;
  double most_integer = INT_MAX;
  bool has_special_cases = true;
};

enum class Spelling {
  standard,     // sinf, sin, and <cmath>'s overloads
  classifying,  // isnan: <cmath>'s overloads only
  suffixed,     // sinpif, sinpi
  overloaded,   // one name for float and double
  operation,    // likewise, for an operator of the language
  float_only,
  double_only,
};

// What several rows of the table share.
struct Family {
  Spelling spelling;
  Citation defined_in;  // what the functions compute; limits.h has the sources of the limits
  SpecialCases special_cases = SpecialCases::annex_f;
  bool is_amd_only = false;
  const char* isolated = nullptr;  // the library that holds the kernels
  Rounding mode = Rounding::nearest_even;
};

// "frexp", or "frexp.exponent" for a result that is stored through a pointer. A function with
// several rows has a label on all but the first: "norm/huge".
struct Names {
  RowName for_float;
  std::string for_double = for_float;
};

struct Function {
  Names names;
  Shape shape;
  Domain domain;
  ErrorLimit for_float;
  ErrorLimit for_double = for_float;
  const char* computes = nullptr;  // the reference's name, if it is not the function's
};

// One way to call a function, and so one device function of kernels/math/.
struct Form {
  Family family;
  std::string id;       // "sinf", "sin_int"
  std::string label;    // "_huge" or nothing
  std::string called;   // as the headers spell it; nothing for an operator
  std::string subject;  // of its promises: "sinf", "isnan of float", "frexpf (exponent)"
  std::string arguments;
  char result;
  Format type;
  Domain domain;
  reference::AccuracyPromise promise;
};

struct Forms {
  RowName name;
  std::vector<Form> main;       // sinf, sin
  std::vector<Form> overloads;  // std::sin(float), sin(int)
  bool is_whole_result;         // not a stored part, nor a further row of the same function
};

Forms forms_of(const Family& family, const Function& function);
// Such as max(float, double), which gives a double.
Form mixed_form(const Forms& forms, const std::string& id, const char* arguments);

}  // namespace hipcts::math
