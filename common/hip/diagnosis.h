#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/hip/driver_gpus.h"

// Explains, without HIP, why there is no usable AMD GPU. `built` holds the architectures of the
// program's device code, separated by spaces.
namespace hipcts {

std::string likely_cause_of_no_device(const DriverFiles& files = {});

// Advice, unless there is code for `target`, such as "gfx90a" or "gfx90a:sramecc+:xnack-".
std::optional<std::string> target_mismatch(std::string_view built, std::string_view target);

// A GPU for which there is no code spoils others too: HIP 5.2 aborts, 5.7 and 6.0 launch nothing on
// any device, and later releases fail, or crash, on that device and on all behind it.

// Advice, unless there is code for `device` and for all before it. Asked before HIP starts.
std::optional<std::string> architecture_mismatch(std::string_view built, int device,
                                                 const DriverFiles& files = {});

// Ends HIP_VISIBLE_DEVICES before the first such GPU, if there is one. The rest keep their numbers.
void hide_gpus_without_code(std::string_view built, const DriverFiles& files = {});

}  // namespace hipcts
