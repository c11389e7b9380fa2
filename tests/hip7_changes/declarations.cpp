#include "common/harness.h"
#include "common/platform/hip7.h"

// CUDA's vectors are aggregates, of which one value initializes the first member.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

namespace hipcts {
namespace {

// A template, so that a call that does not compile fails this test alone.
template <typename Source>
void expect_copies_from(Source* source) {
  const Buffer<int> buffer(1);
  const hipDeviceptr_t to = to_deviceptr(buffer.data());
  if constexpr (requires { hipMemcpyHtoD(to, source, sizeof(int)); }) {
    REQUIRE_HIP(hipMemcpyHtoD(to, source, sizeof(int)));
    expect_number("the copy", buffer.read_one(), *source);
  } else {
    fail("hipMemcpyHtoD does not take a pointer to const");
  }
}

// The list of changes has the old and the new type the wrong way round; cuMemcpyHtoD decides.
CONFORMANCE_TEST(MemcpyHtoD, TakesAConstantSource, covers("hipMemcpyHtoD"),
                 promises("From HIP 7, hipMemcpyHtoD copies from a const void*.",
                          hip_7_changes() + cuda_api("cuMemcpyHtoD"))) {
  require_hip_7();
  const int value = 42;
  expect_copies_from(&value);
}

CONFORMANCE_TEST(MemsetParams, HasTheLayoutOfCudas, covers("hipMemsetParams"),
                 promises("From HIP 7, hipMemsetParams is dst, pitch, value, elementSize, width "
                          "and height, in that order.",
                          hip_7_changes())) {
  require_hip_7();
  expect_values<std::size_t>(
      "the offsets",
      {offsetof(hipMemsetParams, dst), offsetof(hipMemsetParams, pitch),
       offsetof(hipMemsetParams, value), offsetof(hipMemsetParams, elementSize),
       offsetof(hipMemsetParams, width), offsetof(hipMemsetParams, height)},
      {0, 8, 16, 20, 24, 32});
}

CONFORMANCE_TEST(
    VectorConstructor, GivesOneValueToTheFirstComponent, covers("HIP_vector_type"),
    promises("From HIP 7, a vector made from one value has it in x, and 0 in the rest.",
             hip_7_changes() + document("C++, aggregate initialization"))) {
  require_hip_7();
  const float2 pair{1.5F};
  const uint3 triple{7U};
  const int4 quadruple{-3};
  expect_values<float>("float2{1.5F}", {pair.x, pair.y}, {1.5F, 0});
  expect_values<unsigned>("uint3{7}", {triple.x, triple.y, triple.z}, {7, 0, 0});
  expect_values<int>("int4{-3}", {quadruple.x, quadruple.y, quadruple.z, quadruple.w},
                     {-3, 0, 0, 0});
}

}  // namespace
}  // namespace hipcts
