#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/platform/errors.h"
#include "tests/launch/shape_recorder.h"

namespace hipcts {
namespace {

// A launch that is wrongly accepted has room for the records of `room` threads.
void expect_refused(const LaunchCall& call, const ShapeKernel& kernel,
                    const std::vector<Launch>& shapes, const Errors& allowed,
                    std::size_t room = 4096) {
  const ShapeRecorder recorder(call, kernel, room);
  recorder.expect_runs({1, 1});
  for (const Launch& shape : shapes) {
    const std::string name = fmt::format("{} with {}", call.name, describe(shape));
    if (!expect_error(recorder.try_launch(recorder.parameters(shape)), allowed, name)) return;
  }
  synchronize();
  recorder.expect_not_run("though it was refused");
  recorder.expect_runs({1, 1});
}

void refuses_empty_shapes(const LaunchCall& call) {
  std::vector<Launch> shapes;
  for (const dim3 empty : {dim3(0, 1, 1), dim3(1, 0, 1), dim3(1, 1, 0)}) {
    shapes.insert(shapes.end(), {{empty, 1}, {1, empty}});
  }
  expect_refused(call, kPlainKernel, shapes, errors::empty_launch());
}

Errors oversized_block(const LaunchCall& call) {
  Errors allowed = errors::oversized_block();
  if (call.takes_module_function) allowed.push_back(hipErrorLaunchOutOfResources);
  // Its comment lists no other error, and HIP 7's changes leave it out.
  if (call.name == "hipLaunchByPtr") allowed.push_back(hipErrorInvalidValue);
  return allowed;
}

void refuses_oversized_blocks(const LaunchCall& call) {
  const int* most = device_properties().maxThreadsDim;
  expect_refused(call, kPlainKernel,
                 {{1, dim3(most[0] + 1, 1, 1)},
                  {1, dim3(1, most[1] + 1, 1)},
                  {1, dim3(1, 1, most[2] + 1)},
                  {1, dim3(device_properties().maxThreadsPerBlock / 2, 3, 1)}},
                 oversized_block(call));
}

void refuses_blocks_above_the_bound(const LaunchCall& call) {
  constexpr unsigned kBound = kernels::kRecordShapeLaunchBound;
  expect_runs(call, kKernelWithLaunchBounds, {1, kBound});
  Errors allowed = errors::block_above_launch_bounds();
  if (call.cooperative) allowed.push_back(hipErrorCooperativeLaunchTooLarge);
  expect_refused(call, kKernelWithLaunchBounds, {{1, kBound + 1}, {1, {kBound / 2, 1, 3}}},
                 allowed);
}

void refuses_a_null_kernel(const LaunchCall& call) {
  const ShapeRecorder recorder(call, kPlainKernel, 1);
  kernels::LaunchParameters parameters = recorder.parameters({1, 1});
  parameters.kernel = nullptr;
  parameters.function = nullptr;
  Errors allowed = errors::null_kernel();
  if (call.takes_module_function) allowed.push_back(hipErrorInvalidImage);
  expect_error(recorder.try_launch(parameters), allowed, call.name);
}

void host_function(kernels::ShapeRecord*, unsigned*, unsigned) {}

void refuses_a_host_function(const LaunchCall& call) {
  const ShapeRecorder recorder(call, {.pointer = host_function, .name = "a host function"}, 1);
  expect_error(recorder.try_launch(recorder.parameters({1, 1})), errors::null_kernel(), call.name);
}

void refuses_missing_arguments(const LaunchCall& call) {
  const ShapeRecorder recorder(call, kPlainKernel, 1);
  expect_error(call.launch(recorder.parameters({1, 1})), {hipErrorInvalidValue}, call.name);
}

void refuses_32_bits_of_threads(const LaunchCall& call) {
  require_amd("a limit of 2^32 threads in a dimension");
  constexpr unsigned kBlocks = (1 << 26) + 1;
  Errors allowed = errors::oversized_grid();
  if (call.cooperative) allowed.push_back(hipErrorCooperativeLaunchTooLarge);
  expect_refused(
      call, kPlainKernel,
      {{{kBlocks, 1, 1}, {64, 1, 1}}, {{1, kBlocks, 1}, {1, 64, 1}}, {{1, 1, kBlocks}, {1, 1, 64}}},
      allowed);
}

CONFORMANCE_TABLE(LaunchRefusals) {
  const Trait standard = from_level(Level::standard);
  for (const LaunchCall& call : launch_calls()) {
    const std::string suite = test_name_for(call.name);
    const Trait covered = covers(call.name);
    add_test(
        suite, "RefusesEmptyShapes",
        {covered,
         promises(fmt::format("{} refuses a grid or block with a dimension of 0, and runs nothing.",
                              call.name),
                  call.described_in + cuda_api("cudaErrorInvalidConfiguration")),
         standard},
        [&call] { refuses_empty_shapes(call); });
    add_test(suite, "RefusesOversizedBlocks",
             {covered,
              promises(fmt::format("{} refuses a block above maxThreadsDim or maxThreadsPerBlock.",
                                   call.name),
                       call.described_in + hip_manual("HIP API 7.0 changes") +
                           cuda_api("cudaErrorInvalidConfiguration")),
              standard},
             [&call] { refuses_oversized_blocks(call); });
    add_test(
        suite, "RefusesBlocksAboveLaunchBounds",
        {covered,
         promises(
             fmt::format(
                 "{} runs a block at the kernel's __launch_bounds__, and refuses a larger one.",
                 call.name),
             hip_manual("HIP C++ language extensions") + cuda_guide("Launch Bounds")),
         standard},
        [&call] { refuses_blocks_above_the_bound(call); });
    // A call that counts threads does so in 32 bits, and cannot be given more.
    if (!call.counts_grid_in_threads) {
      add_test(
          suite, "RefusesMoreThan32BitsOfThreads",
          {covered,
           promises(fmt::format("{} refuses a grid of more than 2^32 threads in one dimension.",
                                call.name),
                    hip_api("hipModuleLaunchKernel") +
                        hip_manual("HIP error codes, Kernel and launch errors")),
           standard},
          [&call] { refuses_32_bits_of_threads(call); });
    }
    if (!call.takes_argument_array || call.null_is_per_thread_stream) continue;
    add_test(
        suite, "RefusesANullKernel",
        {covered,
         promises(fmt::format("{} returns a documented error for a null kernel.", call.name),
                  call.described_in + cuda_api("cudaLaunchKernel") + cuda_api("cuLaunchKernel")),
         standard},
        [&call] { refuses_a_null_kernel(call); });
    // The calls share this check, and crash without it.
    const Level level = &call == &hip_launch_kernel() ? Level::standard : Level::exhaustive;
    add_test(
        suite, "RefusesMissingArguments",
        {covered,
         promises(
             fmt::format(
                 "{} returns hipErrorInvalidValue if a kernel with parameters gets no arguments.",
                 call.name),
             call.described_in),
         from_level(level)},
        [&call] { refuses_missing_arguments(call); });
    if (call.takes_module_function) continue;
    add_test(
        suite, "RefusesAHostFunction",
        {covered,
         promises(fmt::format("{} returns a documented error for a function that is no kernel.",
                              call.name),
                  call.described_in + hip_manual("HIP error codes, hipErrorInvalidDeviceFunction")),
         standard},
        [&call] { refuses_a_host_function(call); });
  }
}

// To a product of 32 bits, the block seems to have 64 threads.
CONFORMANCE_TEST(LaunchKernel, RefusesABlockWhoseSizeWrapsAround, covers("hipLaunchKernel"),
                 promises("hipLaunchKernel refuses a block of 2^32 + 64 threads.",
                          hip_api("hipLaunchKernel") + cuda_api("cudaErrorInvalidConfiguration")),
                 runs_alone("faults_device"), from_level(Level::standard)) {
  expect_refused(hip_launch_kernel(), kPlainKernel, {{1, {64 * 5, 53 * 157, 1613}}},
                 errors::oversized_block());
}

CONFORMANCE_TEST(LaunchKernel, RefusesAGridAboveTheDevicesLimit, covers("hipLaunchKernel"),
                 promises("hipLaunchKernel refuses a grid above maxGridSize in y or z.",
                          hip_api("hipDeviceProp_t") +
                              hip_manual("HIP error codes, Kernel and launch errors") +
                              cuda_api("cudaErrorInvalidConfiguration")),
                 from_level(Level::standard)) {
  constexpr std::size_t kRoom = 1 << 17;
  const int* most = device_properties().maxGridSize;
  require_capability(std::size_t(most[1]) < kRoom && std::size_t(most[2]) < kRoom,
                     "a limit on the grid that is safe to pass");
  expect_refused(hip_launch_kernel(), kPlainKernel,
                 {{dim3(1, most[1] + 1, 1), 1}, {dim3(1, 1, most[2] + 1), 1}},
                 errors::oversized_grid(), kRoom);
}

CONFORMANCE_TEST(
    HccModuleLaunchKernel, RefusesTooLargeABlock, covers("hipHccModuleLaunchKernel"),
    promises("hipHccModuleLaunchKernel refuses a block of more than maxThreadsPerBlock threads.",
             hip_api("hipHccModuleLaunchKernel") + hip_api("hipErrorInvalidConfiguration")),
    from_level(Level::standard)) {
  const unsigned threads = device_properties().maxThreadsPerBlock + 1;
  expect_refused(hcc_module_launch_kernel(), kPlainKernel, {{1, threads}},
                 errors::oversized_block());
}

}  // namespace
}  // namespace hipcts
