// The host's compiler checks the evaluator, and its sanitizer that no program is undefined.

#include "common/harness.h"
#include "common/hip/files.h"
#include "tests/generated/programs/generate.h"
#include "tests/generated/programs/prelude.h"
#include "tests/generated/programs/source.h"

namespace hipcts::generated {
namespace {

constexpr std::string_view kHipOnTheHost = R"(
#include <array>
#include <barrier>
#include <bit>
#include <cstdio>
#include <thread>
#include <vector>
#define __global__
#define __device__
#define __shared__ static
struct Index { unsigned x; };
thread_local Index threadIdx;
std::barrier block(64);
void __syncthreads() { block.arrive_and_wait(); }
// Threads meet in sets of `width`, and each learns the words of its set.
template <int width> std::array<unsigned, width> meet(unsigned word) {
  struct Set { std::barrier<> all{width}; std::array<unsigned, width> words; };
  static Set sets[64 / width];
  Set& set = sets[threadIdx.x / width];
  set.words[threadIdx.x % width] = word;
  set.all.arrive_and_wait();
  const auto words = set.words;
  set.all.arrive_and_wait();
  return words;
}
#define __shfl_sync(mask, word, lane, width) meet<width>(word).at(lane)
unsigned __ballot_sync(unsigned, int yes) {
  unsigned votes = 0, bit = 1u << (threadIdx.x & 24);
  for (unsigned word : meet<8>(yes)) { if (word) votes |= bit; bit *= 2; }
  return votes;
}
int __popc(unsigned x) { return std::popcount(x); }
int __clz(int x) { return std::countl_zero(unsigned(x)); }
unsigned __brev(unsigned x) {
  unsigned y = 0;
  for (int i = 0; i < 32; ++i) if (x & 1u << i) y |= 0x80000000u >> i;
  return y;
}
)";

constexpr std::string_view kMain = R"(
int main() {
  static Input in[65];
  if (std::fread(in, sizeof in, 1, stdin) != 1) return 1;
  std::vector<u64> out(std::size(kernels) * 256);
  std::vector<std::jthread> threads;
  for (unsigned i = 0; i < 64; ++i) threads.emplace_back([&, i] {
    threadIdx.x = i;
    for (unsigned k = 0; k < std::size(kernels); ++k) kernels[k](in, in[64], &out[k * 256]);
  });
  threads.clear();
  std::fwrite(out.data(), sizeof(u64), out.size(), stdout);
}
)";

std::vector<std::uint64_t> run_on_host(const std::vector<Kernel>& kernels, const Inputs& inputs) {
  std::string source;
  std::string names;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    source += source_of(kernels[i], fmt::format("k{}", i));
    names += fmt::format("k{},", i);
  }
  const TemporaryFile file(fmt::format("{}{}{}decltype(&k0) kernels[] = {{{}}};{}", kHipOnTheHost,
                                       prelude_for(source), source, names, kMain));
  const TemporaryFile in({reinterpret_cast<const char*>(&inputs), sizeof inputs});
  const TemporaryFile program("");
  const TemporaryFile out("");
  const std::string command = fmt::format(
      "\"$HOST_COMPILER\" -x c++ -std=c++20 -w -pthread -fsanitize=undefined,float-cast-overflow "
      "-fno-sanitize-recover=all '{0}' -o '{1}' && '{1}' <'{2}' >'{3}'",
      file.path(), program.path(), in.path(), out.path());
  // NOLINTNEXTLINE(bugprone-command-processor)
  EXPECT_EQ(std::system(command.c_str()), 0);
  std::vector<std::uint64_t> words(kernels.size() * kMostResults * kThreads);
  read_file(out.path()).copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof words[0]);
  return words;
}

TEST(Evaluator, AgreesWithTheHostsCompiler) {
  Random random(testing::GTEST_FLAG(random_seed));  // 0 unless --gtest_random_seed is given
  const Inputs inputs = generate_inputs(random);
  std::vector<Kernel> kernels;
  for (const auto& [kind, count] :
       {std::pair(Kind::expressions, 150), std::pair(Kind::control_flow, 12),
        std::pair(Kind::arrays, 12), std::pair(Kind::many_values, 1)}) {
    for (int i = 0; i < count; ++i) kernels.push_back(generate_kernel(kind, inputs, random));
  }
  const std::vector<std::uint64_t> words = run_on_host(kernels, inputs);
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    ASSERT_TRUE(results_in(&words[i * kMostResults * kThreads], result_types_of(kernels[i])) ==
                evaluate(kernels[i], inputs))
        << source_of(kernels[i], "kernel");
  }
}

TEST(Evaluator, RefusesWhatIsUndefinedOrRounded) {
  const Expression lowest = constant(Type::i32, 0x80000000);
  const Expression minus_one = constant(Type::i32, ~Value{0});
  const Expression half = constant(Type::f16, 2047);
  for (const Expression& node :
       {binary(Op::add, lowest, minus_one), binary(Op::remainder, lowest, minus_one),
        binary(Op::divide, lowest, Value{0}), binary(Op::shift_left, minus_one, 1),
        binary(Op::shift_right, lowest, 32), cast(Type::u8, half),
        cast(Type::i32, binary(Op::add, half, 2))}) {
    const Kernel kernel{{}, {}, {}, {node}};
    EXPECT_THROW(evaluate(kernel, {}), Undefined) << source_of(kernel, "kernel");
  }
}

}  // namespace
}  // namespace hipcts::generated
