// What threads tell each other: by votes at a barrier, and by writes in front of a fence.
#include "common/check/positions.h"
#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/synchronization/barriers.h"

namespace hipcts {
namespace {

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

// With `is_truth`, any result other than 0 counts as 1.
void check_votes(const std::string& name, bool is_truth, int (*want)(int ayes, int voters)) {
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
      const auto noes = static_cast<int>(std::count(rest.begin(), rest.begin() + voters, 0));
      wanted.insert(wanted.end(), voters, want(voters - noes, voters));
    }
    const Buffer<int> predicates(votes);
    const Buffer<int> results(votes.size());
    launch(kernel, {blocks, block}, {predicates.data(), results.data()});
    std::vector<int> got = results.read();
    for (int& result : got) {
      if (is_truth && result != 0 && result != poisoned<int>()) result = 1;
    }
    expect_values(fmt::format("{} of {} threads", name, voters), got, wanted);
  }
}

CONFORMANCE_TEST(BlockVote, CountGivesTheNumberOfTruePredicates, covers("__syncthreads_count")) {
  check_votes("__syncthreads_count", false, [](int ayes, int) { return ayes; });
}

CONFORMANCE_TEST(BlockVote, AndNeedsEveryThread, covers("__syncthreads_and")) {
  check_votes("__syncthreads_and", true,
              [](int ayes, int voters) { return ayes == voters ? 1 : 0; });
}

CONFORMANCE_TEST(BlockVote, OrNeedsOneThread, covers("__syncthreads_or")) {
  check_votes("__syncthreads_or", true, [](int ayes, int) { return ayes != 0 ? 1 : 0; });
}

constexpr unsigned kTicketBlock = 256;

// Whoever takes a team's last ticket must see every message, as each was posted before a fence.
void check_tickets(const std::string& fence, unsigned blocks, unsigned teams, unsigned team_size) {
  const auto kernel = find_kernel<kernels::TicketArguments>(fence);
  const unsigned threads = blocks * kTicketBlock;
  const Buffer<unsigned> mailboxes(threads);
  const Buffer<unsigned> collected(threads);
  for (int round = 0; round < by_level(1, 4, 1000); ++round) {
    const auto messages = random_values<unsigned>(threads, round);
    const Buffer<unsigned> posted(messages);
    const Buffer<unsigned> tickets(std::vector<unsigned>(threads / team_size));
    launch(kernel, {blocks, kTicketBlock},
           {posted.data(), mailboxes.data(), tickets.data(), collected.data(), teams, team_size});
    if (!expect_values("messages posted before " + fence, collected.read(), messages)) return;
  }
}

CONFORMANCE_TEST(Fence, OrdersWritesWithinABlock, covers("__threadfence_block")) {
  check_tickets("__threadfence_block", by_level(4, 16, 1024), kTicketBlock / 8, 8);
}

CONFORMANCE_TEST(Fence, OrdersWritesAcrossBlocks, covers("__threadfence")) {
  const unsigned blocks = by_level(4, 32, 1024);
  check_tickets("__threadfence", blocks, kTicketBlock, blocks);
}

CONFORMANCE_TEST(Fence, OrdersWritesBetweenARunningKernelAndTheHost,
                 covers("__threadfence_system")) {
  constexpr unsigned kHostAdds = 1000;
  const unsigned turns = 2 * by_level(4, 16, 2000);
  const Buffer<kernels::Correspondence> buffer(std::vector<kernels::Correspondence>(1),
                                               MemoryKind::pinned);
  kernels::Correspondence& shared = *buffer.host();
  const std::atomic_ref turn(shared.turn);
  launch(kernels::correspond, {1, 1}, buffer.data(), turns);
  std::vector<unsigned> seen;
  for (unsigned mine = 1; mine < turns; mine += 2) {
    if (!eventually([&] { return turn == mine; }))
      throw Failure("the kernel did not take its turn");
    for (unsigned& word : shared.letter) seen.push_back(std::exchange(word, word + kHostAdds));
    turn = mine + 1;
  }
  expect_each("words written before __threadfence_system", seen,
              [](std::size_t i) { return i / kernels::kLetterWords * (kHostAdds + 1) + 1; });
}

}  // namespace
}  // namespace hipcts
