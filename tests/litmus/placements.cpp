#include "tests/litmus/placements.h"

#include "common/device/named_kernel.h"
#include "common/hip/devices.h"
#include "common/hip/host_link.h"
#include "common/inputs/random.h"

namespace hipcts::litmus {
namespace {

using namespace kernels::litmus;

using Kernel = void (*)(Instances);

// In words: a line for each instance, and several instances in one line.
constexpr std::array kInstanceStrides{16U, 32U, 32U, 2U};
constexpr unsigned kWidestStride = 32;
constexpr unsigned kMostLinesBetweenLocations = 64;

// The memory of one trial, and the outcomes that it has had.
class Arena {
 public:
  Arena(const Trial& trial, unsigned count)
      : trial_(trial),
        count_(count),
        words_(trial.memory, kLocations * (count + kMostLinesBetweenLocations) * kWidestStride),
        reads_(trial.partner == Partner::none ? Memory::device : Memory::pinned,
               kMostThreads * kSteps * count),
        outcomes_(count) {}

  Instances instances_of(unsigned round) const {
    Random random(~std::uint64_t{round});
    const unsigned stride = kInstanceStrides[round % kInstanceStrides.size()];
    const unsigned gap = random.below(kMostLinesBetweenLocations) * kWidestStride;
    Instances all{};
    all.layout = {words_.data(), count_ * stride + gap, stride};
    all.count = count_;
    all.reads = reads_.data();
    all.cached = round % 3 == 2 ? random.below(1U << kLocations) : ~0U;
    all.stress = stresses_.of_round(round);
    return all;
  }

  void collect(const Instances& all) {
    launch(collect_outcomes, covering(count_), all, trial_.shape.threads, outcomes_.data());
    const std::vector<Outcome> outcomes = outcomes_.read();
    for (const Outcome *run = outcomes.data(), *end = run + count_; run != end;) {
      const Outcome* const first = run;
      while (run != end && *run == *first) ++run;
      counts_[*first] += run - first;
    }
  }

  Histogram histogram() const {
    Histogram seen;
    for (const auto& [outcome, count] : counts_)
      seen[describe_outcome(trial_.shape, outcome)] += count;
    return seen;
  }

 private:
  const Trial& trial_;
  unsigned count_;
  Words words_;
  Words reads_;
  Stresses stresses_;
  Buffer<Outcome> outcomes_;
  std::map<Outcome, std::uint64_t> counts_;
};

Histogram run_on_one_device(const Trial& trial, Kernel kernel) {
  const auto wave = static_cast<unsigned>(device_properties().warpSize);
  const unsigned threads = trial.shape.threads == 2 ? 2 : 4;
  const bool is_far = trial.memory == Memory::pinned || trial.memory == Memory::managed;
  const unsigned count =
      128 * std::max(4U, std::bit_floor<unsigned>(device_properties().multiProcessorCount) /
                             (is_far ? 16 : 1));
  Arena arena(trial, count);
  // More threads meet in the right way more rarely.
  const unsigned rounds = trial.scope == Scope::wave       ? 1
                          : trial.memory == Memory::shared ? 4
                                                           : 3 * threads;
  for_each_round(rounds, [&](unsigned round) {
    Instances all = arena.instances_of(round);
    all.distance = trial.scope == Scope::wave ? 1 : wave;
    const unsigned block = trial.scope == Scope::block ? threads * wave : wave;
    launch(kernel, {count * threads / block, block}, all);
    arena.collect(all);
  });
  return arena.histogram();
}

// One thread of every instance, which is told when to take its steps.
class Party {
 public:
  virtual ~Party() = default;

  // Returns once it is ready.
  virtual void start(Instances all) = 0;
  virtual void go() = 0;
  virtual void wait_until_done() = 0;
  virtual void end() = 0;
};

class DeviceParty final : public Party {
 public:
  DeviceParty(int device, Kernel kernel) : device_(device), kernel_(kernel) {}
  DeviceParty(const DeviceParty&) = delete;
  DeviceParty& operator=(const DeviceParty&) = delete;
  ~DeviceParty() override { set(gate().opened), set(gate().released); }

  void start(Instances all) override {
    gate() = {};
    all.gate = &gate();
    all.stress.scratch = reinterpret_cast<unsigned long long*>(scratch_.data());
    const OnDevice on(device_);
    launch(kernel_, {kGatedBlocks, all.count / kGatedBlocks, 0, stream_}, all);
    wait_for_all(gate().arrived);
  }
  void go() override { set(gate().opened); }
  void wait_until_done() override { wait_for_all(gate().done); }
  void end() override {
    set(gate().released);
    stream_.synchronize();
  }

 private:
  Gate& gate() const { return *reinterpret_cast<Gate*>(gate_.data()); }
  static void set(unsigned long long& flag) { std::atomic_ref{flag} = 1; }

  static void wait_for_all(unsigned long long (&flags)[kGatedBlocks]) {
    for (unsigned long long& flag : flags) {
      if (!eventually([&] { return std::atomic_ref(flag) != 0; })) {
        throw Failure("the host does not see a running kernel's store to coherent memory");
      }
    }
  }

  int device_;
  Kernel kernel_;
  Words gate_{Memory::pinned, sizeof(Gate) / sizeof(unsigned)};
  Words scratch_ = made_on<Words>(device_, Memory::device, 2 * kScratchWords);
  Stream stream_ = made_on<Stream>(device_, hipStreamNonBlocking);
};

// Every step is sequentially consistent, so only the device can be to blame.
class HostParty final : public Party {
 public:
  explicit HostParty(const Shape& shape) : shape_(shape) {}

  void start(Instances all) override { all_ = all; }
  void go() override {
    for (unsigned instance = 0; instance < all_.count; ++instance) {
      unsigned first = kNotRead;
      for (unsigned i = 0; i < kSteps; ++i) {
        const Step& step = shape_.steps[all_.gated_thread][i];
        const unsigned read = step.if_odd && first % 2 == 0 ? kNotRead : take(step, instance);
        all_.reads[(all_.gated_thread * kSteps + i) * all_.count + instance] = first = read;
      }
    }
  }
  void wait_until_done() override {}
  void end() override {}

 private:
  unsigned take(const Step& step, unsigned instance) const {
    const auto& [words, location_stride, instance_stride] = all_.layout;
    const std::atomic_ref word(words[step.location * location_stride + instance * instance_stride]);
    if (step.action == Step::Action::load) return word.load();
    if (step.action == Step::Action::add) return word.fetch_add(step.value);
    if (step.action == Step::Action::store) word.store(step.value);
    return kNotRead;
  }

  const Shape& shape_;
  Instances all_{};
};

void require_partner(const Trial& trial) {
  if (trial.memory == Memory::managed) require_concurrent_managed_access();
  if (trial.shape.twin == Weakening::split_adds) {
    require_capability(link_carries_atomics(), "atomics between the device and the host");
  }
}

// The device and its partner each take either thread, and go first, second or at once.
Histogram run_with_partner(const Trial& trial, Kernel kernel) {
  require_partner(trial);
  std::optional<PeerAccess> access;
  if (trial.memory == Memory::fine_grained) access.emplace();
  const bool with_host = trial.partner == Partner::host;
  const int own = settings().device;
  const int other = with_host ? own : other_device();
  // The memory is the other device's.
  const OnDevice on(other);
  Arena arena(trial, kGatedBlocks * device_properties().warpSize);
  DeviceParty device(own, kernel);
  const std::unique_ptr<Party> partner =
      with_host ? std::unique_ptr<Party>(std::make_unique<HostParty>(trial.shape))
                : std::make_unique<DeviceParty>(other, kernel);
  for_each_round(6, [&](unsigned round) {
    Instances all = arena.instances_of(round);
    std::array<Party*, 2> parties{&device, partner.get()};
    for (unsigned i = 0; i < 2; ++i) {
      all.gated_thread = (round + i) % 2;
      parties[i]->start(all);
    }
    const unsigned timing = round / 2 % 3;
    if (timing == 1) std::swap(parties[0], parties[1]);
    parties[0]->go();
    if (timing != 2) parties[0]->wait_until_done();
    parties[1]->go();
    for (Party* party : parties) party->wait_until_done();
    for (Party* party : parties) party->end();
    arena.collect(all);
  });
  return arena.histogram();
}

}  // namespace

Histogram run_trial(const Trial& trial, Means means) {
  const Kernel kernel = find_kernel<Instances>(
      kernel_name(trial.shape_name, trial.scope, means, trial.memory == Memory::shared));
  return trial.partner == Partner::none ? run_on_one_device(trial, kernel)
                                        : run_with_partner(trial, kernel);
}

}  // namespace hipcts::litmus
