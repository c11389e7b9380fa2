#include "common/harness.h"
#include "tests/matrix/checks.h"

// Each promise below is a test of each builtin that it applies to.
namespace hipcts::matrix {
namespace {

std::vector<Builtin> all_builtins() {
  std::vector<Builtin> builtins;
#define ROW(builtin, ...) builtins.push_back({#builtin, __VA_ARGS__})
#include "kernels/matrix/mfma_rows.h"
#include "kernels/matrix/wmma_rows.h"
#include "kernels/matrix/wmma_wave64_rows.h"
#undef ROW
  return builtins;
}

template <Topic... Topics>
bool about(const Variant& variant) {
  return ((variant.topic == Topics) || ...);
}

bool has_one_format(const Variant& variant) {
  return about<Topic::plain, Topic::formats>(variant) && variant.cbsz == variant.blgp;
}

bool is_any(const Builtin&) { return true; }
bool is_of_integers(const Builtin& builtin) { return builtin.d == kI32; }
bool is_of_reals(const Builtin& builtin) { return builtin.d != kI32; }
bool is_tied(const Builtin& builtin) { return builtin.is_tied(); }

struct Promise {
  RowName suite;
  const char* text;  // follows the builtin's name
  VariantFilter variants;
  DrawOperands operands = whole_numbers;
  bool (*applies_to)(const Builtin&) = is_any;
  void (*check)(const std::vector<Wave>&) = expect_products;
  int least_waves = 2;
  const char* written_in = nullptr;  // if not in AMD's documents
};

const Promise kPromises[] = {
    {.suite = "MatrixProduct",
     .text = "gives A * B + C, with each element in its documented lane and register.",
     .variants = about<Topic::plain>},
    {.suite = "MatrixMixedSigns",
     .text = "adds products of either sign, exactly where no sum needs rounding.",
     .variants = about<Topic::plain>,
     .operands = whole_numbers_of_either_sign,
     .applies_to = is_of_reals},
    {.suite = "MatrixValues",
     .text = "reads the sign, exponent and fraction of the formats of A and B.",
     .variants = has_one_format,
     .operands = single_products,
     .applies_to = is_of_reals,
     .least_waves = kWavesForEveryValue},
    {.suite = "MatrixAccumulation",
     .text = "takes its own result as the C of the next call in a loop.",
     .variants = about<Topic::loop>},
    {.suite = "MatrixConstant",
     .text = "adds a C that is the constant 0 or 1 to every element.",
     .variants = about<Topic::constant_c>},
    {.suite = "MatrixBroadcast",
     .text = "uses block abid of each 2^cbsz blocks of A for all of them.",
     .variants = about<Topic::broadcast>},
    {.suite = "MatrixLanePattern",
     .text = "reads B from the lanes that blgp chooses.",
     .variants = about<Topic::lane_pattern>},
    {.suite = "MatrixNegation",
     .text = "negates the operands that blgp or a minus sign names, after any absolute value.",
     .variants = about<Topic::negation>,
     .operands = whole_numbers_of_either_sign},
    {.suite = "MatrixOpsel",
     .text = "has C and D in the upper halves of their registers if opsel is set.",
     .variants = about<Topic::upper_half>},
    {.suite = "MatrixTiedHalves",
     .text = "keeps the halves of C's registers that opsel does not choose.",
     .variants = about<Topic::plain, Topic::upper_half>,
     .applies_to = is_tied,
     .check = expect_other_halves_kept,
     .written_in = "LLVM, IntrinsicsAMDGPU.td"},
    {.suite = "MatrixSignedness",
     .text = "takes A and B as signed or unsigned, each as its flag says.",
     .variants = about<Topic::signedness>},
    {.suite = "MatrixWrap",
     .text = "drops the carry of a sum that passes 32 bits, without clamp.",
     .variants = about<Topic::plain, Topic::signedness>,
     .operands = overflowing_sums,
     .applies_to = is_of_integers},
    {.suite = "MatrixClamp",
     .text = "saturates a sum that passes 32 bits, with clamp.",
     .variants = about<Topic::clamp>,
     .operands = overflowing_sums},
    {.suite = "MatrixIndexSet",
     .text = "expands A by the set of indices that cbsz and abid, or a shift, choose.",
     .variants = about<Topic::index_set>},
    {.suite = "MatrixFormats",
     .text = "takes A in the format that cbsz chooses, and B in that of blgp.",
     .variants = about<Topic::formats>},
    {.suite = "MatrixScales",
     .text = "multiplies each 32 values along k by their scale, from the chosen byte.",
     .variants = about<Topic::formats, Topic::scale_bytes>,
     .operands = scaled_whole_numbers},
    {.suite = "MatrixNoScales",
     .text = "scales nothing if both scales are the constant 0.",
     .variants = about<Topic::no_scales>,
     .written_in = "LLVM, UnscaledMFMAOptimizationPat in SIInstrInfo.td"},
};

bool applies(const Promise& promise, const Builtin& builtin) {
  const Variants variants = variants_of(builtin);
  const auto is_tested = [&](const Variant& variant) {
    return promise.variants(variant) && (variant.generations & builtin.generations) != 0;
  };
  return promise.applies_to(builtin) &&
         std::any_of(variants.list, variants.list + variants.count, is_tested);
}

Citation citation_for(const Promise& promise, const Builtin& builtin) {
  if (promise.written_in != nullptr) return document(promise.written_in);
  const Citation calculator = document("AMD Matrix Instruction Calculator");
  if (!builtin.is_cdna()) {
    return document("AMD's RDNA ISA manuals, Wave Matrix Multiply Accumulate") + calculator;
  }
  const Citation manual = document("AMD's CDNA 4 ISA manual, Matrix Arithmetic Instructions");
  return builtin.generations == kCdna4 ? manual : manual + calculator;
}

CONFORMANCE_TABLE(MatrixBuiltins) {
  const std::vector<Builtin> builtins = all_builtins();
  for (const Promise& promise : kPromises) {
    for (const Builtin& builtin : builtins) {
      if (!applies(promise, builtin)) continue;
      const std::string name(builtin.name);
      add_test(promise.suite, name.substr(std::strlen("__builtin_amdgcn_")),
               {covers(name), from_row(promise.suite),
                promises(name + " " + promise.text, citation_for(promise, builtin))},
               [&promise, builtin] {
                 const int waves = promise.least_waves * by_level(1, 2, 16);
                 promise.check(run_waves(builtin, promise.variants, promise.operands, waves));
               });
    }
  }
}

}  // namespace
}  // namespace hipcts::matrix
