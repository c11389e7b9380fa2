#include <hip/hip_vector_types.h>

#include "common/harness.h"
#include "kernels/vector_types/rows.h"
#include "tests/vector_types/checks.h"

namespace hipcts::vectors {
namespace {

using reference::ComponentType;

template <typename T>
constexpr ComponentType kComponent{std::is_floating_point_v<T> ? ComponentType::kReal
                                   : std::is_signed_v<T>       ? ComponentType::kSigned
                                                               : ComponentType::kUnsigned,
                                   sizeof(T)};

#define RANK(name, T, rank) \
  {#name #rank, kComponent<T>, rank, sizeof(name##rank), alignof(name##rank)},
#define RANKS(name, T) RANK(name, T, 1) RANK(name, T, 2) RANK(name, T, 3) RANK(name, T, 4)

CONFORMANCE_TABLE(VectorTypes) {
  for (const VectorType& type : std::vector<VectorType>{HIPCTS_VECTOR_TYPES(RANKS)}) {
    const Trait level = from_level(type.name == "float4" ? Level::smoke : Level::standard);
    add_test("VectorLayout", type.name, {covers("HIP_vector_type"), level},
             [type] { check_layout(type); });
    add_test("VectorMembers", type.name, {covers("HIP_vector_type", "make_" + type.name), level},
             [type] { check_make_and_members(type); });
    add_test("VectorOperators", type.name, {covers("HIP_vector_type"), level}, [type] {
      require_amd("operators of vector types");
      check_operators(type);
    });
  }
}

// amd_hip_vector_types.h declares it beside the other operators with a scalar on the left.
CONFORMANCE_TEST(VectorOperators, ShiftAScalarLeft, covers("HIP_vector_type"),
                 from_level(Level::standard)) {
  require_amd("operators of vector types");
  load_isolated("vector_types/scalar_shift");
  using Pair = std::array<unsigned, 2>;
  const auto shifted = [](unsigned a, Pair b) { return Pair{a << b[0], a << b[1]}; };
  expect_result_type("unsigned << uint2");
  expect_matches("unsigned << uint2", shifted,
                 combinations(key_values<unsigned>(), std::vector<Pair>{{0, 31}, {1, 16}, {7, 0}}));
}

// Including a header must leave the others' types compiling, and meaning what they meant.
void check_beside_headers(const std::string& library, bool assigns) {
  load_isolated("vector_types/" + library);
  for (VectorType& type : std::vector<VectorType>{HIPCTS_COMMON_VECTOR_TYPES(RANKS)}) {
    type.prefix = library + ": ";
    type.assigns = assigns;
    check_make_and_members(type);
    if (kAmd) check_operators(type);
  }
}

CONFORMANCE_TABLE(HeadersTogether) {
  const std::tuple<const char*, const char*, bool> rows[] = {
      {"EveryHeaderLeavesVectorExpressionsAlone", "every_header", false},
      {"EveryHeaderLeavesVectorAssignmentsAlone", "every_header_assigning", true},
      {"HeadersOfRealsLeaveVectorsAlone", "headers_of_reals", true},
  };
  for (const auto& row : rows) {
    add_test("HeadersTogether", std::get<0>(row),
             {covers("HIP_vector_type"), from_level(Level::standard)},
             [row] { check_beside_headers(std::get<1>(row), std::get<2>(row)); });
  }
}

}  // namespace
}  // namespace hipcts::vectors
