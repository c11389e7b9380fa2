#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "runner/support/text.h"

namespace runner {

struct Impact {
  std::string_view name;  // as files spell it
  std::string_view label;
  bool is_harmful = false;  // a program may suffer it at run time, and get no error
};

// Worst first. The last stands for none, and for one that only a later release knows.
inline constexpr std::array kImpacts{
    Impact{"wrong-result", "wrong result", true},
    Impact{"crash-or-hang", "crash or hang", true},
    Impact{"leak", "leak", true},
    Impact{"does-not-build", "does not build"},
    Impact{"refuses-valid-use", "refuses valid use"},
    Impact{"wrong-status", "wrong status"},
    Impact{"", "unrated"},
};

// Defects are listed in groups: one for each impact, and then this one.
inline constexpr std::size_t kPortabilityGroup = kImpacts.size();

inline std::string label_of_group(std::size_t group) {
  return std::string(group == kPortabilityGroup ? "portability" : kImpacts.at(group).label);
}

// What an expectation tells people. Results carry it, so that they can be read on their own.
struct Defect {
  std::string summary;  // for `unsimulated`, the reason
  std::string evidence;
  std::string impact;
  std::string basis;
  std::string input;
  std::string wrong;
  std::string right;
  std::string workaround;
  std::string at_fault;
  std::string releases;      // its stacks, in words
  std::string reproducer;    // the source
  Strings affects;           // globs
  bool unsimulated = false;  // no defect, but a gap in the simulator

  // The position in kImpacts.
  std::size_t rank() const {
    return std::ranges::find(kImpacts.begin(), kImpacts.end() - 1, impact, &Impact::name) -
           kImpacts.begin();
  }
  bool is_portability() const { return basis == "cuda"; }
  std::size_t group() const { return is_portability() ? kPortabilityGroup : rank(); }
  bool affects_any_program() const { return contains(affects, "*"); }
};

struct DefectText {
  const char* name;
  std::string Defect::* member;
};

inline constexpr DefectText kDefectTexts[] = {
    {"summary", &Defect::summary},       {"evidence", &Defect::evidence},
    {"impact", &Defect::impact},         {"basis", &Defect::basis},
    {"input", &Defect::input},           {"wrong", &Defect::wrong},
    {"right", &Defect::right},           {"workaround", &Defect::workaround},
    {"at_fault", &Defect::at_fault},     {"releases", &Defect::releases},
    {"reproducer", &Defect::reproducer},
};

}  // namespace runner
