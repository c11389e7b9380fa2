#include "common/harness.h"
#include "common/reference/bits.h"

namespace hipcts {
namespace {

const Citation kBitFields =
    document("no document; the definitions in HIP's amd_device_functions.h");

// Calls `add(offset, width, word)` for every field that is defined: one that ends inside the word,
// and whose offset and width each fit the 5 or 6 bits that the functions read of them.
template <typename Word, typename Add>
void for_every_field(const Add& add) {
  constexpr unsigned kBits = 8 * sizeof(Word);
  std::vector<Word> words = random_values<Word>(by_level(2, 16, 256));
  words.insert(words.begin(), {0, ~Word{0}});
  for (unsigned offset = 0; offset < kBits; ++offset) {
    for (unsigned width = 0; width < kBits && offset + width <= kBits; ++width) {
      for (const Word word : words) add(offset, width, word);
    }
  }
}

template <typename Word>
void check_extract(std::string_view name) {
  require_amd(name);
  std::vector<std::tuple<Word, unsigned, unsigned>> inputs;
  for_every_field<Word>([&](unsigned offset, unsigned width, Word word) {
    inputs.emplace_back(word, offset, width);
  });
  expect_matches(name, reference::extract_bits<Word>, inputs);
}

template <typename Word>
void check_insert(std::string_view name) {
  require_amd(name);
  std::vector<std::tuple<Word, Word, unsigned, unsigned>> inputs;
  Random random(1);
  for_every_field<Word>([&](unsigned offset, unsigned width, Word word) {
    inputs.emplace_back(word, ~word, offset, width);
    inputs.emplace_back(word, static_cast<Word>(random.bits()), offset, width);
  });
  expect_matches(name, reference::insert_bits<Word>, inputs);
}

CONFORMANCE_TEST(
    BitExtract, TakesEveryFieldOf32BitValues, covers("__bitextract_u32"),
    promises("__bitextract_u32 gives the `width` bits from `offset` up, zero-extended.",
             kBitFields)) {
  check_extract<std::uint32_t>("__bitextract_u32");
}

CONFORMANCE_TEST(
    BitExtract, TakesEveryFieldOf64BitValues, covers("__bitextract_u64"),
    promises("__bitextract_u64 gives the `width` bits from `offset` up, zero-extended.",
             kBitFields)) {
  check_extract<std::uint64_t>("__bitextract_u64");
}

CONFORMANCE_TEST(
    BitInsert, ReplacesEveryFieldOf32BitValues, covers("__bitinsert_u32"),
    promises("__bitinsert_u32 replaces the `width` bits from `offset` up, and no others.",
             kBitFields)) {
  check_insert<std::uint32_t>("__bitinsert_u32");
}

CONFORMANCE_TEST(
    BitInsert, ReplacesEveryFieldOf64BitValues, covers("__bitinsert_u64"),
    promises("__bitinsert_u64 replaces the `width` bits from `offset` up, and no others.",
             kBitFields)) {
  check_insert<std::uint64_t>("__bitinsert_u64");
}

}  // namespace
}  // namespace hipcts
