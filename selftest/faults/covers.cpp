#include "selftest/faults/covers.h"

#include "runner/support/files.h"

namespace faults {

Strings false_claims(const Setup& setup, const Baseline& baseline) {
  const Strings wrapped = runner::split(
      runner::read_file(runner::beside_program("../share/hipcts/c-functions.txt"), 1), '\n');
  Strings claims;
  for (const auto& [name, test] : baseline) {
    for (const std::string& function : test.covers) {
      if (!test.passed || test.calls.contains(function) || !runner::contains(wrapped, function) ||
          calls_when_alone(setup, name).contains(function)) {
        continue;
      }
      claims.emplace_back(name).append(" covers ").append(function).append(" and never calls it");
    }
  }
  return claims;
}

}  // namespace faults
