// Device code means what the same C++ means on the host.
#include "common/harness.h"

namespace hipcts {
namespace {

unsigned tree(unsigned depth, unsigned seed) {
  return depth == 0 ? seed : 3 * tree(depth - 1, seed + 1) ^ tree(depth / 2, seed * 5);
}

unsigned alternate(unsigned depth, unsigned seed, bool even) {
  if (depth == 0) return even ? seed : ~seed;
  return even ? alternate(depth - 1, seed + 7, false) * 3 + depth
              : alternate(depth - 1, seed * 5, true) ^ seed;
}

unsigned chosen_operation(unsigned choice, unsigned x) {
  return std::array{x + 1, x * x, ~x}.at(choice % 3);
}

unsigned destructors_run(unsigned choice, unsigned /*x*/) {
  return std::array{1U, 11U, 101U}.at(choice % 3);
}

unsigned leading_sum(unsigned count, unsigned x) {
  unsigned sum = 0;
  for (unsigned i = 0; i < count % 40; ++i) sum += x ^ i;
  return sum;
}

template <unsigned Size, unsigned Mask>
unsigned walk(unsigned at, unsigned x) {
  std::vector<unsigned> visited;
  while (visited.size() < 16) {
    const unsigned index = at % Size;
    at = 5 * at + ((x + index * index + std::ranges::count(visited, index)) & Mask);
    visited.push_back(index);
  }
  return at;
}

unsigned ring_sum(unsigned rounds, unsigned x) {
  std::array<unsigned, 150> ring{};
  for (unsigned i = 0; i < ring.size(); ++i) ring[i] = x ^ i;
  for (unsigned i = 0; i < rounds % 4 * ring.size(); ++i) {
    ring[i % ring.size()] += ring[(i + 1) % ring.size()] >> 1;
  }
  return std::accumulate(ring.begin(), ring.end(), 0U);
}

unsigned one_of_three_squared(unsigned choice, unsigned x) {
  std::array words{x, x + 1, x + 2};
  words.at(choice % 3) *= words.at(choice % 3);
  return words[0] + 3 * words[1] + 5 * words[2];
}

unsigned collatz(unsigned most, unsigned x) {
  x = x % 1000 + 1;
  for (unsigned steps = 0; steps < most % 64; ++steps) {
    if (x == 1) return steps;
    x = x % 2 == 0 ? x / 2 : 3 * x + 1;
  }
  return most % 64 + 1000 * x;
}

struct Row {
  RowName name;
  const char* suite;
  const char* kernel;
  unsigned (*want)(unsigned, unsigned);
  const char* promise;
};

constexpr unsigned kAll = ~0U;

const std::vector<Row> kRows{
    {"Recurses", "DeviceCall", "recursion", [](unsigned a, unsigned x) { return tree(a % 6, x); },
     "A __device__ function may call itself, to a depth that differs from lane to lane."},
    {"RecursesMutually", "DeviceCall", "mutual recursion",
     [](unsigned a, unsigned x) { return alternate(a % 6, x, true); },
     "Two __device__ functions may call each other, to a depth that differs from lane to lane."},
    {"FollowsAFunctionPointer", "DeviceCall", "function pointer", chosen_operation,
     "Each lane calls the function that its own pointer names."},
    {"FollowsAPointerInAVariable", "DeviceCall", "table of function pointers", chosen_operation,
     "A __device__ array initialized with function pointers leads to those functions."},
    {"FollowsAMemberPointer", "DeviceCall", "member function pointer", chosen_operation,
     "Each lane calls the member function that its own pointer to member names."},
    {"ReachesTheOverrider", "DeviceCall", "virtual function", chosen_operation,
     "A virtual call reaches the override of each lane's object, also through a second base."},
    {"RunsVirtualDestructors", "DeviceCall", "virtual destructor", destructors_run,
     "A virtual destructor runs that of the derived class and that of the base, once each."},
    {"GivesALambdaItsCaptures", "DeviceCall", "lambda", chosen_operation,
     "A lambda in device code sees what it captured by value, by reference or by initializer."},
    {"CopiesALargeValueInAndOut", "DeviceCall", "large value", leading_sum,
     "A struct of 160 bytes is passed and returned by value, and the caller's copy is unchanged."},
    {"PassesFortyArguments", "DeviceCall", "many arguments", leading_sum,
     "A function gets all of its arguments, even more than the registers carry."},
    {"TakesAPointerToAnyMemory", "DeviceCall", "generic pointer", one_of_three_squared,
     "One pointer parameter may lead to private, shared or global memory from lane to lane."},
    {"IndexesASmallArray", "PrivateMemory", "13 private words", walk<13, kAll>,
     "A local array of 13 words can be read and written at indices known only at run time."},
    {"IndexesBytes", "PrivateMemory", "301 private bytes", walk<301, 0xFF>,
     "A local array of 301 bytes can be read and written at indices known only at run time."},
    {"IndexesShorts", "PrivateMemory", "301 private shorts", walk<301, 0xFFFF>,
     "A local array of 301 shorts can be read and written at indices known only at run time."},
    {"IndexesSixteenKibibytes", "PrivateMemory", "2048 private long words", walk<2048, kAll>,
     "A local array of 16 KiB can be read and written at indices known only at run time."},
    {"KeepsMoreValuesThanThereAreRegisters", "PrivateMemory", "spilled values", ring_sum,
     "A thread keeps 150 values that are live at once, even if they are spilled."},
    {"LetsEachLaneLeaveALoopInItsOwnWay", "ControlFlow", "divergent loop", collatz,
     "break, continue, return and switch in a loop act on each lane alone."},
};

// The first threads all choose alike, and the rest at random. The last wave is partial.
std::vector<std::tuple<unsigned, unsigned>> inputs() {
  // Each thread of "generic pointer" needs one of 1024 words to itself.
  std::vector<std::tuple<unsigned, unsigned>> rows(by_level(300, 1000, 1000));
  Random random;
  for (unsigned i = 0; i < rows.size(); ++i) {
    const auto choice = static_cast<unsigned>(i < 192 ? i / 64 : random.bits());
    rows[i] = {choice, static_cast<unsigned>(random.bits())};
  }
  return rows;
}

CONFORMANCE_TABLE(DeviceCall) {
  for (const Row& row : kRows) {
    add_test(row.suite, row.name,
             {covers("__device__"), from_row(row.name),
              promises(row.promise,
                       hip_manual("Kernel language C++ support") + document("C++ standard"))},
             [=] {
               // Scalar registers are saved in the lanes of a vector one, active or not.
               for (const std::size_t threads : {1, 2}) {
                 expect_matches(row.kernel, row.want,
                                std::vector(threads, std::tuple{5U, 0x9E3779B9U}));
               }
               expect_matches(row.kernel, row.want, inputs());
             });
  }
}

}  // namespace
}  // namespace hipcts
