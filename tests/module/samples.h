#pragma once

#include "common/harness.h"
#include "common/hip/files.h"
#include "kernels/module/samples.h"

namespace hipcts {

inline constexpr std::string_view kSamples = "module/samples";

// The names of all its kernels, sorted.
inline const std::vector<std::string> kSampleKernels{"_Z8store_42Pi", "add",         "count_launch",
                                                     "read_globals",  "store_large", "store_mixed",
                                                     "store_places"};

// The bare code object that was built from `source` for the run's device.
std::string code_object_name(std::string_view source);
std::filesystem::path code_object_path(std::string_view source);

// Runs the sample module's `add` kernel and checks its results.
void expect_samples_run(const Module& module,
                        std::source_location where = std::source_location::current());
void expect_add_runs(hipFunction_t add,
                     std::source_location where = std::source_location::current());

}  // namespace hipcts
