#include <algorithm>

#include "tests/math/function.h"

namespace hipcts::math {
namespace {

// Cuts off what follows `mark`, and returns it as "_rest".
std::string cut_suffix(std::string& name, char mark) {
  const std::size_t at = name.find(mark);
  if (at == std::string::npos) return "";
  std::string suffix = name.substr(at);
  suffix[0] = '_';
  name.resize(at);
  return suffix;
}

}  // namespace

Forms forms_of(const Family& family, const Function& function) {
  std::string stem = function.name;
  const std::string label = cut_suffix(stem, '/');
  const std::string part = cut_suffix(stem, '.');
  const reference::MathFunction& meaning =
      reference::math_function(function.computes != nullptr ? function.computes : stem + part);

  // `real` is the type of the computation, `first` and `rest` those of its real arguments.
  const auto form = [&](const char* spelled, const char* tag, char real, char first, char rest) {
    std::string arguments = function.shape.arguments;
    arguments[arguments.find('r')] = first;
    std::ranges::replace(arguments, 'r', rest);
    const bool is_real = function.shape.result == 'r';
    return Form{
        family,
        stem + spelled + tag + part,
        label,
        family.spelling == Spelling::operation ? "" : stem + spelled,
        arguments,
        is_real ? real : function.shape.result,
        real == 'f' ? reference::kFloat : reference::kDouble,
        function.domain,
        {&meaning, static_cast<int>(arguments.size()),
         real == 'f' ? function.for_float : function.for_double, family.special_cases, !is_real}};
  };
  const auto plain = [&](const char* spelled, const char* tag, char real) {
    return form(spelled, tag, real, real, real);
  };

  Forms forms{stem + part, {}, {}, part.empty() && label.empty()};
  switch (family.spelling) {
    case Spelling::standard:
    case Spelling::suffixed:
      forms.main = {plain("f", "", 'f'), plain("", "", 'd')};
      break;
    case Spelling::classifying:
    case Spelling::overloaded:
    case Spelling::operation:
      forms.main = {plain("", "_float", 'f'), plain("", "_double", 'd')};
      break;
    case Spelling::float_only:
      forms.main = {plain("", "", 'f')};
      break;
    case Spelling::double_only:
      forms.main = {plain("", "", 'd')};
      break;
  }
  if (label.empty() &&
      (family.spelling == Spelling::standard || family.spelling == Spelling::classifying)) {
    forms.overloads = {plain("", "_std", 'f'), form("", "_int", 'd', 'i', 'f')};
  }
  return forms;
}

Form mixed_form(const Forms& forms, const std::string& id, const char* arguments) {
  Form form = forms.main.back();
  form.id = id;
  form.arguments = arguments;
  return form;
}

}  // namespace hipcts::math
