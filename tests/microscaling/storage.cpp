// The functions of hip_ext_ocp.h that move bits and round nothing.
#include "common/harness.h"
#include "tests/microscaling/conversion.h"

namespace hipcts::mx {
namespace {

using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;

// A `Whole` has `Count` parts of one width, and the first is in its lowest bits.
template <typename Part, typename Whole, std::size_t Count>
struct Packed {
  static constexpr int kWidth = 8 * sizeof(Whole) / Count;

  static Part part_of(Whole whole, std::size_t index) {
    return static_cast<Part>(whole >> index * kWidth & low_bits(kWidth));
  }

  static void expect_creates(const std::string& function) {
    const std::vector<Whole> wholes = bit_patterns<Whole>();
    const auto parts_of = []<std::size_t... Index>(Whole whole, std::index_sequence<Index...>) {
      return std::tuple(part_of(whole, Index)...);
    };
    std::vector<decltype(parts_of(0, std::make_index_sequence<Count>{}))> inputs;
    inputs.reserve(wholes.size());
    for (const Whole whole : wholes)
      inputs.push_back(parts_of(whole, std::make_index_sequence<Count>{}));
    expect_values(function, map_on_device<Whole>(function, inputs), wholes);
  }

  static void expect_extracts(const std::string& function) {
    std::vector<std::size_t> indices(Count);
    std::iota(indices.begin(), indices.end(), 0);
    expect_matches(function, part_of, combinations(bit_patterns<Whole>(), indices));
  }
};

using Fp4x2 = Packed<uint8_t, uint8_t, 2>;
using Fp8x2 = Packed<uint8_t, uint16_t, 2>;
using Fp4x8 = Packed<uint8_t, uint32_t, 4>;
using Fp8x8 = Packed<uint16_t, uint64_t, 4>;

template <typename Word>
void expect_keeps_bits(const std::string& function) {
  expect_matches(function, [](Word bits) { return bits; }, bit_patterns<Word>());
}

// E8M0's NaN is an exponent of all ones, which in a float without a fraction is infinity.
void expect_embeds_scale(const std::string& function) {
  const auto bits_of_float = [](std::int8_t scale) -> uint32_t {
    return (scale == reference::kNanScale ? 255 : scale + 127) << reference::kFloat.fraction_bits;
  };
  expect_matches(function, bits_of_float, bit_patterns<std::int8_t>());
}

CONFORMANCE_TABLE(MxStorage) {
  struct Row {
    RowName function;
    const char* does;
    void (*check)(const std::string& function);
  };
  const char* const creates = "packs its arguments, with the first in the lowest bits";
  const char* const extracts = "gives the part at an index, counting from the lowest bits";
  const char* const keeps = "changes the type and keeps the bits";
  const Row rows[]{
      {"__amd_create_fp4x2", creates, Fp4x2::expect_creates},
      {"__amd_create_fp4x8", creates, Fp4x8::expect_creates},
      {"__amd_create_fp8x2", creates, Fp8x2::expect_creates},
      {"__amd_create_fp8x8", creates, Fp8x8::expect_creates},
      {"__amd_extract_fp4", extracts, Fp4x2::expect_extracts},
      {"__amd_extract_fp4x2", extracts, Fp4x8::expect_extracts},
      {"__amd_extract_fp8", extracts, Fp8x2::expect_extracts},
      {"__amd_extract_fp8x2", extracts, Fp8x8::expect_extracts},
      {"__amd_cvt_fp16_to_half", keeps, expect_keeps_bits<uint16_t>},
      {"__amd_cvt_half_to_fp16", keeps, expect_keeps_bits<uint16_t>},
      {"__amd_cvt_bf16_to_hipbf16", keeps, expect_keeps_bits<uint16_t>},
      {"__amd_cvt_hipbf16_to_bf16", keeps, expect_keeps_bits<uint16_t>},
      {"__amd_cvt_fp16x2_to_half2", keeps, expect_keeps_bits<uint32_t>},
      {"__amd_cvt_half2_to_fp16x2", keeps, expect_keeps_bits<uint32_t>},
      {"__amd_cvt_bf16x2_to_hipbf162", keeps, expect_keeps_bits<uint32_t>},
      {"__amd_cvt_hipbf162_to_bf16x2", keeps, expect_keeps_bits<uint32_t>},
      {"__amd_cvt_floatx2_to_float2", keeps, expect_keeps_bits<uint64_t>},
      {"__amd_scale_to_float", "puts the scale's E8M0 form in the exponent of a float",
       expect_embeds_scale},
  };
  for (const Row& row : rows) {
    add_test("MxStorage", row.function.substr(2),
             {covers(row.function), from_row(row.function), from_level(Level::standard),
              promises(row.function + " " + row.does + ".", hip_api(row.function))},
             [row] {
               require_microscaling();
               expect_result_type(row.function);
               row.check(row.function);
             });
  }
}

}  // namespace
}  // namespace hipcts::mx
