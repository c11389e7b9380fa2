#pragma once

#include <string>

#include "runner/results/results.h"

// People attach results to public bug reports, so these hold no value that may be a secret.
namespace runner {

// Whether the variable is known to steer ROCm or CUDA.
bool is_known_setting(const std::string& name);

// The value of a known setting. Of any other, 16 bits of a digest, to show a change.
std::string stored_value(const std::string& name, const std::string& value);

// The values in this process's environment that are passed to the launcher, or whose names suggest
// a secret.
class Secrets {
 public:
  explicit Secrets(const std::string& launcher);

  // Puts "${NAME}" for each.
  std::string removed_from(std::string text) const;

 private:
  Facts values_;
};

// Hides what a shell line assigns to a name that suggests a secret, or to an unknown setting.
std::string without_secret_assignments(const std::string& line);

// For a file that was written with every value.
void hide_secrets(Results& results);

}  // namespace runner
