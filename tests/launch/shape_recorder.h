#pragma once

#include <array>
#include <source_location>
#include <string>

#include "common/hip/buffer.h"
#include "common/hip/launch.h"
#include "common/hip/module.h"
#include "tests/launch/launch_calls.h"

namespace hipcts {

// A record_shape kernel: its pointer in the program, and its name in the module.
struct ShapeKernel {
  kernels::RecordShapeKernel* pointer;
  const char* name;
};

inline constexpr ShapeKernel kPlainKernel{kernels::record_shape, "record_shape"};
inline constexpr ShapeKernel kKernelWithLaunchBounds{kernels::record_shape_with_launch_bounds,
                                                     "record_shape_with_launch_bounds"};
inline constexpr ShapeKernel kKernelWithSharedMemory{kernels::record_shape_with_shared_memory,
                                                     "record_shape_with_shared_memory"};
inline constexpr ShapeKernel kKernelWithStack{kernels::record_shape_with_stack,
                                              "record_shape_with_stack"};
inline constexpr ShapeKernel kKernelThatWaitsForAllBlocks{
    kernels::record_shape_after_all_blocks_start, "record_shape_after_all_blocks_start"};

inline constexpr const char* kRecordShapeModule = "launch/record_shape";

std::string describe(const Launch& shape);

// Launches one kernel through one call, and checks the shape that each thread recorded. Has room
// for the records of `threads` threads.
class ShapeRecorder {
 public:
  // Skips the test if the device cannot take the call.
  ShapeRecorder(const LaunchCall& call, const ShapeKernel& kernel, std::size_t threads);

  // For a test to change before it calls try_launch().
  kernels::LaunchParameters parameters(const Launch& shape) const;
  hipError_t try_launch(kernels::LaunchParameters parameters) const;

  // The kernel reads this word when it runs, and adds it to each record.
  void set_word(unsigned word) const;
  // These look at once, without a HIP call.
  void expect_recorded(const Launch& shape, unsigned word,
                       std::source_location where = std::source_location::current()) const;
  void expect_not_run(std::string_view when,
                      std::source_location where = std::source_location::current()) const;

  // Launches, waits, checks the records and poisons them again.
  void expect_runs(const Launch& shape) const;

 private:
  using RecordWords = std::array<unsigned, sizeof(kernels::ShapeRecord) / sizeof(unsigned)>;

  const LaunchCall& call_;
  ShapeKernel kernel_;
  Module module_;
  Buffer<RecordWords> records_;
  Buffer<unsigned> word_;
};

// Expects `kernel` to run in `shape` through `call`.
void expect_runs(const LaunchCall& call, const ShapeKernel& kernel, const Launch& shape);

}  // namespace hipcts
