#include <hip/hip_vector_types.h>

#include "common/harness.h"
#include "tests/vector_types/checks.h"

namespace hipcts::vectors {
namespace {

using reference::ComponentType;

template <typename T>
constexpr ComponentType kComponent{std::is_floating_point_v<T> ? ComponentType::kReal
                                   : std::is_signed_v<T>       ? ComponentType::kSigned
                                                               : ComponentType::kUnsigned,
                                   sizeof(T)};

// The name ends in the number of components.
template <typename Vector, typename Component>
VectorType row(const RowName& name, const char* make_function) {
  return {name,           make_function,  kComponent<Component>, name.back() - '0',
          sizeof(Vector), alignof(Vector)};
}

// These two tables mirror the lists in kernels/vector_types/rows.h.
const std::vector<VectorType> kCommonTypes{
    row<int1, int>("int1", "make_int1"),
    row<int2, int>("int2", "make_int2"),
    row<int3, int>("int3", "make_int3"),
    row<int4, int>("int4", "make_int4"),
    row<float1, float>("float1", "make_float1"),
    row<float2, float>("float2", "make_float2"),
    row<float3, float>("float3", "make_float3"),
    row<float4, float>("float4", "make_float4"),
    row<double1, double>("double1", "make_double1"),
    row<double2, double>("double2", "make_double2"),
    row<double3, double>("double3", "make_double3"),
    row<double4, double>("double4", "make_double4"),
};

const std::vector<VectorType> kOtherTypes{
    row<char1, signed char>("char1", "make_char1"),
    row<char2, signed char>("char2", "make_char2"),
    row<char3, signed char>("char3", "make_char3"),
    row<char4, signed char>("char4", "make_char4"),
    row<uchar1, unsigned char>("uchar1", "make_uchar1"),
    row<uchar2, unsigned char>("uchar2", "make_uchar2"),
    row<uchar3, unsigned char>("uchar3", "make_uchar3"),
    row<uchar4, unsigned char>("uchar4", "make_uchar4"),
    row<short1, short>("short1", "make_short1"),
    row<short2, short>("short2", "make_short2"),
    row<short3, short>("short3", "make_short3"),
    row<short4, short>("short4", "make_short4"),
    row<ushort1, unsigned short>("ushort1", "make_ushort1"),
    row<ushort2, unsigned short>("ushort2", "make_ushort2"),
    row<ushort3, unsigned short>("ushort3", "make_ushort3"),
    row<ushort4, unsigned short>("ushort4", "make_ushort4"),
    row<uint1, unsigned>("uint1", "make_uint1"),
    row<uint2, unsigned>("uint2", "make_uint2"),
    row<uint3, unsigned>("uint3", "make_uint3"),
    row<uint4, unsigned>("uint4", "make_uint4"),
    row<long1, long>("long1", "make_long1"),
    row<long2, long>("long2", "make_long2"),
    row<long3, long>("long3", "make_long3"),
    row<long4, long>("long4", "make_long4"),
    row<ulong1, unsigned long>("ulong1", "make_ulong1"),
    row<ulong2, unsigned long>("ulong2", "make_ulong2"),
    row<ulong3, unsigned long>("ulong3", "make_ulong3"),
    row<ulong4, unsigned long>("ulong4", "make_ulong4"),
    row<longlong1, long long>("longlong1", "make_longlong1"),
    row<longlong2, long long>("longlong2", "make_longlong2"),
    row<longlong3, long long>("longlong3", "make_longlong3"),
    row<longlong4, long long>("longlong4", "make_longlong4"),
    row<ulonglong1, unsigned long long>("ulonglong1", "make_ulonglong1"),
    row<ulonglong2, unsigned long long>("ulonglong2", "make_ulonglong2"),
    row<ulonglong3, unsigned long long>("ulonglong3", "make_ulonglong3"),
    row<ulonglong4, unsigned long long>("ulonglong4", "make_ulonglong4"),
};

const Citation kCudaVectors = cuda_guide("Built-in Vector Types");
const Citation kDeclaredOperators = document(
    "no document; amd_hip_vector_types.h declares the operators, and C++ defines them for each "
    "component");

void add_type_tests(const VectorType& type) {
  const Trait level = from_level(type.name == "float4" ? Level::smoke : Level::standard);
  add_test("VectorLayout", type.name,
           {covers("HIP_vector_type"),
            promises(type.name + " has CUDA's size and alignment, on the device and on the host.",
                     kCudaVectors),
            from_row(type.name), level},
           [type] { check_layout(type); });
  add_test("VectorMembers", type.name,
           {covers("HIP_vector_type", type.make_function),
            promises(fmt::format("{} sets the members in order, and each can be read and written.",
                                 type.make_function),
                     kCudaVectors),
            from_row(type.name), level},
           [type] { check_make_and_members(type); });
  add_test(
      "VectorOperators", type.name,
      {covers("HIP_vector_type"),
       promises("The operators of " + type.name + " act on each component as C++'s do on a scalar.",
                kDeclaredOperators),
       from_row(type.name), level},
      [type] {
        require_amd("operators of vector types");
        check_operators(type);
      });
}

CONFORMANCE_TABLE(VectorTypes) {
  for (const VectorType& type : kCommonTypes) add_type_tests(type);
  for (const VectorType& type : kOtherTypes) add_type_tests(type);
}

// amd_hip_vector_types.h declares it beside the other operators with a scalar on the left.
CONFORMANCE_TEST(VectorOperators, ShiftAScalarLeft, covers("HIP_vector_type"),
                 promises("unsigned << uint2 shifts the scalar by each component.",
                          kDeclaredOperators),
                 from_level(Level::standard)) {
  require_amd("operators of vector types");
  load_isolated("vector_types/scalar_shift");
  using Pair = std::array<unsigned, 2>;
  const auto shifted = [](unsigned a, Pair b) { return Pair{a << b[0], a << b[1]}; };
  expect_result_type("unsigned << uint2");
  expect_matches("unsigned << uint2", shifted,
                 combinations(key_values<unsigned>(), std::vector<Pair>{{0, 31}, {1, 16}, {7, 0}}));
}

void check_beside_headers(const std::string& library, bool assigns) {
  load_isolated("vector_types/" + library);
  for (VectorType type : kCommonTypes) {
    type.prefix = library + ": ";
    type.assigns = assigns;
    check_make_and_members(type);
    if (kAmd) check_operators(type);
  }
}

CONFORMANCE_TABLE(HeadersTogether) {
  struct Row {
    RowName name;
    const char* headers;
    const char* library;
    bool assigns;
  };
  const Row rows[] = {
      {.name = "EveryHeaderLeavesVectorExpressionsAlone",
       .headers = "all of HIP's device headers",
       .library = "every_header",
       .assigns = false},
      {.name = "EveryHeaderLeavesVectorAssignmentsAlone",
       .headers = "all of HIP's device headers",
       .library = "every_header_assigning",
       .assigns = true},
      {.name = "HeadersOfRealsLeaveVectorsAlone",
       .headers = "the headers of fp6, fp8, half and bfloat16",
       .library = "headers_of_reals",
       .assigns = true},
  };
  for (const Row& test : rows) {
    const Trait promise = promises(
        fmt::format("Vector {} compile and keep their meaning after {}.",
                    test.assigns ? "expressions and assignments" : "expressions", test.headers),
        document("no document; a program may include any of HIP's public headers together"));
    add_test("HeadersTogether", test.name,
             {covers("HIP_vector_type"), promise, from_row(test.name), from_level(Level::standard)},
             [test] { check_beside_headers(test.library, test.assigns); });
  }
}

}  // namespace
}  // namespace hipcts::vectors
