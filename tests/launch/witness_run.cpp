#include "tests/launch/witness_run.h"

#include "common/check/positions.h"
#include "common/harness.h"
#include "common/platform/optional_calls.h"

namespace hipcts {
namespace {

using Request = const kernels::LaunchRequest&;

std::size_t threads_of(const Launch& shape) { return volume(shape.grid) * volume(shape.block); }

// In reverse, since it is the offsets that place the arguments.
hipError_t launch_by_pointer(Request r) {
  REQUIRE_HIP(hipConfigureCall(r.grid, r.block, r.shared_bytes, r.stream));
  REQUIRE_HIP(hipSetupArgument(&r.shared_words, sizeof r.shared_words, 2 * sizeof(void*)));
  REQUIRE_HIP(hipSetupArgument(&r.word, sizeof(void*), sizeof(void*)));
  REQUIRE_HIP(hipSetupArgument(&r.out, sizeof(void*), 0));
  return hipLaunchByPtr(address_of(r.kernel));
}

}  // namespace

const std::vector<LaunchCall>& launch_calls() {
  using enum LaunchCall::Trait;
  static const std::vector<LaunchCall> calls{
      {"hipLaunchKernel", kTakesArgumentList,
       [](Request r) {
         return hipLaunchKernel(address_of(r.kernel), r.grid, r.block, r.arguments, r.shared_bytes,
                                r.stream);
       }},
      {"hipLaunchKernel_spt", kTakesArgumentList | kNullIsPerThread,
       [](Request r) {
         return hipLaunchKernel_spt(address_of(r.kernel), r.grid, r.block, r.arguments,
                                    r.shared_bytes, r.stream);
       }},
      {"hipLaunchKernelGGL", 0, kernels::launch_with_ggl},
      {"hipLaunchByPtr", 0, launch_by_pointer},
      {"hipExtLaunchKernel", kTakesArgumentList | kTakesEvents,
       [](Request r) {
         return hipExtLaunchKernel(address_of(r.kernel), r.grid, r.block, r.arguments,
                                   r.shared_bytes, r.stream, r.start, r.stop, r.flags);
       }},
      {"hipExtLaunchKernelGGL", kTakesEvents, kernels::launch_with_ext_ggl},
      {"hipExtModuleLaunchKernel", kTakesArgumentList | kTakesEvents | kTakesFunction,
       kernels::launch_with_ext_module},
      {"hipLaunchCooperativeKernel", kTakesArgumentList | kCooperative,
       [](Request r) {
         return hipLaunchCooperativeKernel(address_of(r.kernel), r.grid, r.block, r.arguments,
                                           r.shared_bytes, r.stream);
       }},
      {"hipLaunchCooperativeKernel_spt", kTakesArgumentList | kCooperative | kNullIsPerThread,
       [](Request r) {
         return hipLaunchCooperativeKernel_spt(address_of(r.kernel), r.grid, r.block, r.arguments,
                                               r.shared_bytes, r.stream);
       }},
      {"hipModuleLaunchCooperativeKernel", kTakesArgumentList | kCooperative | kTakesFunction,
       [](Request r) {
         return hipModuleLaunchCooperativeKernel(r.function, r.grid.x, r.grid.y, r.grid.z,
                                                 r.block.x, r.block.y, r.block.z, r.shared_bytes,
                                                 r.stream, r.arguments);
       }}};
  return calls;
}

const LaunchCall& plain_launch() { return launch_calls().front(); }

std::string describe(const Launch& shape) {
  const auto text = [](dim3 size) { return fmt::format("{}x{}x{}", size.x, size.y, size.z); };
  return fmt::format("grid {}, block {} and {} shared bytes", text(shape.grid), text(shape.block),
                     shape.shared_bytes);
}

WitnessRun::WitnessRun(const LaunchCall& call, const Subject& subject, std::size_t threads)
    : call_(call),
      subject_(subject),
      module_(call.is(LaunchCall::kTakesFunction) ? Module(kWitnessModule) : Module()),
      rows_(threads, MemoryKind::pinned),
      word_(std::vector<unsigned>{0}, MemoryKind::pinned) {
  if (call.is(LaunchCall::kCooperative)) {
    require_cooperative_launch();
  }
}

kernels::LaunchRequest WitnessRun::request(const Launch& shape) const {
  return {.kernel = subject_.kernel,
          .function = module_.get() == nullptr ? nullptr : module_.function(subject_.name),
          .grid = shape.grid,
          .block = shape.block,
          .shared_bytes = shape.shared_bytes,
          .stream = shape.stream,
          .out = reinterpret_cast<kernels::Testimony*>(rows_.data()),
          .word = word_.data(),
          .shared_words = static_cast<unsigned>(shape.shared_bytes / sizeof(unsigned))};
}

hipError_t WitnessRun::try_launch(kernels::LaunchRequest request) const {
  std::array<void*, 3> arguments{&request.out, &request.word, &request.shared_words};
  request.arguments = arguments.data();
  return call_.launch(request);
}

void WitnessRun::set_word(unsigned word) const { std::atomic_ref(*word_.host()).store(word); }

void WitnessRun::expect_testimony(const Launch& shape, unsigned word,
                                  std::source_location where) const {
  const dim3 block = shape.block;
  const dim3 grid = shape.grid;
  expect_each(
      fmt::format("{} of {} with {}", call_.function, subject_.name, describe(shape)),
      std::vector(rows_.host(), rows_.host() + rows_.size()),
      [&](unsigned rank) {
        if (rank >= threads_of(shape)) return poisoned<Row>();
        return Row{word + rank, block.x, block.y, block.z, grid.x, grid.y, grid.z};
      },
      where);
}

void WitnessRun::expect_silence(std::string_view when, std::source_location where) const {
  count_values_checked(1);
  if (*rows_.host() != poisoned<Row>()) fail(fmt::format("the kernel ran {}", when), where);
}

void WitnessRun::expect_runs(const Launch& shape) const {
  constexpr unsigned kWord = 0x5EED0123;
  set_word(kWord);
  const std::string subject =
      fmt::format("{} of {} with {}", call_.function, subject_.name, describe(shape));
  if (!expect_success(try_launch(request(shape)), subject, shape.where)) return;
  synchronize();
  expect_testimony(shape, kWord, shape.where);
  std::fill_n(rows_.host(), rows_.size(), poisoned<Row>());
}

void expect_runs(const LaunchCall& call, const Subject& subject, const Launch& shape) {
  WitnessRun(call, subject, threads_of(shape)).expect_runs(shape);
}

}  // namespace hipcts
