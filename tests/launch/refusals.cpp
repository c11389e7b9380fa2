#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/platform/errors.h"
#include "tests/launch/witness_run.h"

namespace hipcts {
namespace {

// A launch that is wrongly accepted has room for the testimony of `room` threads.
void expect_refused(const LaunchCall& call, const Subject& subject,
                    const std::vector<Launch>& shapes, const Errors& allowed,
                    std::size_t room = 4096) {
  const WitnessRun run(call, subject, room);
  run.expect_runs({1, 1});
  for (const Launch& shape : shapes) {
    const std::string name = fmt::format("{} with {}", call.function, describe(shape));
    if (!expect_error(run.try_launch(run.request(shape)), allowed, name)) return;
  }
  synchronize();
  run.expect_silence("though it was refused");
  run.expect_runs({1, 1});
}

void refuses_empty_shapes(const LaunchCall& call) {
  std::vector<Launch> shapes;
  for (const dim3 empty : {dim3(0, 1, 1), dim3(1, 0, 1), dim3(1, 1, 0)}) {
    shapes.insert(shapes.end(), {{empty, 1}, {1, empty}});
  }
  expect_refused(call, kPlain, shapes, errors::empty_launch());
}

Errors oversized_block(const LaunchCall& call) {
  Errors allowed = errors::oversized_block();
  if (call.is(LaunchCall::kTakesFunction)) allowed.push_back(hipErrorLaunchOutOfResources);
  // Its comment lists no other error, and HIP 7's changes leave it out.
  if (std::string_view(call.function) == "hipLaunchByPtr") allowed.push_back(hipErrorInvalidValue);
  return allowed;
}

void refuses_oversized_blocks(const LaunchCall& call) {
  const int* most = device_properties().maxThreadsDim;
  expect_refused(call, kPlain,
                 {{1, dim3(most[0] + 1, 1, 1)},
                  {1, dim3(1, most[1] + 1, 1)},
                  {1, dim3(1, 1, most[2] + 1)},
                  {1, dim3(device_properties().maxThreadsPerBlock / 2, 3, 1)}},
                 oversized_block(call));
}

void refuses_blocks_above_the_bound(const LaunchCall& call) {
  constexpr unsigned kBound = kernels::kWitnessLaunchBound;
  expect_runs(call, kBounded, {1, kBound});
  Errors allowed = errors::block_above_launch_bounds();
  if (call.is(LaunchCall::kCooperative)) allowed.push_back(hipErrorCooperativeLaunchTooLarge);
  expect_refused(call, kBounded, {{1, kBound + 1}, {1, {kBound / 2, 1, 3}}}, allowed);
}

void refuses_a_null_kernel(const LaunchCall& call) {
  const WitnessRun run(call, kPlain, 1);
  kernels::LaunchRequest request = run.request({1, 1});
  request.kernel = nullptr;
  request.function = nullptr;
  Errors allowed = errors::null_kernel();
  if (call.is(LaunchCall::kTakesFunction)) allowed.push_back(hipErrorInvalidImage);
  expect_error(run.try_launch(request), allowed, call.function);
}

void host_function(kernels::Testimony*, unsigned*, unsigned) {}

void refuses_a_host_function(const LaunchCall& call) {
  const WitnessRun run(call, {host_function, "a host function"}, 1);
  expect_error(run.try_launch(run.request({1, 1})), errors::null_kernel(), call.function);
}

void refuses_missing_arguments(const LaunchCall& call) {
  const WitnessRun run(call, kPlain, 1);
  expect_error(call.launch(run.request({1, 1})), {hipErrorInvalidValue}, call.function);
}

// hip_runtime_api.h: grid size times block size is below 2^32 in each dimension.
void refuses_32_bits_of_threads(const LaunchCall& call) {
  require_amd("a limit of 2^32 threads in a dimension");
  constexpr unsigned kBlocks = (1 << 26) + 1;
  Errors allowed = errors::oversized_grid();
  if (call.is(LaunchCall::kCooperative)) allowed.push_back(hipErrorCooperativeLaunchTooLarge);
  expect_refused(
      call, kPlain,
      {{{kBlocks, 1, 1}, {64, 1, 1}}, {{1, kBlocks, 1}, {1, 64, 1}}, {{1, 1, kBlocks}, {1, 1, 64}}},
      allowed);
}

CONFORMANCE_TABLE(LaunchRefusals) {
  for (const LaunchCall& call : launch_calls()) {
    const auto add = [&](const char* name, void (*check)(const LaunchCall&),
                         Level level = Level::standard) {
      add_test(test_name_for(call.function), name, {covers(call.function), from_level(level)},
               [&call, check] { check(call); });
    };
    add("RefusesEmptyShapes", refuses_empty_shapes);
    add("RefusesOversizedBlocks", refuses_oversized_blocks);
    add("RefusesBlocksAboveLaunchBounds", refuses_blocks_above_the_bound);
    // hipExtModuleLaunchKernel counts threads, in 32 bits.
    if (!call.is(LaunchCall::kTakesFunction) || !call.is(LaunchCall::kTakesEvents)) {
      add("RefusesMoreThan32BitsOfThreads", refuses_32_bits_of_threads);
    }
    if (!call.is(LaunchCall::kTakesArgumentList) || call.is(LaunchCall::kNullIsPerThread)) continue;
    add("RefusesANullKernel", refuses_a_null_kernel);
    // The calls share this check, and crash without it.
    add("RefusesMissingArguments", refuses_missing_arguments,
        &call == &plain_launch() ? Level::standard : Level::exhaustive);
    if (!call.is(LaunchCall::kTakesFunction)) add("RefusesAHostFunction", refuses_a_host_function);
  }
}

// 2^32 + 64 threads, which look like 64 to a product of 32 bits.
CONFORMANCE_TEST(LaunchKernel, RefusesABlockWhoseSizeWrapsAround, covers("hipLaunchKernel"),
                 runs_alone("faults_device"), from_level(Level::standard)) {
  expect_refused(plain_launch(), kPlain, {{1, {64 * 5, 53 * 157, 1613}}},
                 errors::oversized_block());
}

// hipErrorInvalidConfiguration: "too many threads or blocks".
CONFORMANCE_TEST(LaunchKernel, RefusesAGridAboveTheDevicesLimit, covers("hipLaunchKernel"),
                 from_level(Level::standard)) {
  constexpr std::size_t kRoom = 1 << 17;
  const int* most = device_properties().maxGridSize;
  require_capability(std::size_t(most[1]) < kRoom && std::size_t(most[2]) < kRoom,
                     "a limit on the grid that is safe to pass");
  expect_refused(plain_launch(), kPlain,
                 {{dim3(1, most[1] + 1, 1), 1}, {dim3(1, 1, most[2] + 1), 1}},
                 errors::oversized_grid(), kRoom);
}

}  // namespace
}  // namespace hipcts
