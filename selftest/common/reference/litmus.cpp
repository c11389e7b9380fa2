#include <gtest/gtest.h>

#include "tests/litmus/outcomes.h"

namespace hipcts::litmus {
namespace {

using namespace kernels::litmus;
using Texts = std::set<std::string>;

Texts allowed(const Shape& shape) {
  Texts texts;
  for (const Outcome outcome : interleaved_outcomes(shape)) {
    texts.insert(describe_outcome(shape, outcome));
  }
  return texts;
}

TEST(LitmusOutcomes, AreThoseOfTakingTurns) {
  EXPECT_EQ(allowed(kMessagePassing), (Texts{"r0=0 r1=-; x=1 y=1", "r0=1 r1=1; x=1 y=1"}));
  EXPECT_EQ(allowed(kStoreBuffering),
            (Texts{"r0=0 r1=1; x=1 y=1", "r0=1 r1=0; x=1 y=1", "r0=1 r1=1; x=1 y=1"}));
  EXPECT_EQ(allowed(kTwoAndTwoWrites), (Texts{"x=1 y=2", "x=2 y=1", "x=2 y=2"}));
  EXPECT_EQ(allowed(kAtomicity), (Texts{"r0=0 r1=1; x=3", "r0=2 r1=0; x=3"}));
  // Of the 16 and the 8 that the reads could give, one each is forbidden.
  EXPECT_EQ(allowed(kIndependentWrites).size(), 15U);
  EXPECT_EQ(allowed(kWriteToReadCausality).size(), 7U);
}

TEST(LitmusOutcomes, ComeWithTheProgram) {
  EXPECT_EQ(describe_shape(kMessagePassing),
            "x = 1; y.store(1, release)  ||  r0 = y.load(acquire); if (r0 % 2) r1 = x");
}

}  // namespace
}  // namespace hipcts::litmus
