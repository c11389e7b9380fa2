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

// `tag` and `detail` are empty, or words that each follow an underscore.
std::string subject_of(const Family& family, const std::string& name, const std::string& tag,
                       const std::string& detail) {
  std::string subject =
      family.spelling == Spelling::operation ? "The operator '" + name + "'" : name;
  if (!tag.empty()) subject += " of " + tag.substr(1);
  if (!detail.empty()) subject += " (" + detail.substr(1) + ")";
  return subject;
}

}  // namespace

Forms forms_of(const Family& family, const Function& function) {
  const RowName& row = function.names.for_float;
  const std::string float_name = row.substr(0, row.find_first_of("./"));
  std::string stem = function.names.for_double;
  const std::string label = cut_suffix(stem, '/');
  const std::string part = cut_suffix(stem, '.');
  const reference::MathFunction& meaning =
      reference::math_function(function.computes != nullptr ? function.computes : stem + part);

  // `real` is the type of the computation, `first` and `rest` those of its real arguments.
  const auto form = [&](const std::string& name, const char* tag, char real, char first,
                        char rest) {
    std::string arguments = function.shape.arguments;
    arguments[arguments.find('r')] = first;
    std::ranges::replace(arguments, 'r', rest);
    const bool is_real = function.shape.result == 'r';
    return Form{
        family,
        name + tag + part,
        label,
        family.spelling == Spelling::operation ? "" : name,
        subject_of(family, name, tag, part + label),
        arguments,
        is_real ? real : function.shape.result,
        real == 'f' ? reference::kFloat : reference::kDouble,
        function.domain,
        {&meaning, static_cast<int>(arguments.size()),
         real == 'f' ? function.for_float : function.for_double, family.special_cases, !is_real}};
  };
  const auto plain = [&](const std::string& name, const char* tag, char real) {
    return form(name, tag, real, real, real);
  };

  Forms forms{{stem + part, row.where}, {}, {}, part.empty() && label.empty()};
  switch (family.spelling) {
    case Spelling::standard:
    case Spelling::suffixed:
      forms.main = {plain(float_name, "", 'f'), plain(stem, "", 'd')};
      break;
    case Spelling::classifying:
    case Spelling::overloaded:
    case Spelling::operation:
      forms.main = {plain(stem, "_float", 'f'), plain(stem, "_double", 'd')};
      break;
    case Spelling::float_only:
      forms.main = {plain(stem, "", 'f')};
      break;
    case Spelling::double_only:
      forms.main = {plain(stem, "", 'd')};
      break;
  }
  if (label.empty() &&
      (family.spelling == Spelling::standard || family.spelling == Spelling::classifying)) {
    forms.overloads = {plain(stem, "_std", 'f'), form(stem, "_int", 'd', 'i', 'f')};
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
