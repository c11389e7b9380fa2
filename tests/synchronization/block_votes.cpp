#include "common/check/positions.h"
#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/synchronization/barriers.h"

namespace hipcts {
namespace {

const Citation kBlockVotes = hip_manual("HIP C++ language extensions, Synchronization functions");

// None, all, one, all but one or about half are true, and true is not always 1.
void draw_votes(std::span<int> votes, Random& random) {
  const std::vector<int> truths{1, 2, -1, 0x10000, std::numeric_limits<int>::min()};
  const std::uint64_t pattern = random.below(5);
  const std::size_t odd_one =
      random.pick<std::size_t>({0, votes.size() - 1, random.below(votes.size())});
  for (std::size_t i = 0; i < votes.size(); ++i) {
    const std::array<bool, 5> choices{false, true, i == odd_one, i != odd_one,
                                      random.below(2) == 0};
    votes[i] = choices.at(pattern) ? random.pick(truths) : 0;
  }
}

enum class VoteResult {
  count,
  truth,  // any result other than 0 counts as 1
};

void check_votes(const std::string& name, VoteResult kind,
                 int (*want)(int true_votes, int voters)) {
  load_isolated("synchronization/block_votes");
  const auto kernel = find_kernel<kernels::VotingArguments>("vote " + name);
  const unsigned blocks = by_level(2, 4, 256);
  Random random;
  for (const dim3 block : {dim3(1), dim3(31), dim3(64), dim3(65), dim3(7, 5, 3), dim3(2, 8, 16),
                           dim3(kernels::kLargestBlock)}) {
    const int voters = static_cast<int>(volume(block));
    std::vector<int> votes(std::size_t{kernels::kVotingRounds} * blocks * voters);
    std::vector<int> wanted;
    for (std::span rest(votes); !rest.empty(); rest = rest.subspan(voters)) {
      draw_votes(rest.first(voters), random);
      const auto false_votes = static_cast<int>(std::count(rest.begin(), rest.begin() + voters, 0));
      wanted.insert(wanted.end(), voters, want(voters - false_votes, voters));
    }
    const Buffer<int> predicates(votes);
    const Buffer<int> results(votes.size());
    launch(kernel, {blocks, block}, {predicates.data(), results.data()});
    std::vector<int> got = results.read();
    for (int& result : got) {
      if (kind == VoteResult::truth && result != 0 && result != poisoned<int>()) result = 1;
    }
    expect_values(fmt::format("{} of {} threads", name, voters), got, wanted);
  }
}

CONFORMANCE_TEST(
    BlockVote, CountGivesTheNumberOfTruePredicates, covers("__syncthreads_count"),
    promises(
        "__syncthreads_count gives every thread the number of the block's non-zero predicates.",
        kBlockVotes)) {
  check_votes("__syncthreads_count", VoteResult::count,
              [](int true_votes, int) { return true_votes; });
}

CONFORMANCE_TEST(
    BlockVote, AndNeedsEveryThread, covers("__syncthreads_and"),
    promises("__syncthreads_and is non-zero just if all of the block's predicates are.",
             kBlockVotes)) {
  check_votes("__syncthreads_and", VoteResult::truth,
              [](int true_votes, int voters) { return true_votes == voters ? 1 : 0; });
}

CONFORMANCE_TEST(BlockVote, OrNeedsOneThread, covers("__syncthreads_or"),
                 promises("__syncthreads_or is non-zero just if one of the block's predicates is.",
                          kBlockVotes)) {
  check_votes("__syncthreads_or", VoteResult::truth,
              [](int true_votes, int) { return true_votes != 0 ? 1 : 0; });
}

}  // namespace
}  // namespace hipcts
