#include "tests/generated/listed.h"

#include "tests/generated/programs/avoidances.h"

namespace hipcts::generated {
namespace {

std::vector<ListedMiscompile> all_listed() {
  using enum Type;
  return {
      {"DividesUnsignedWithLeadingOnes",
       "An unsigned operand of / and % whose high bits are all ones is a large number.",
       {{u32, "0xfffffffdu % (u32)mine.u8s[0]", {{u8, 0, 85}}, 83},
        {u32,
         "((u32)mine.i8s[0] / ((u32)mine.u8s[1] | 1u))",
         {{u8, 1, 1}, {i8, 0, 0xfe}},
         0xfffffffe},
        {u64,
         "(u64)mine.i32s[0] / ((u64)mine.i32s[1] | 1)",
         {{i32, 0, 0xc1692740}, {i32, 1, 0xc1692740}},
         0}},
       at_each_node(avoid_known_unsigned_dividends)},
      {"DividesWordsIn64Bits",
       "A 64-bit quotient of two 32-bit values has all its bits.",
       {{i64,
         "(mine.i64s[0] >> 32) / (mine.i64s[1] >> 32)",
         {{i64, 0, 0x5555555500000000}, {i64, 1, 0x100000000}},
         0x55555555}},
       at_each_node(avoid_known_64_bit_dividends)},
      {"DividesTheLeastShortByMinusOne",
       "A quotient may need one bit more than its operands.",
       {{i32, "((i32)0xffff8000 / ((mine.i32s[0] >> 24u) | 1))", {{i32, 0, 0xfffffffe}}, 0x8000}},
       at_each_node(avoid_known_signed_dividends)},
      {"WidensTheHighByteOfAShort",
       "A short that is shifted right and made unsigned has no bits above its sixteenth.",
       {{u64,
         "((i32)((i32)(u16)(i8)((i32)mine.u16s[0] >> 8u) < (i32)(u16)mine.i32s[1]) ? "
         "(u64)mine.u16s[0] : (u64)1)",
         {{i32, 1, 0xfffffff4}, {u16, 0, 0xd28f}},
         0xd28f},
        {u32,
         "(1u + (u32)(u16)((i32)(i16)(1 + (i32)mine.i16s[0]) >> 8u))",
         {{i16, 0, 0xbf09}},
         0xffc0}},
       at_each_node(avoid_shifts_of_shorts)},
      {"MultipliesAndAdds24BitsIn64",
       "A 64-bit multiply-add takes no more of a factor than its shift or mask leaves.",
       {{u64,
         "(((u64)40u * ((mine.u64s[0] << 54u) >> 40u)) + mine.u64s[1])",
         {{u64, 0, 0x9d7cf58c5d6639af}, {u64, 1, 0xbba6d3fa0d9d5314}},
         0xbba6d3fa1e735314}},
       at_each_node(avoid_masked_64_bit_factors)},
      {"MultipliesUnsignedWithLeadingOnes",
       "The 64-bit product of an unsigned whose high bits are all ones is that of a large number.",
       {{u64, "((u64)(u32)mine.i8s[0] * (u64)255u)", {{i8, 0, 0xbe}}, 0xfeffffbe42}},
       at_each_node(avoid_known_64_bit_factors)},
      {"KeepsCrossedProductsApart",
       "The low half of a times the high half of b is not the high half of a times the low of b.",
       {{u32,
         "((1u + (u32)((i32)(i16)mine.u32s[1] * (i32)(i16)(mine.u32s[0] >> 16u))) + "
         "(u32)((i32)(i16)(mine.u32s[1] >> 16u) * (i32)(i16)mine.u32s[0]))",
         {{u32, 0, 0xc7dfc3af}, {u32, 1, 0x8be34082}},
         0xd36c86c}},
       at_each_node(avoid_two_narrow_operands)},
      {"KeepsBothHalvesOfAPackedConstant",
       "Each element of a constant vector of two shorts has its own value.",
       {{u32, "minimum_crossed_i16(0xfffffffdu, mine.u32s[0])", {{u32, 0, 0x9b1b4635}}, 0xffff9b1b},
        {i32, "(i32)add_saturating_u16(1u, (u32)mine.u8s[0])", {{u8, 0, 254}}, 255}},
       at_each_node(avoid_known_vectors)},
      {"PacksTheSignBytesOfANarrowValue",
       "The high bytes of a signed char that was widened are copies of its sign.",
       {{i32,
         "((i32)(mine.u32s[0] << 24u) | (mine.i32s[0] >> 8u))",
         {{u32, 0, 0x7ffffffe}, {i32, 0, 0xffffffff}},
         0xffffffff},
        {u32,
         "((u32)mine.u16s[1] | (((u32)argument.i8s[1] >> 16u) << 16u))",
         {{u16, 1, 1}, {i8, 1, 26}},
         1},
        {u64,
         "v45",
         {{u64, 1, 0xb19df3ddfc87223a}, {u32, 0, 0xd8c5d294}, {u8, 0, 0}, {u8, 1, 243}},
         0xd8c6c4a1,
         "u64 v31 = 0; u64 v44 = 0; u64 v45 = 0; v31 = (u64)(i8)(mine.u64s[1] >> 24u); v44 = v31; "
         "v45 = (u64)((mine.u32s[0] + (u32)((i32)mine.u8s[0] * (i32)mine.u8s[0])) + "
         "(u32)((i32)mine.u8s[1] * (i32)(u8)((u32)v31 >> 8u))); ((u64*)(out + 64))[threadIdx.x] = "
         "v44; "}},
       at_each_node(avoid_bytes_of_sign_extensions)},
      {"SelectsByTwoConditions",
       "A choice by && or || follows both of its conditions.",
       {{u32,
         "((i32)((i32)(mine.i32s[0] == 0) || mine.i32s[1]) ? (u32)argument.i64s[0] : 1u)",
         {{i32, 0, 0x1c8c1da6}, {i32, 1, 0xca35da58}, {i64, 0, 0x93e4902fcddd46bb}},
         0xcddd46bb},
        {u32,
         "((i32)(mine.i32s[0] && (i32)((i32)mine.u32s[0] != 1)) ? 1u : (u32)mine.u64s[1])",
         {{u64, 1, 0x49ab87a}, {u32, 0, 1}, {i32, 0, 0xfffffff0}},
         0x49ab87a,
         "((u32*)(out + 64))[threadIdx.x] = (u32)minimum_i32((u64)1, mine.u64s[1]); "}},
       at_each_node(avoid_branches_on_two_conditions)},
      {"FoldsConstantsIntoAVectorComparison",
       "Arithmetic with constants on the result of a vector comparison keeps each element.",
       {{u32,
         "(u32)(i8)high_half_u16(less_u16(1u, mine.u32s[1]), 0x7286eeccu)",
         {{u32, 1, 0xafcc0375}},
         51}},
       at_each_node(avoid_known_vector_comparisons),
       Danger::crashes},
      {"StoresOneByteOfEight",
       "A store to an array of eight bytes, by an index that varies, changes one of them.",
       {{u64,
         "(u64)a[7]",
         {{u32, 0, 6}, {u8, 0, 1}},
         4,
         "u8 a[8]; for (u32 i = 0; i < 8; ++i) a[i] = 37 * i + mine.u8s[0]; a[mine.u32s[0] & 7u] = "
         "1; "}},
       avoid_arrays_of_8_bytes},
      {"Divides24BitsExactly",
       "A remainder of 24 bits is less than its divisor.",
       {{u32,
         "((((u32)(u8)(mine.u32s[1] >> 16u) | ((u32)(u8)mine.u32s[1] << 8u)) | "
         "((u32)(u8)(mine.u32s[1] >> 8u) << 16u)) % ((u32)mine.u8s[0] | 1u))",
         {{u32, 1, 0x8d4cf8cc}, {u8, 0, 23}},
         22}},
       at_each_node(avoid_dividends_of_24_bits)},
      {"KeepsTheOtherTermsOfADotProduct",
       "A difference or a carry counts beside a sum of products of bytes.",
       {{u32,
         "(((mine.u32s[0] + (u32)(i32)(1u < mine.u32s[1])) + (u32)((i32)(u8)mine.u32s[0] * "
         "(i32)(u8)mine.u32s[0])) + (u32)((i32)mine.u8s[0] * (i32)mine.u8s[0]))",
         {{u32, 0, 0x395ca288}, {u32, 1, 0x3dbf2a34}, {u8, 0, 255}},
         0x395de8ca},
        {u32,
         "(((u32)((i32)0xfffffffeu * (i32)mine.i8s[0]) + (u32)((i32)mine.i8s[1] * "
         "(i32)mine.i8s[1])) + (u32)((i32)mine.i8s[0] * (i32)(i8)mine.u32s[0]))",
         {{u32, 0, 0x10000000}, {i8, 0, 0xff}, {i8, 1, 111}},
         0x3023}},
       at_each_node(avoid_other_terms_of_dot_products)},
      {"KeepsAShiftedValueAcrossSpills",
       "A 64-bit value is the same after more values than registers have been live.",
       {{u64,
         "*p",
         {{u64, 0, 0x123456789}},
         0x91a2b3c48,
         "volatile u64* p = out + 64 + threadIdx.x; volatile u32* q = (u32*)(out + 128 + "
         "threadIdx.x); const u64 a = mine.u64s[0], b = a << 3; u32 v[140]; *p = b; "
         "_Pragma(\"unroll\") for (int i = 0; i < 140; ++i) { v[i] = *q; *q = a; } "
         "_Pragma(\"unroll\") for (int i = 0; i < 140; ++i) { *q = v[i]; *q = a; } *p = b; *q = "
         "a; "}},
       at_each_node(avoid_shifts_of_shared_64_bit_values)},
      {"SaturatesOnlyTheLastSum",
       "An addition to a 64-bit product overflows only if its own sum does.",
       {{i64,
         "(i64)((i32)(((mine.u64s[0] * mine.u64s[0]) + (u64)13) < (mine.u64s[0] * mine.u64s[0])) ? "
         "(u64)0xffffffffffffffff : ((mine.u64s[0] * mine.u64s[0]) + (u64)13))",
         {{u64, 0, 0x1cebd8397b647bc5}},
         0x12c3441a3bbee5a6}},
       at_each_node(avoid_carries_of_64_bit_sums)},
      {"CompilesAValueWithAConstantHalf",
       "A 64-bit value whose low half is a constant can be used several times.",
       {{u64,
         "*p",
         {{u64, 0, 5}, {u64, 1, 3}},
         8,
         "const volatile u64* m = mine.u64s; volatile u64* p = out + 64 + threadIdx.x; u64 a = "
         "(m[0] << 32) + 256; *p = a; if (m[1]) *p = 1; *p = (a ^ m[1]) + m[1] ^ a; *p = ((m[1] | "
         "a) + m[0]) ^ a; "}},
       at_each_node(avoid_constant_low_halves),
       Danger::hangs},
      {"AddsBytesBeforeTheirCommonFactor",
       "Two products of bytes that share a factor use only those bytes.",
       {{i64,
         "(i64)(((u32)((i32)mine.i8s[0] * (i32)(i8)mine.u64s[1]) + (u32)((i32)mine.i8s[0] * "
         "(i32)(i8)((u32)mine.u64s[1] >> 16u))) + 1u)",
         {{u64, 1, 0xdcd52ed34fd61daa}, {i8, 0, 0xcb}},
         0x1a81}},
       at_each_node(avoid_two_narrow_operands)},
      {"NegatesTheLeastShort",
       "The low 16 bits of minus 0x8000 are a negative short.",
       {{u32,
         "(u32)(u8)multiply_add_in_half_crossed_i16((mine.u64s[0] * (u64)0x1fffffff), "
         "mine.u64s[1])",
         {{u64, 0, 0x8000}, {u64, 1, 0x8c97aad104bc4b89}},
         64}},
       at_each_node(avoid_shorts_of_negations)},
  };
}

}  // namespace

const std::vector<ListedMiscompile>& listed_miscompiles() {
  static const std::vector<ListedMiscompile> listed = all_listed();
  return listed;
}

}  // namespace hipcts::generated
