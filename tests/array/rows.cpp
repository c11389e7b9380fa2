#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/array.h"

// cudaMemcpyToArray: `count` bytes, "starting at hOffset rows and wOffset bytes from the upper left
// corner". The copy area tries these calls on arrays of one row.
namespace hipcts {
namespace {

constexpr TexelFormat kBytes{ChannelKind::unsigned_integer, 8, 1};
constexpr std::size_t kWidth = 64;
constexpr std::size_t kHeight = 8;
constexpr std::size_t kRow = 5;

// An array and host memory of one size, with different random bytes.
struct Rows {
  Rows() { write_array(array, kBytes, shape, in_array); }

  hipError_t copy(bool to_array, std::size_t column, std::size_t row, std::size_t count) {
    return to_array
               ? hipMemcpyToArray(array, column, row, on_host.data(), count, hipMemcpyHostToDevice)
               : hipMemcpyFromArray(on_host.data(), array, column, row, count,
                                    hipMemcpyDeviceToHost);
  }

  const ArrayShape shape{kWidth, kHeight};
  const Array array = allocate_array(kBytes, shape);
  reference::Bytes in_array = random_values<std::uint8_t>(kWidth * kHeight, 1);
  reference::Bytes on_host = random_values<std::uint8_t>(kWidth * kHeight, 2);
};

void copies_one_row(const std::string& function, bool to_array) {
  Rows rows;
  reference::Bytes want_on_host = rows.on_host;
  std::uint8_t* const row = &rows.in_array[kRow * kWidth];
  std::memcpy(to_array ? row : want_on_host.data(), to_array ? want_on_host.data() : row, kWidth);
  require_success(rows.copy(to_array, 0, kRow, kWidth), function);
  expect_values(function + ", the array", read_array(rows.array, kBytes, rows.shape),
                rows.in_array);
  expect_values(function + ", the host's bytes", rows.on_host, want_on_host);
}

void refuses_all_rows_at_an_offset(const std::string& function, bool to_array) {
  Rows rows;
  for (const auto& [column, row] : {std::pair{0, 1}, {4, 0}}) {
    expect_error(rows.copy(to_array, column, row, kWidth * kHeight), {hipErrorInvalidValue},
                 fmt::format("{} at column {} of row {}", function, column, row));
  }
}

CONFORMANCE_TABLE(ArrayRows) {
  for (const bool to_array : {true, false}) {
    const std::string function = to_array ? "hipMemcpyToArray" : "hipMemcpyFromArray";
    const Citation written_in = cuda_api(to_array ? "cudaMemcpyToArray" : "cudaMemcpyFromArray");
    const std::string name = test_name_for(function);
    add_test("ArrayRows", name + "CopiesTheRowAsked",
             {covers(function),
              promises(function + " starts at the row that hOffset names.", written_in)},
             [=] { copies_one_row(function, to_array); });
    add_test("ArrayRows", name + "RefusesAllRowsAtAnOffset",
             {covers(function),
              promises(function + " refuses a count that the offsets carry past the array's end.",
                       written_in + hip_api("hipErrorInvalidValue"))},
             [=] { refuses_all_rows_at_an_offset(function, to_array); });
  }
}

}  // namespace
}  // namespace hipcts
