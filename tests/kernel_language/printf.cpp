#include <sstream>

#include "common/harness.h"
#include "common/hip/host_link.h"
#include "kernels/kernel_language/services.h"

namespace hipcts {
namespace {

const Citation kDevicePrintf =
    hip_manual("Kernel language C++ support, printf") + cuda_guide("Formatted Output");

using kernels::Format;

// What is on standard output once the work that `start` launches has been waited for.
std::string printed_by(const std::function<hipError_t()>& start) {
  require_hostcall();
  testing::internal::CaptureStdout();
  const hipError_t started = start();
  const hipError_t finished = hipDeviceSynchronize();
  std::string text = testing::internal::GetCapturedStdout();
  require_success(started, "hipLaunchKernel");
  require_success(finished, "hipDeviceSynchronize");
  return text;
}

struct Printing {
  RowName name;
  Format format;
  const char* handles;
  std::string want;
};

// C's printf, within what CUDA lists: no sizes but h, l and ll, and no * for a precision.
CONFORMANCE_TABLE(Printf) {
  const std::string start(198, '-');
  const std::string text = start + "%d";
  const std::vector<Printing> rows{
      {"PrintsText", Format::text, "plain text and %%", "100% plain\ttext\n"},
      {"FormatsIntegers", Format::integers, "%d, %i, %u, %o, %x, %X and %hd",
       "-1 42 4294967295 10 ff FF -3"},
      {"FormatsWideIntegers", Format::wide_integers, "%ld, %lu, %lld and %llx",
       "-5000000000 18446744073709551615 -9223372036854775808 123456789abcdef0"},
      {"ObeysFlagsAndWidths", Format::integer_flags, "an integer's flags, width and precision",
       "[    1][1    ][-0001][+1][ 1][0x10][001]"},
      {"FormatsReals", Format::reals, "%f, %e, %E, %g, %G and %a",
       "1.500000 0.13 1.234568e+04 5.000000E-01 1e-05 1E+20 0x1.8p+1   -2.000"},
      {"FormatsCharacters", Format::characters, "%c", "aZ  !"},
      {"FormatsStringsOfAnyLength", Format::strings, "%s of 0 to 200 characters",
       "|1234567|12345678|yes|" + text + "|1"},
      {"PadsAStringToItsWidth", Format::padded_strings, "%12s and the arguments after it",
       "[          ab] 1 [cd          ] 2 3 4"},
      {"CutsAStringAtItsPrecision", Format::cut_strings, "%.3s and the argument after it",
       "[abc] 1"},
      {"TakesAWidthFromAnArgument", Format::width_argument, "%*d", "[   7] 1"},
      {"FormatsAPointer", Format::pointer, "%p", ""},
      {"TakesSixteenArguments", Format::many_arguments, "sixteen arguments of mixed sizes",
       "1 2 3 4 5 6 7 8.0 9 10 11 12 13 14 15 16"},
      {"TakesAFormatFromMemory", Format::run_time_format, "a format that is not a literal",
       start + "1"},
  };
  for (const Printing& row : rows) {
    add_test("Printf", row.name,
             {covers("printf"), from_row(row.name),
              promises(fmt::format("printf in a kernel prints {} as C's printf does.", row.handles),
                       kDevicePrintf)},
             [=] {
               const Buffer<char> text_on_device(
                   std::vector(text.c_str(), text.c_str() + text.size() + 1));
               const std::string got = printed_by([&] {
                 return try_launch(kernels::print_format, {1, 1}, row.format, 1,
                                   text_on_device.data());
               });
               const std::string want = row.format == Format::pointer
                                            ? fmt::format("{}", fmt::ptr(text_on_device.data()))
                                            : row.want;
               count_values_checked(1);
               if (got != want) fail(fmt::format("printf printed \"{}\", want \"{}\"", got, want));
             });
  }
}

CONFORMANCE_TEST(
    Printf, PrintsEachCallWholeAndEachThreadsCallsInOrder, covers("printf"),
    promises(
        "When many threads call printf, no line is lost or mixed, and each thread's stay in order.",
        kDevicePrintf + document("C standard, Streams"))) {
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

}  // namespace
}  // namespace hipcts
