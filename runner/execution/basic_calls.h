#pragma once

#include <optional>
#include <string>

#include "runner/execution/launch.h"
#include "runner/expectations/judge.h"

// The suite Basics checks the calls that every other test relies on. Each of its tests relies only
// on those before it, so the first that fails names the broken call.
namespace runner {

// The result kBasicCallsWork, if one of `basics` fails unexpectedly in two new workers. Throws
// InvalidRun if the device does not answer.
std::optional<TestResult> check_basic_calls(const Launch& launch, const Judge& judge,
                                            const Tests& basics, int device);

// For a device that failed its probe: the call at fault and how it fails, or "" if nothing works.
std::string explain_failed_probe(const Launch& launch, const Tests& basics, int device);

}  // namespace runner
