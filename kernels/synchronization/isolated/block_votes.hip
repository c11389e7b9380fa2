// At -O0 these do not compile for RDNA.
#include "kernels/synchronization/exchange.h"

namespace hipcts::kernels {
namespace {

BARRIER(Count, "__syncthreads_count", __syncthreads_count(1));
BARRIER(And, "__syncthreads_and", __syncthreads_and(1));
BARRIER(Or, "__syncthreads_or", __syncthreads_or(0));

template <typename Vote>
__global__ void __launch_bounds__(kLargestBlock) vote(VotingArguments arguments) {
  const unsigned threads = gridDim.x * threads_in_block();
  for (unsigned round = 0; round < kVotingRounds; ++round) {
    const unsigned at = round * threads + rank_in_grid();
    delay_some_waves(round);
    arguments.results[at] = Vote::cast(arguments.predicates[at]);
  }
}

#define VOTE(Row, function)                                                   \
  struct Row {                                                                \
    static __device__ int cast(int predicate) { return function(predicate); } \
  };                                                                          \
  const bool k##Row##Added = add_kernel("vote " #function, vote<Row>)

VOTE(CountVote, __syncthreads_count);
VOTE(AndVote, __syncthreads_and);
VOTE(OrVote, __syncthreads_or);

}  // namespace
}  // namespace hipcts::kernels
