#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "runner/results/findings.h"

// Defects as text for a terminal.
namespace runner {

// The defects that a program or a choice of names leads to.
struct Narrowed {
  std::map<std::string, Strings> through;  // by id; no names if any program may meet it
  Strings notes;
};

// `narrowed` may be null. `file` is how the user named the results.
std::string list_of_defects(const Results& results, const Findings& findings,
                            const Narrowed* narrowed, const std::string& file);

// `results` is null for an entry of the expectations.
std::string defect_in_full(const Finding& finding, const Results* results);

// "3 wrong result, 1 leak"
std::string counts_by_group(const Findings& findings);

// What is known of a defect beyond its summary, under headings. Some values may be empty.
std::vector<std::pair<std::string, std::string>> facts_of(const Defect& defect);

// "wrong result", and whose promise is broken.
std::string impact_and_basis_of(const Defect& defect);

// A few of those that the failing tests state, each with where it is written.
Strings promises_of(const Finding& finding);

}  // namespace runner
