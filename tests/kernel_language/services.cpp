// HIP's "Printf function", "Assert function" and "Device-side dynamic global memory allocation".
#include "kernels/kernel_language/services.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <sstream>

#include "common/harness.h"
#include "common/program/command_line.h"

namespace hipcts {
namespace {

using kernels::Format;

// What is on standard output once the work that `start` launches has been waited for.
std::string printed_by(const std::function<hipError_t()>& start) {
  testing::internal::CaptureStdout();
  const hipError_t started = start();
  const hipError_t finished = hipDeviceSynchronize();
  std::string text = testing::internal::GetCapturedStdout();
  require_success(started, "hipLaunchKernel");
  require_success(finished, "hipDeviceSynchronize");
  return text;
}

struct Printing {
  const char* promise;
  Format format;
  std::string want;
};

// C's printf, within what CUDA lists: no sizes but h, l and ll, and no * for a precision.
CONFORMANCE_TABLE(Printf) {
  const std::string start(198, '-');
  const std::string text = start + "%d";
  const std::vector<Printing> rows{
      {"PrintsText", Format::text, "100% plain\ttext\n"},
      {"FormatsIntegers", Format::integers, "-1 42 4294967295 10 ff FF -3"},
      {"FormatsWideIntegers", Format::wide_integers,
       "-5000000000 18446744073709551615 -9223372036854775808 123456789abcdef0"},
      {"ObeysFlagsAndWidths", Format::integer_flags, "[    1][1    ][-0001][+1][ 1][0x10][001]"},
      {"FormatsReals", Format::reals,
       "1.500000 0.13 1.234568e+04 5.000000E-01 1e-05 1E+20 0x1.8p+1   -2.000"},
      {"FormatsCharacters", Format::characters, "aZ  !"},
      {"FormatsStringsOfAnyLength", Format::strings, "|1234567|12345678|yes|" + text + "|1"},
      {"PadsAStringToItsWidth", Format::padded_strings, "[          ab] 1 [cd          ] 2 3 4"},
      {"CutsAStringAtItsPrecision", Format::cut_strings, "[abc] 1"},
      {"TakesAWidthFromAnArgument", Format::width_argument, "[   7] 1"},
      {"FormatsAPointer", Format::pointer, ""},
      {"TakesSixteenArguments", Format::many_arguments, "1 2 3 4 5 6 7 8.0 9 10 11 12 13 14 15 16"},
      {"TakesAFormatFromMemory", Format::run_time_format, start + "1"},
  };
  for (const Printing& row : rows) {
    add_test("Printf", row.promise, {covers("printf")}, [=] {
      const Buffer<char> there(std::vector(text.c_str(), text.c_str() + text.size() + 1));
      const std::string got = printed_by(
          [&] { return try_launch(kernels::print_format, {1, 1}, row.format, 1, there.data()); });
      const std::string want =
          row.format == Format::pointer ? fmt::format("{}", fmt::ptr(there.data())) : row.want;
      count_values_checked(1);
      if (got != want) fail(fmt::format("printf printed \"{}\", want \"{}\"", got, want));
    });
  }
}

CONFORMANCE_TEST(Printf, PrintsEachCallWholeAndEachThreadsCallsInOrder, covers("printf")) {
  constexpr unsigned kBlock = 100;
  constexpr unsigned kLines = 3;
  const unsigned blocks = by_level(1, 4, 16);
  std::istringstream output(
      printed_by([&] { return try_launch(kernels::print_lines, {blocks, kBlock}, kLines); }));
  std::vector<unsigned> lines(std::size_t{blocks} * kBlock);
  for (std::string line; std::getline(output, line);) {
    const std::size_t thread = std::strtoul(line.c_str(), nullptr, 10) % lines.size();
    ASSERT_EQ(line,
              fmt::format("{} {} {}", thread, lines[thread]++, thread % 2 == 0 ? "even" : "odd"));
  }
  expect_each("lines printed", lines,
              [](std::size_t thread) { return thread % 3 == 0 ? 0 : kLines; });
}

using Stopper = void (*)(int, int*);
constexpr unsigned kStopperBlock = 128;

void expect_goes_on(Stopper kernel) {
  const Buffer<int> passed(kStopperBlock);
  launch(kernel, {1, kStopperBlock}, 7, passed.data());
  expect_all("threads that went on", passed.read(), 1);
}

constexpr const char* kChildVariable = "HIPCTS_STOPPING_CHILD";
constexpr const char* kChildIsReady = "launching the kernel that stops";

[[noreturn]] void stop_this_process(Stopper kernel) {
  expect_goes_on(kernel);
  const Buffer<int> passed(kStopperBlock);
  std::puts(kChildIsReady);
  launch(kernel, {1, kStopperBlock}, 8, passed.data());
  const bool stopped = hipDeviceSynchronize() != hipSuccess;
  std::fflush(nullptr);
  _exit(stopped ? 0 : 1);
}

// Either the next wait fails or the process aborts, so the running test is started again in a
// child process. Gives that one's output.
std::string expect_stops(Stopper kernel) {
  if (std::getenv(kChildVariable) != nullptr) stop_this_process(kernel);
  std::string command = fmt::format("ulimit -c 0; {}=1 exec /proc/{}/exe 2>&1 --fresh-test={}",
                                    kChildVariable, getpid(), current_test_name());
  for (const std::string& argument : settings_as_arguments()) command += " " + argument;
  std::FILE* const child = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
  if (child == nullptr) throw HarnessError("cannot start a child process");
  std::string output;
  for (int c = 0; (c = std::fgetc(child)) != EOF;) output += static_cast<char>(c);
  const int status = pclose(child);
  const bool stopped = status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
  count_values_checked(1);
  if (!stopped || output.find(kChildIsReady) == std::string::npos) {
    throw Failure(
        fmt::format("the kernel was not stopped (wait status {:#x}):\n{}", status, output));
  }
  return output;
}

CONFORMANCE_TEST(Assert, DoesNothingIfTrue, covers("assert")) {
  expect_goes_on(kernels::assert_seven);
}

CONFORMANCE_TEST(Assert, StopsTheKernelAndSaysWhereIfFalse, covers("assert", "__assert_fail"),
                 runs_alone("faults_device"), from_level(Level::standard)) {
  const std::string output = expect_stops(kernels::assert_seven);
  for (const char* const part : {"services.hip", "assert_seven", "value == 7"}) {
    if (output.find(part) == std::string::npos) fail(fmt::format("the message lacks \"{}\"", part));
  }
}

CONFORMANCE_TEST(Abort, DoesNothingUnlessReached, covers("abort")) {
  expect_goes_on(kernels::abort_unless_seven);
}

CONFORMANCE_TEST(Abort, StopsTheKernel, covers("abort"), runs_alone("faults_device"),
                 from_level(Level::standard)) {
  expect_stops(kernels::abort_unless_seven);
}

// One kernel allocates and fills the blocks, and other threads of a second read and free them.
std::vector<kernels::Block> allocate_and_free(const std::vector<std::size_t>& sizes) {
  std::vector<kernels::Block> blocks(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) blocks[i] = {poisoned<unsigned char*>(), sizes[i]};
  const auto count = static_cast<unsigned>(sizes.size());
  const Launch shape(count % 100 == 0 ? count / 100 : 1, count % 100 == 0 ? 100 : count);
  const Buffer<kernels::Block> there(blocks);
  const Buffer<unsigned> sums(count);
  launch(kernels::allocate_blocks, shape, there.data());
  launch(kernels::sum_and_free_blocks, shape, there.data(), count, sums.data());
  blocks = there.read();
  expect_each("sums of the blocks", sums.read(), [&](std::size_t reader) {
    const std::size_t owner = (reader + count - 1) % count;
    unsigned sum = 0;
    for (unsigned i = 0; blocks[owner].address != nullptr && i < sizes[owner]; ++i) {
      sum += static_cast<unsigned char>(owner + i) * (i + 1);
    }
    return sum;
  });
  return blocks;
}

void expect_apart(std::vector<kernels::Block> blocks) {
  std::ranges::sort(blocks, {}, &kernels::Block::address);
  Differences differences("malloc", std::source_location::current());
  std::uintptr_t end = 1;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const auto address = reinterpret_cast<std::uintptr_t>(blocks[i].address);
    if (address < end) {
      differences.add(i, [&] {
        return fmt::format("{} bytes at {:#x} are null or overlap", blocks[i].size, address);
      });
    }
    end = address == 0 ? 1 : address + blocks[i].size;
  }
  differences.report(blocks.size());
}

CONFORMANCE_TEST(DeviceHeap, GivesEachThreadABlockThatOutlivesTheKernel, covers("malloc", "free"),
                 from_level(Level::standard)) {
  Random random;
  for (int round = 0; round < by_level(1, 2, 100); ++round) {
    std::vector<std::size_t> sizes(200);
    for (std::size_t& size : sizes) size = 1 + random.below(std::size_t{4} << random.below(7));
    expect_apart(allocate_and_free(sizes));
  }
}

CONFORMANCE_TEST(DeviceHeap, GivesLargeBlocks, covers("malloc", "free"),
                 from_level(Level::standard)) {
  expect_apart(allocate_and_free({2048, 3072, 3073, 4096, 20000}));
}

// CUDA promises this for every block, and C for every block that an int4 fits in.
CONFORMANCE_TEST(DeviceHeap, AlignsBlocksToSixteenBytes, covers("malloc"),
                 from_level(Level::standard)) {
  std::vector<std::size_t> sizes(200);
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = 16 + i / 2;
  const std::vector<kernels::Block> blocks = allocate_and_free(sizes);
  Differences differences("alignment of malloc", std::source_location::current());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const std::size_t excess = reinterpret_cast<std::uintptr_t>(blocks[i].address) % 16;
    if (blocks[i].address != nullptr && excess == 0) continue;
    differences.add(
        i, [&] { return fmt::format("{} bytes at {}", sizes[i], fmt::ptr(blocks[i].address)); });
  }
  differences.report(blocks.size());
}

CONFORMANCE_TEST(DeviceHeap, GivesNullForMoreThanThereIsAndFreesNull, covers("malloc", "free"),
                 from_level(Level::standard)) {
  EXPECT_EQ(static_cast<void*>(allocate_and_free({std::size_t{1} << 50})[0].address), nullptr);
}

CONFORMANCE_TEST(DeviceHeap, NewAndDeleteRunConstructorsAndDestructors,
                 covers("operator new", "operator delete"), from_level(Level::standard)) {
  const Buffer<unsigned> counts(200);
  launch(kernels::make_and_delete_objects, {2, 100}, counts.data());
  expect_each("counts", counts.read(), [](std::size_t i) { return 101 * (i % 5 + 2); });
}

}  // namespace
}  // namespace hipcts
