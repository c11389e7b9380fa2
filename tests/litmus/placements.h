#pragma once

#include "tests/litmus/outcomes.h"
#include "tests/litmus/trials.h"

// Runs a shape's threads at some distance from each other.
namespace hipcts::litmus {

using kernels::litmus::Means;
using kernels::litmus::Scope;

// Who runs a shape's other thread, at system scope.
enum class Partner { none, host, other_device };

struct Trial {
  std::string shape_name;
  const Shape& shape;
  Scope scope;
  Memory memory;
  Partner partner = Partner::none;
};

// The threads of each instance are as far apart as the scope reaches.
Histogram run_trial(const Trial& trial, Means means);

}  // namespace hipcts::litmus
