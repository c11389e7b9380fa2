#pragma once

#include <set>
#include <string>

#include "kernels/litmus/instances.h"

namespace hipcts::litmus {

using kernels::litmus::Outcome;
using kernels::litmus::Shape;

// What the threads can see if they take turns in any way: sequential consistency.
std::set<Outcome> interleaved_outcomes(const Shape& shape);

// "r0=1 r1=0; x=1 y=1": what each read gave, and the last values. A read that was not taken is "-".
std::string describe_outcome(const Shape& shape, Outcome outcome);

// "x = 1; y.store(1, release) || r0 = y.load(acquire); if (r0 % 2) r1 = x"
std::string describe_shape(const Shape& shape);

}  // namespace hipcts::litmus
