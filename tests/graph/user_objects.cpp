#include <memory>

#include "tests/graph/operation.h"

namespace hipcts::graphs {
namespace {

class UserObject {
 public:
  explicit UserObject(unsigned references) {
    // The destructor may run after the test, so it shares the count.
    const auto destroy = [](void* data) {
      const std::unique_ptr<Count> count(static_cast<Count*>(data));
      ++**count;
    };
    auto count = std::make_unique<Count>(destructions_);
    REQUIRE_HIP(hipUserObjectCreate(&handle_, count.get(), +destroy, references,
                                    hipUserObjectNoDestructorSync));
    std::ignore = count.release();
  }

  hipUserObject_t get() const { return handle_; }

  // The destructor may run on another thread, so both of these give it time.
  void require_alive(std::string_view when) const {
    count_values_checked(1);
    if (destroyed_within(std::chrono::milliseconds(10))) {
      throw Failure(fmt::format("the object was destroyed {}", when));
    }
  }

  void expect_destroyed() const {
    destroyed_within(std::chrono::seconds(2));
    expect_number("destructor calls at the end", *destructions_, 1);
  }

 private:
  using Count = std::shared_ptr<std::atomic<int>>;

  bool destroyed_within(std::chrono::milliseconds limit) const {
    return eventually([this] { return *destructions_ != 0; }, limit);
  }

  Count destructions_ = std::make_shared<std::atomic<int>>(0);
  hipUserObject_t handle_{};
};

// A graph that owns all `references` to an object.
struct GraphWithObject {
  explicit GraphWithObject(unsigned references = 1) : object(references) {
    REQUIRE_HIP(
        hipGraphRetainUserObject(graph.get(), object.get(), references, hipGraphUserObjectMove));
    object.require_alive("once moved to the graph");
  }

  const UserObject object;
  Graph graph;
};

CONFORMANCE_TEST(
    UserObject, IsDestroyedWithItsLastReference,
    covers("hipUserObjectCreate", "hipUserObjectRetain", "hipUserObjectRelease"),
    promises("A user object's destructor runs once, when its last reference is released.",
             kUserObjects)) {
  const UserObject object(2);
  REQUIRE_HIP(hipUserObjectRetain(object.get(), 2));
  object.require_alive("by hipUserObjectRetain");
  REQUIRE_HIP(hipUserObjectRelease(object.get(), 3));
  object.require_alive("with one reference left");
  REQUIRE_HIP(hipUserObjectRelease(object.get(), 1));
  object.expect_destroyed();
}

CONFORMANCE_TEST(
    UserObject, IsRetainedAndReleasedByAGraph,
    covers("hipGraphRetainUserObject", "hipGraphReleaseUserObject"),
    promises("A graph's references keep a user object alive until the last of them is released.",
             kUserObjects)) {
  const UserObject object(1);
  const Graph graph;
  REQUIRE_HIP(hipGraphRetainUserObject(graph.get(), object.get(), 3, 0));
  REQUIRE_HIP(hipUserObjectRelease(object.get(), 1));
  REQUIRE_HIP(hipGraphReleaseUserObject(graph.get(), object.get(), 2));
  object.require_alive("with one reference left");
  REQUIRE_HIP(hipGraphReleaseUserObject(graph.get(), object.get(), 1));
  object.expect_destroyed();
}

CONFORMANCE_TEST(UserObject, IsDestroyedWithTheGraphItWasMovedTo,
                 covers("hipGraphRetainUserObject", "hipGraphDestroy"),
                 promises("hipGraphUserObjectMove hands the caller's reference to the graph, whose "
                          "destruction releases it.",
                          kUserObjects)) {
  GraphWithObject owner;
  owner.graph.reset();
  owner.object.expect_destroyed();
}

CONFORMANCE_TEST(
    UserObject, LosesAllOfADestroyedGraphsReferences, covers("hipGraphDestroy"),
    from_level(Level::standard),
    promises("hipGraphDestroy releases every reference that the graph has to a user object.",
             kUserObjects)) {
  GraphWithObject owner(3);
  owner.graph.reset();
  owner.object.expect_destroyed();
}

CONFORMANCE_TEST(UserObject, IsKeptByAClone, covers("hipGraphClone"),
                 promises("A clone has its own references to the user objects of its original.",
                          kUserObjects)) {
  GraphWithObject owner;
  Graph clone = owner.graph.clone();
  owner.graph.reset();
  owner.object.require_alive("while a clone exists");
  clone.reset();
  owner.object.expect_destroyed();
}

CONFORMANCE_TEST(
    UserObject, IsKeptByAnInstance, covers("hipGraphInstantiate", "hipGraphExecDestroy"),
    promises("An executable graph has its own references to the user objects of its graph.",
             kUserObjects)) {
  GraphWithObject owner;
  GraphExec exec(owner.graph);
  owner.graph.reset();
  owner.object.require_alive("while an executable graph exists");
  exec.reset();
  owner.object.expect_destroyed();
}

CONFORMANCE_TEST(
    UserObject, IsKeptByAnUnfinishedLaunch, covers("hipGraphExecDestroy"),
    promises("hipGraphExecDestroy releases user objects only once the enqueued launches have run.",
             kUserObjects)) {
  const Operation operation({hipGraphNodeTypeKernel});
  GraphWithObject owner;
  owner.graph.add(operation.kernel_params);
  GraphExec exec(owner.graph);
  owner.graph.reset();
  const HeldStream held;
  call_then_release(held, [&] {
    REQUIRE_HIP(hipGraphLaunch(exec, held));
    exec.reset();
    if (!held.ended()) owner.object.require_alive("before the launch had run");
  });
  REQUIRE_HIP(hipStreamSynchronize(held));
  owner.object.expect_destroyed();
}

CONFORMANCE_TEST(
    UserObject, CallsRefuseBadArguments,
    covers("hipUserObjectCreate", "hipUserObjectRetain", "hipUserObjectRelease",
           "hipGraphRetainUserObject", "hipGraphReleaseUserObject"),
    promises(
        "Null arguments, wrong flags and counts of 0 or above INT_MAX return hipErrorInvalidValue.",
        cuda_api("cudaUserObjectCreate") + cuda_api("cudaUserObjectRetain") +
            cuda_api("cudaGraphRetainUserObject"))) {
  const UserObject object(1);
  const Graph graph;
  hipUserObject_t other{};
  const hipHostFn_t nothing = [](void*) {};
  constexpr unsigned kFlags = hipUserObjectNoDestructorSync;
  constexpr unsigned kTooMany = 1U << 31;
  constexpr hipError_t kInvalid = hipErrorInvalidValue;
  EXPECT_HIP_ERROR(hipUserObjectCreate(nullptr, nullptr, nothing, 1, kFlags), kInvalid);
  EXPECT_HIP_ERROR(hipUserObjectCreate(&other, nullptr, nullptr, 1, kFlags), kInvalid);
  EXPECT_HIP_ERROR(hipUserObjectCreate(&other, nullptr, nothing, 0, kFlags), kInvalid);
  EXPECT_HIP_ERROR(hipUserObjectCreate(&other, nullptr, nothing, 1, 0), kInvalid);
  for (const unsigned count : {0U, kTooMany}) {
    EXPECT_HIP_ERROR(hipUserObjectRetain(object.get(), count), kInvalid);
    EXPECT_HIP_ERROR(hipUserObjectRelease(object.get(), count), kInvalid);
    EXPECT_HIP_ERROR(hipGraphRetainUserObject(graph.get(), object.get(), count, 0), kInvalid);
    EXPECT_HIP_ERROR(hipGraphReleaseUserObject(graph.get(), object.get(), count), kInvalid);
  }
  EXPECT_HIP_ERROR(hipGraphRetainUserObject(nullptr, object.get(), 1, 0), kInvalid);
  object.require_alive("by a refused call");
  REQUIRE_HIP(hipUserObjectRelease(object.get(), 1));
  object.expect_destroyed();
}

}  // namespace
}  // namespace hipcts::graphs
