#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "tests/launch/witness_run.h"

namespace hipcts {
namespace {

using kernels::SizeQuestion;

// The block size of these is in `limit`.
struct Counter {
  const char* function;
  hipError_t (*count)(int* blocks, const SizeQuestion&);
};

const Counter kCounters[] = {
    {"hipOccupancyMaxActiveBlocksPerMultiprocessor",
     [](int* blocks, const SizeQuestion& q) {
       return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, address_of(q.kernel), q.limit,
                                                           q.shared_bytes);
     }},
    {"hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags",
     [](int* blocks, const SizeQuestion& q) {
       return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
           blocks, address_of(q.kernel), q.limit, q.shared_bytes, unsigned{hipOccupancyDefault});
     }},
    {"hipModuleOccupancyMaxActiveBlocksPerMultiprocessor",
     [](int* blocks, const SizeQuestion& q) {
       return hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(blocks, q.function, q.limit,
                                                                 q.shared_bytes);
     }},
    {"hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags",
     [](int* blocks, const SizeQuestion& q) {
       return hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
           blocks, q.function, q.limit, q.shared_bytes, hipOccupancyDefault);
     }}};

struct Adviser {
  const char* function;
  hipError_t (*suggest)(int* grid, int* block, const SizeQuestion&);
  bool bytes_are_per_thread = false;
};

struct BytesPerThread {
  std::size_t bytes;
  std::size_t operator()(int threads) const { return bytes * threads; }
};

const Adviser kAdvisers[] = {
    {"hipOccupancyMaxPotentialBlockSize", kernels::suggest_size},
    {"hipOccupancyMaxPotentialBlockSizeWithFlags", kernels::suggest_size_with_flags},
    {"hipOccupancyMaxPotentialBlockSizeVariableSMem",
     [](int* grid, int* block, const SizeQuestion& q) {
       return hipOccupancyMaxPotentialBlockSizeVariableSMem(
           grid, block, address_of(q.kernel), BytesPerThread{q.shared_bytes}, q.limit);
     },
     true},
    {"hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags",
     [](int* grid, int* block, const SizeQuestion& q) {
       return hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
           grid, block, address_of(q.kernel), BytesPerThread{q.shared_bytes}, q.limit,
           hipOccupancyDefault);
     },
     true},
    {"hipModuleOccupancyMaxPotentialBlockSize",
     [](int* grid, int* block, const SizeQuestion& q) {
       return hipModuleOccupancyMaxPotentialBlockSize(grid, block, q.function, q.shared_bytes,
                                                      q.limit);
     }},
    {"hipModuleOccupancyMaxPotentialBlockSizeWithFlags",
     [](int* grid, int* block, const SizeQuestion& q) {
       return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(
           grid, block, q.function, q.shared_bytes, q.limit, hipOccupancyDefault);
     }}};

class Calculator {
 public:
  SizeQuestion question(const Subject& subject, int threads, std::size_t shared_bytes) const {
    return {subject.kernel, module_.function(subject.name), shared_bytes, threads};
  }

  int blocks(const Counter& counter, const Subject& subject, int threads,
             std::size_t shared_bytes = 0) const {
    int count = poisoned<int>();
    require_success(counter.count(&count, question(subject, threads, shared_bytes)),
                    counter.function);
    return count;
  }

  Launch suggestion(const Adviser& adviser, const Subject& subject, int limit,
                    std::size_t shared_bytes = 0) const {
    int grid = 0;
    int block = 0;
    require_success(adviser.suggest(&grid, &block, question(subject, limit, shared_bytes)),
                    adviser.function);
    return {dim3(grid), dim3(block), shared_bytes * (adviser.bytes_are_per_thread ? block : 1)};
  }

 private:
  Module module_{kWitnessModule};
};

// A block takes whole waves. A kernel this small is limited by nothing else once blocks are large.
void expect_limited_by_threads(const Counter& counter) {
  const Calculator calculator;
  const hipDeviceProp_t& device = device_properties();
  for (const int threads : {1, 64, 65, 256, 257, 700, device.maxThreadsPerBlock}) {
    const int waves = (threads + device.warpSize - 1) / device.warpSize;
    const int fitting = device.maxThreadsPerMultiProcessor / device.warpSize / waves;
    const int got = calculator.blocks(counter, kPlain, threads);
    EXPECT_LE(got, fitting) << "blocks of " << threads << " threads";
    EXPECT_GE(got, threads >= 256 ? fitting : 1) << "blocks of " << threads << " threads";
  }
}

void expect_limited_by_shared_memory(const Counter& counter) {
  const Calculator calculator;
  const std::size_t per_unit = device_properties().maxSharedMemoryPerMultiProcessor;
  for (const auto& [subject, dynamic, total] :
       {std::tuple{kPlain, 30'000, 30'000},
        {kWithShared, 0, kernels::kStaticSharedBytes},
        {kWithShared, 20'000, kernels::kStaticSharedBytes + 20'000}}) {
    const int got = calculator.blocks(counter, subject, 64, dynamic);
    EXPECT_GE(got, 1) << "blocks of " << total << " shared bytes";
    EXPECT_LE(got, static_cast<int>(per_unit / total)) << "blocks of " << total << " shared bytes";
  }
}

void expect_none_of_what_cannot_launch(const Counter& counter) {
  const Calculator calculator;
  const hipDeviceProp_t& device = device_properties();
  for (const SizeQuestion& question :
       {calculator.question(kPlain, device.maxThreadsPerBlock + 1, 0),
        calculator.question(kPlain, 64, device.maxSharedMemoryPerMultiProcessor + 1)}) {
    int blocks = -1;
    const hipError_t result = counter.count(&blocks, question);
    expect_error(result, {hipSuccess, hipErrorInvalidValue}, counter.function);
    EXPECT_TRUE(result != hipSuccess || blocks == 0)
        << blocks << " blocks of " << question.limit << " threads and " << question.shared_bytes
        << " shared bytes";
  }
}

void expect_count_refuses_bad_arguments(const Counter& counter) {
  const Calculator calculator;
  const Errors invalid{hipErrorInvalidValue};
  expect_error(counter.count(unread_output<int>(), calculator.question(kPlain, 0, 0)), invalid,
               "a block of no threads");
  expect_error(counter.count(nullptr, calculator.question(kPlain, 64, 0)), invalid,
               "a null output");
}

void expect_count_refuses_a_null_kernel(const Counter& counter) {
  expect_error(counter.count(unread_output<int>(), {.limit = 64}), errors::null_kernel(),
               "a null kernel");
}

void expect_suggestion_launches(const Adviser& adviser) {
  const Calculator calculator;
  const std::size_t bytes = adviser.bytes_are_per_thread ? 24 : 24'000;
  for (const auto& [subject, shared_bytes] :
       {std::pair<Subject, std::size_t>{kPlain, 0}, {kWithStack, 0}, {kWithShared, bytes}}) {
    Launch shape = calculator.suggestion(adviser, subject, 0, shared_bytes);
    // The least grid that fills the device.
    const int per_unit =
        calculator.blocks(kCounters[0], subject, shape.block.x, shape.shared_bytes);
    EXPECT_EQ(shape.grid.x, per_unit * device_properties().multiProcessorCount)
        << subject.name << " with " << describe(shape);
    shape.grid.x = std::min(shape.grid.x, 3U);
    expect_runs(plain_launch(), subject, shape);
  }
}

void expect_suggestion_within_bounds(const Adviser& adviser) {
  const unsigned block = Calculator().suggestion(adviser, kBounded, 0).block.x;
  EXPECT_TRUE(block > 0 && block <= kernels::kWitnessLaunchBound)
      << "suggests " << block << " threads for a kernel bound to " << kernels::kWitnessLaunchBound;
}

void expect_suggestion_within(const Adviser& adviser, std::initializer_list<unsigned> limits) {
  const Calculator calculator;
  for (const unsigned limit : limits) {
    const unsigned block = calculator.suggestion(adviser, kPlain, limit).block.x;
    EXPECT_TRUE(block > 0 && block <= limit)
        << "suggests " << block << " threads for a limit of " << limit;
  }
}

void expect_advice_refuses_bad_arguments(const Adviser& adviser) {
  const Calculator calculator;
  const SizeQuestion question = calculator.question(kPlain, 0, 0);
  int* const output = unread_output<int>();
  expect_error(adviser.suggest(nullptr, output, question), {hipErrorInvalidValue}, "a null grid");
  expect_error(adviser.suggest(output, nullptr, question), {hipErrorInvalidValue}, "a null block");
}

void expect_advice_refuses_a_null_kernel(const Adviser& adviser) {
  int* const output = unread_output<int>();
  expect_error(adviser.suggest(output, output, {}), errors::null_kernel(), "a null kernel");
}

template <typename Row>
void add_for_each(std::span<const Row> rows, const char* name, Level level,
                  std::type_identity_t<void (*)(const Row&)> check) {
  for (const Row& row : rows) {
    add_test(test_name_for(row.function), name, {covers(row.function), from_level(level)},
             [&row, check] { check(row); });
  }
}

CONFORMANCE_TABLE(Occupancy) {
  const std::span<const Counter> counters = kCounters;
  add_for_each(counters, "IsLimitedByThreads", Level::smoke, expect_limited_by_threads);
  add_for_each(counters, "IsLimitedBySharedMemory", Level::smoke, expect_limited_by_shared_memory);
  add_for_each(counters, "IsZeroForWhatCannotLaunch", Level::standard,
               expect_none_of_what_cannot_launch);
  add_for_each(counters, "RefusesBadArguments", Level::standard,
               expect_count_refuses_bad_arguments);
  add_for_each(counters, "RefusesANullKernel", Level::standard, expect_count_refuses_a_null_kernel);

  const std::span<const Adviser> advisers = kAdvisers;
  add_for_each(advisers, "SuggestsWhatFillsTheDeviceAndLaunches", Level::standard,
               expect_suggestion_launches);
  add_for_each(advisers, "StaysWithinLaunchBounds", Level::smoke, expect_suggestion_within_bounds);
  add_for_each(advisers, "StaysWithinALimitOfWholeWaves", Level::smoke,
               [](const Adviser& adviser) { expect_suggestion_within(adviser, {64, 192, 512}); });
  add_for_each(advisers, "StaysWithinAnyLimit", Level::standard,
               [](const Adviser& adviser) { expect_suggestion_within(adviser, {1, 100, 1000}); });
  add_for_each(advisers, "RefusesBadArguments", Level::standard,
               expect_advice_refuses_bad_arguments);
  add_for_each(advisers, "RefusesANullKernel", Level::standard,
               expect_advice_refuses_a_null_kernel);
}

// cudaLaunchCooperativeKernel: the grid may have as many blocks as the occupancy times the number
// of multiprocessors, and no more.
Launch full_grid(std::size_t shared_bytes) {
  constexpr int kThreads = 256;
  const int per_unit = Calculator().blocks(kCounters[0], kTogether, kThreads, shared_bytes);
  return {dim3(per_unit * device_properties().multiProcessorCount), kThreads, shared_bytes};
}

constexpr std::array<std::size_t, 2> kSharedSizes{0, 30'000};

void expect_full_grid_runs_at_once(const LaunchCall& call) {
  for (const std::size_t shared_bytes : kSharedSizes) {
    const Launch shape = full_grid(shared_bytes);
    const Buffer<unsigned> arrivals(std::vector<unsigned>{0});
    const WitnessRun run(call, kTogether, shape.grid.x * shape.block.x);
    kernels::LaunchRequest request = run.request(shape);
    request.word = arrivals.data();
    require_success(run.try_launch(request), call.function);
    synchronize();
    run.expect_testimony(shape, shape.grid.x);
  }
}

void expect_larger_grid_is_refused(const LaunchCall& call) {
  for (const std::size_t shared_bytes : kSharedSizes) {
    Launch shape = full_grid(shared_bytes);
    ++shape.grid.x;
    const WitnessRun run(call, kTogether, shape.grid.x * shape.block.x);
    // Were it to run, no block would have to wait.
    const Buffer<unsigned> arrivals(std::vector<unsigned>{shape.grid.x});
    kernels::LaunchRequest request = run.request(shape);
    request.word = arrivals.data();
    expect_error(run.try_launch(request), {hipErrorCooperativeLaunchTooLarge}, describe(shape));
  }
}

CONFORMANCE_TABLE(CooperativeOccupancy) {
  for (const LaunchCall& call : launch_calls()) {
    if (!call.is(LaunchCall::kCooperative)) continue;
    const std::string suite = test_name_for(call.function);
    add_test(suite, "RunsAFullGridAllAtOnce", {covers(call.function), from_level(Level::standard)},
             [&call] { expect_full_grid_runs_at_once(call); });
    add_test(suite, "RefusesOneBlockMore", {covers(call.function), from_level(Level::standard)},
             [&call] { expect_larger_grid_is_refused(call); });
  }
}

}  // namespace
}  // namespace hipcts
