#pragma once

#include "kernels/matrix/builtin.h"

// A builtin's controls must be constants, so its kernel has one call for each variant listed here.
namespace hipcts::kernels::matrix {

// What sets a variant apart from the plain call.
enum class Topic {
  plain,
  loop,
  constant_c,
  broadcast,
  lane_pattern,
  negation,
  upper_half,
  signedness,
  clamp,
  index_set,
  formats,
  scale_bytes,
  no_scales,
};

struct Variant {
  Topic topic = Topic::plain;
  Generations generations = ~0U;

  // The builtins' constant arguments.
  int cbsz = 0;
  int abid = 0;
  int blgp = 0;
  bool opsel = false;
  bool signed_a = true;
  bool signed_b = true;
  bool clamp = false;
  int scale_byte_a = 0;
  int scale_byte_b = 0;

  // Written as expressions, which the compiler may fold into the instruction.
  int constant_c = 0;
  bool negate_a = false;
  bool negate_b = false;
  bool negate_c = false;
  bool absolute_c = false;
  int index_shift = 0;
};

struct Variants {
  Variant list[48]{};
  int count = 0;

  constexpr Variant& add(Topic topic) {
    list[count].topic = topic;
    return list[count++];
  }
};

constexpr void add_dense_mfma_variants(Variants& variants, const Builtin& builtin) {
  const bool has_blocks = builtin.shape.blocks > 1;
  for (int blgp = 1; blgp < 8; ++blgp) {
    Variant& variant = variants.add(builtin.d == kF64 ? Topic::negation : Topic::lane_pattern);
    variant.blgp = blgp;
    if (builtin.d == kF64) {
      variant.generations = kFromCdna3;
    } else if (!has_blocks && builtin.a != kF32) {
      variant.generations = kUpToCdna2;
    }
  }
  if (!has_blocks || builtin.d == kF64) return;

  for (int cbsz = 1; 1 << cbsz <= builtin.shape.blocks; ++cbsz) {
    for (int abid = 0; abid < 1 << cbsz; ++abid) {
      Variant& variant = variants.add(Topic::broadcast);
      variant.cbsz = cbsz;
      variant.abid = abid;
    }
  }
  Variant& both = variants.add(Topic::lane_pattern);
  both.cbsz = both.abid = 1;
  both.blgp = 3;
}

constexpr void add_sparse_mfma_variants(Variants& variants, const Builtin& builtin) {
  // With a single set, abid must make no difference.
  for (int abid = 1; abid < std::max(builtin.index_sets(), 2); ++abid) {
    variants.add(Topic::index_set).abid = abid;
  }
  Variant& overruled = variants.add(Topic::index_set);
  overruled.cbsz = overruled.abid = 1;
}

constexpr void add_scaled_mfma_variants(Variants& variants) {
  constexpr int kFormats = 5;
  for (int pair = 0; pair < kFormats * kFormats; ++pair) {
    Variant& variant = variants.add(Topic::formats);
    variant.cbsz = pair / kFormats;
    variant.blgp = pair % kFormats;
  }
  for (int byte = 0; byte < 4; ++byte) {
    Variant& variant = variants.add(Topic::scale_bytes);
    variant.scale_byte_a = byte;
    variant.scale_byte_b = (byte + 1) % 4;
  }
  for (int format = 0; format < kFormats; ++format) {
    Variant& variant = variants.add(Topic::no_scales);
    variant.cbsz = format;
    variant.blgp = (format + 1) % kFormats;
  }
}

constexpr void add_integer_wmma_variants(Variants& variants) {
  for (int bits = 1; bits < 8; ++bits) {
    const bool clamp = (bits & 4) != 0;
    Variant& variant = variants.add(clamp ? Topic::clamp : Topic::signedness);
    variant.signed_a = (bits & 1) == 0;
    variant.signed_b = (bits & 2) == 0;
    variant.clamp = clamp;
  }
}

// The builtins take bfloat16 and fp8 as integers, which have no sign to fold.
constexpr void add_wmma_negations(Variants& variants, const Builtin& builtin) {
  if (builtin.a == kF16) {
    variants.add(Topic::negation).negate_a = true;
    variants.add(Topic::negation).negate_b = true;
  }
  if ((builtin.d == kF32 || builtin.d == kF16) && !builtin.is_sparse()) {
    variants.add(Topic::negation).negate_c = true;
    variants.add(Topic::negation).absolute_c = true;
    Variant& both = variants.add(Topic::negation);
    both.negate_c = both.absolute_c = true;
  }
}

constexpr void add_wmma_variants(Variants& variants, const Builtin& builtin) {
  if (builtin.takes_signedness()) add_integer_wmma_variants(variants);
  add_wmma_negations(variants, builtin);
  if (builtin.takes_opsel()) variants.add(Topic::upper_half).opsel = true;
  for (int set = 1; builtin.is_sparse() && set < builtin.index_sets(); ++set) {
    variants.add(Topic::index_set).index_shift = set * builtin.bits_of_index_set();
  }
}

// The plain call comes first.
constexpr Variants variants_of(const Builtin& builtin) {
  Variants variants;
  variants.add(Topic::plain);
  variants.add(Topic::loop);
  variants.add(Topic::constant_c).constant_c = 0;
  variants.add(Topic::constant_c).constant_c = 1;
  if (!builtin.is_cdna()) {
    add_wmma_variants(variants, builtin);
  } else if (builtin.is_scaled()) {
    add_scaled_mfma_variants(variants);
  } else if (builtin.is_sparse()) {
    add_sparse_mfma_variants(variants, builtin);
  } else {
    add_dense_mfma_variants(variants, builtin);
  }
  return variants;
}

}  // namespace hipcts::kernels::matrix
