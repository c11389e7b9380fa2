#include <type_traits>
#include <utility>

#include "common/device/named_kernel.h"
#include "kernels/litmus/atomics.h"
#include "kernels/litmus/delay.h"

namespace hipcts::kernels::litmus {
namespace {

using Action = Step::Action;

// One instance's locations.
struct Words {
  __device__ unsigned* at(unsigned location) const { return first + location * stride; }

  unsigned* first;
  unsigned stride;
};

// Device code may not refer to the shape itself, so its facts are constants here.
template <class Program, Scope Reach, Means By, unsigned Thread, unsigned Index>
struct StepOf {
  static constexpr Action kAction = Program::kShape.steps[Thread][Index].action;
  static constexpr unsigned kLocation = Program::kShape.steps[Thread][Index].location;
  static constexpr unsigned kValue = Program::kShape.steps[Thread][Index].value;
  static constexpr Order kOrder = Program::kShape.steps[Thread][Index].order;
  static constexpr bool kIfOdd = Program::kShape.steps[Thread][Index].if_odd;
  static constexpr bool kIsSplit =
      By == Means::twin && Program::kShape.twin == Weakening::split_adds;
  static constexpr bool kIsReversed = By == Means::twin && Thread + 1 == Program::kShape.threads &&
                                      Program::kShape.twin == Weakening::reverse_last;

  __device__ static unsigned take(Words words) {
    unsigned* const word = words.at(kLocation);
    const Atomic<Reach, By == Means::atomics ? kOrder : Order::relaxed> atomic{word};
    unsigned read = kNotRead;
    if constexpr (kAction == Action::load && kOrder == Order::plain) {
      read = *word;
    } else if constexpr (kAction == Action::load) {
      read = atomic.load();
    } else if constexpr (kAction == Action::store && kOrder == Order::plain) {
      *word = kValue;
    } else if constexpr (kAction == Action::store) {
      atomic.store(kValue);
    } else if constexpr (kAction == Action::add && kIsSplit) {
      read = atomic.load();
      atomic.store(read + kValue);
    } else if constexpr (kAction == Action::add) {
      read = atomic.add(kValue);
    }
    keep_program_order();
    return read;
  }
};

template <class Program, Scope Reach, Means By, unsigned Thread>
__device__ void take_steps(Words words, unsigned (&reads)[kSteps]) {
  using First = StepOf<Program, Reach, By, Thread, 0>;
  using Second = StepOf<Program, Reach, By, Thread, 1>;
  if constexpr (First::kIsReversed) {
    reads[1] = Second::take(words);
    reads[0] = First::take(words);
  } else {
    reads[0] = First::take(words);
    if constexpr (By == Means::fences && Second::kAction != Action::none) thread_fence<Reach>();
    if (!Second::kIfOdd || reads[0] % 2 != 0) reads[1] = Second::take(words);
  }
}

template <class Program, Scope Reach, Means By>
__device__ void take_steps_of(unsigned thread, Words words, unsigned (&reads)[kSteps]) {
  if (thread == 0) take_steps<Program, Reach, By, 0>(words, reads);
  if (thread == 1) take_steps<Program, Reach, By, 1>(words, reads);
  if (thread == 2) take_steps<Program, Reach, By, 2>(words, reads);
  if (thread == 3) take_steps<Program, Reach, By, 3>(words, reads);
}

struct Part {
  unsigned instance;
  unsigned thread;
};

// Between blocks, each lane finds its partners in other blocks than its neighbour does.
__device__ Part part_of_this_thread(const Instances& all, unsigned threads, bool across_blocks) {
  const unsigned rank = global_index();
  if (all.gate != nullptr) return {rank, all.gated_thread};
  const unsigned within = rank % all.distance;
  const unsigned team = rank / all.distance / threads;
  const unsigned turned = (rank / all.distance + team + all.stress.seed) % threads;
  // Some teams swap threads 1 and 2, so that any two are neighbours at times.
  const bool swaps = threads == 4 && (team / 2 + all.stress.seed / 4) % 2 != 0;
  const unsigned thread = swaps ? turned % 2 * 2 + turned / 2 : turned;
  const unsigned shift = across_blocks ? thread * within * all.distance : 0;
  return {(team * all.distance + within + shift) % all.count, thread};
}

__device__ void report_and_wait(volatile unsigned long long* own,
                                const volatile unsigned long long* answer) {
  own[blockIdx.x] = 1;
  while (*answer == 0) pause_briefly();
  keep_program_order();
}

template <class Program>
constexpr unsigned kThreadsInGrid = Program::kShape.threads == 2 ? 2 : 4;

template <class Program, Scope Reach, Means By, bool Shared>
__global__ void run_instances(Instances all) {
  constexpr unsigned kThreads = kThreadsInGrid<Program>;
  const auto [instance, thread] = part_of_this_thread(all, kThreads, Reach >= Scope::device);
  const Words global{all.layout.words + instance * all.layout.instance_stride,
                     all.layout.location_stride};
  Words words = global;
  unsigned extra_delay = thread * all.stress.stagger;
  if constexpr (Shared) {
    __shared__ unsigned shared[kLocations * kSharedInstances];
    words = {shared + instance % kSharedInstances, kSharedInstances};
    for (unsigned i = 0; i < kLocations && thread == 0; ++i) *words.at(i) = 0;
    __syncthreads();
  } else {
    // They are 0. Adding them makes the loads end before the steps begin.
#pragma unroll 1
    for (unsigned i = 0; i < kLocations; ++i) {
      if ((all.cached >> i & 1) != 0) extra_delay += words.at(i)[1] % 2;
    }
  }
  delay(all.stress, extra_delay);

  const bool is_gated = Reach == Scope::system && all.gate != nullptr;
  if (is_gated) report_and_wait(all.gate->arrived, &all.gate->opened);
  unsigned reads[kSteps] = {kNotRead, kNotRead};
  // The lanes of a wave would take their branches in one order always.
#pragma unroll 1
  for (unsigned turn = 0; turn < (Reach == Scope::wave ? kThreads : 1); ++turn) {
    if (Reach != Scope::wave || (thread ^ instance % kThreads) == turn) {
      take_steps_of<Program, Reach, By>(thread, words, reads);
    }
  }
  if (is_gated) report_and_wait(all.gate->done, &all.gate->released);

  for (unsigned i = 0; i < kSteps; ++i) {
    all.reads[(thread * kSteps + i) * all.count + instance] = reads[i];
  }
  if constexpr (Shared) {
    __syncthreads();
    for (unsigned i = 0; i < kLocations && thread == 0; ++i) *global.at(i) = *words.at(i);
  }
}

template <class Program, Scope Reach, bool Shared>
void add_at(const std::string& name) {
  const auto add = [&](Means means, void (*kernel)(Instances)) {
    add_kernel(kernel_name(name, Reach, means, Shared), kernel);
  };
  add(Means::atomics, run_instances<Program, Reach, Means::atomics, Shared>);
  add(Means::twin, run_instances<Program, Reach, Means::twin, Shared>);
  if constexpr (Program::kShape.twin == Weakening::relax && Reach != Scope::wave) {
    add(Means::fences, run_instances<Program, Reach, Means::fences, Shared>);
  }
}

template <class Program>
bool add_shape(const std::string& name) {
  add_at<Program, Scope::wave, false>(name);
  add_at<Program, Scope::block, false>(name);
  add_at<Program, Scope::block, true>(name);
  add_at<Program, Scope::device, false>(name);
  add_at<Program, Scope::system, false>(name);
  return true;
}

// nvcc takes no reference as an argument of a kernel's template.
#define SHAPE(Name)                          \
  struct Name {                              \
    static constexpr Shape kShape = k##Name; \
  };                                         \
  const bool kHas##Name = add_shape<Name>(#Name)

SHAPE(MessagePassing);
SHAPE(WriteAfterMessage);
SHAPE(MessageChain);
SHAPE(ReleaseSequence);
SHAPE(WriteToReadCausality);
SHAPE(LoadBuffering);
SHAPE(StoreBuffering);
SHAPE(TwoAndTwoWrites);
SHAPE(IndependentWrites);
SHAPE(ReadReadCoherence);
SHAPE(WriteWriteCoherence);
SHAPE(ReadWriteCoherence);
SHAPE(WriteReadCoherence);
SHAPE(Atomicity);

}  // namespace

__global__ void collect_outcomes(Instances all, unsigned threads, Outcome* outcomes) {
  const unsigned instance = global_index();
  if (instance >= all.count) return;
  Outcome outcome = 0;
  for (unsigned field = 0; field < kOutcomeFields; ++field) {
    unsigned value = kNotRead;
    if (field < threads * kSteps) {
      value = all.reads[field * all.count + instance];
    } else if (field >= kMostThreads * kSteps) {
      unsigned& word =
          all.layout.words[instance * all.layout.instance_stride +
                           (field - kMostThreads * kSteps) * all.layout.location_stride];
      value = word;
      word = 0;
    }
    // No shape writes as much as 14.
    outcome |= Outcome{value > kNotRead ? kNotRead - 1 : value} << 4 * field;
  }
  outcomes[instance] = outcome;
}

}  // namespace hipcts::kernels::litmus
