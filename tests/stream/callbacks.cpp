#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"
#include "tests/stream/citations.h"

namespace hipcts {
namespace {

// Must outlive its run in the stream.
using HostWork = std::function<void()>;

void run(void* work) { (*static_cast<HostWork*>(work))(); }

void run_as_callback(hipStream_t, hipError_t, void* work) { run(work); }

struct HostCall {
  const char* function;
  hipError_t (*enqueue)(hipStream_t, HostWork*);
  bool null_is_per_thread = false;
};

const HostCall kHostCalls[] = {
    {"hipStreamAddCallback",
     [](hipStream_t stream, HostWork* work) {
       return hipStreamAddCallback(stream, run_as_callback, work, 0);
     }},
    {"hipLaunchHostFunc",
     [](hipStream_t stream, HostWork* work) {
       REQUIRE_EXPORTED(hipLaunchHostFunc);
       return hipLaunchHostFunc(stream, run, work);
     }},
    {.function = "hipStreamAddCallback_spt",
     .enqueue =
         [](hipStream_t stream, HostWork* work) {
           return hipStreamAddCallback_spt(stream, run_as_callback, work, 0);
         },
     .null_is_per_thread = true},
    {.function = "hipLaunchHostFunc_spt",
     .enqueue = [](hipStream_t stream,
                   HostWork* work) { return hipLaunchHostFunc_spt(stream, run, work); },
     .null_is_per_thread = true},
};

// `named` is what the call is given for `stream`.
void expect_runs_once_in_order(const HostCall& call, hipStream_t stream, hipStream_t named) {
  const Trail trail;
  HostWork second = [&] { trail.add(2); };
  HostWork third = [&] { trail.add(3); };
  const HeldStream held(stream);
  trail.enqueue(stream, 1);
  require_success(call.enqueue(named, &second), call.function);
  require_success(call.enqueue(named, &third), call.function);
  trail.enqueue(stream, 4);
  trail.expect_around_release(held, {}, {1, 2, 3, 4});
  REQUIRE_HIP(hipStreamSynchronize(stream));
  trail.expect("after synchronizing", {1, 2, 3, 4});
}

// Host work that goes on for a while, as step 1 to step 2.
class SlowWork {
 public:
  SlowWork(const HostCall& call, hipStream_t stream, const Trail& trail)
      : work_([&trail] {
          trail.add(1);
          eventually([] { return false; }, std::chrono::milliseconds(30));
          trail.add(2);
        }) {
    require_success(call.enqueue(stream, &work_), call.function);
  }

 private:
  HostWork work_;
};

void expect_holds_back_later_work(const HostCall& call) {
  const Trail trail;
  const Stream stream;
  const SlowWork work(call, stream, trail);
  trail.enqueue(stream, 3);
  trail.expect_soon("a kernel after the host's work", {1, 2, 3});
  stream.synchronize();
}

void expect_synchronizing_waits(const HostCall& call) {
  const Event event;
  const Stream stream;
  const std::pair<const char*, HostWork> waits[] = {
      {"hipStreamSynchronize", [&] { stream.synchronize(); }},
      {"hipDeviceSynchronize", synchronize},
      {"hipEventSynchronize",
       [&] {
         event.record(stream);
         event.synchronize();
       }},
      {"hipStreamQuery", [&] { expect_idle(stream); }}};
  for (const auto& [name, wait] : waits) {
    const Trail trail;
    const SlowWork work(call, stream, trail);
    wait();
    if (!trail.expect(fmt::format("after {}", name), {1, 2})) trail.expect_soon("later", {1, 2});
  }
}

// The null stream would wait for the other stream, and the per-thread stream does not.
void expect_null_is_per_thread(const HostCall& call) {
  expect_runs_once_in_order(call, hipStreamPerThread, nullptr);
  std::atomic<bool> ran = false;
  HostWork work = [&] { ran = true; };
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  require_success(call.enqueue(nullptr, &work), call.function);
  EXPECT_TRUE(eventually([&] { return ran.load(); })) << "it waited for another stream";
  held.release();
  synchronize();
}

CONFORMANCE_TABLE(HostCalls) {
  for (const HostCall& call : kHostCalls) {
    const std::string suite = test_name_for(call.function);
    const Trait covered = covers(call.function);
    if (call.null_is_per_thread) {
      add_test(
          suite, "TakesNullForThePerThreadStream",
          {covered,
           promises(fmt::format("{} with a null stream runs its function in the per-thread stream.",
                                call.function),
                    spt_stream_calls())},
          [&call] { expect_null_is_per_thread(call); });
      add_test(suite, "RunsOnceInOrderInAGivenStream",
               {covered,
                promises(fmt::format("{} runs its function once, in its place in the given stream.",
                                     call.function),
                         spt_stream_calls())},
               [&call] {
                 const Stream stream(hipStreamNonBlocking);
                 expect_runs_once_in_order(call, stream, stream);
               });
      continue;
    }
    add_test_per_stream_kind(
        suite, "RunsOnceInOrder", covered,
        promises(
            fmt::format("{} runs its function once, between the work queued before and after it.",
                        call.function),
            hip_api(call.function)),
        [&call](const AnyStream& stream) { expect_runs_once_in_order(call, stream, stream); });
    add_test(
        suite, "HoldsBackLaterWork",
        {covered,
         promises(fmt::format(
                      "A kernel queued after {} starts only when the host function has returned.",
                      call.function),
                  hip_api(call.function))},
        [&call] { expect_holds_back_later_work(call); });
    add_test(
        suite, "IsWaitedForLikeOtherWork",
        {covered,
         promises(
             fmt::format(
                 "A stream, event or device is not done until the function from {} has returned.",
                 call.function),
             hip_api(call.function) + hip_api("hipStreamSynchronize")),
         from_level(Level::standard)},
        [&call] { expect_synchronizing_waits(call); });
  }
}

CONFORMANCE_TEST(StreamAddCallback, GetsItsStreamAndASuccess, covers("hipStreamAddCallback"),
                 promises("A callback is passed its stream, hipSuccess and its user data.",
                          cuda_api("cudaStreamAddCallback"))) {
  using Seen = std::pair<hipStream_t, hipError_t>;
  const auto note = [](hipStream_t stream, hipError_t status, void* seen) {
    *static_cast<Seen*>(seen) = {stream, status};
  };
  const Stream stream;
  Seen seen{nullptr, hipErrorUnknown};
  REQUIRE_HIP(hipStreamAddCallback(stream, note, &seen, 0));
  stream.synchronize();
  EXPECT_EQ(seen, Seen(stream, hipSuccess));
}

CONFORMANCE_TABLE(BadHostCalls) {
  const Errors invalid{hipErrorInvalidValue};
  const hipStreamCallback_t nothing = [](hipStream_t, hipError_t, void*) {};
  add_bad_calls("BadCallback",
                {{"hipStreamAddCallback", "NullFunction", invalid,
                  [] { return hipStreamAddCallback(nullptr, nullptr, nullptr, 0); }},
                 {"hipStreamAddCallback", "Flags", invalid,
                  [=] { return hipStreamAddCallback(nullptr, nothing, nullptr, 1); }},
                 {"hipStreamAddCallback_spt", "NullFunction", invalid,
                  [] { return hipStreamAddCallback_spt(nullptr, nullptr, nullptr, 0); }},
                 {"hipStreamAddCallback_spt", "Flags", invalid,
                  [=] { return hipStreamAddCallback_spt(nullptr, nothing, nullptr, 1); }},
                 {"hipLaunchHostFunc_spt", "NullFunction", invalid,
                  [] { return hipLaunchHostFunc_spt(nullptr, nullptr, nullptr); }},
                 {"hipLaunchHostFunc", "NullFunction", invalid, [] {
                    REQUIRE_EXPORTED(hipLaunchHostFunc);
                    return hipLaunchHostFunc(nullptr, nullptr, nullptr);
                  }}});
}

}  // namespace
}  // namespace hipcts
