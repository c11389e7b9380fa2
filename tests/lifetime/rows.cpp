#include "tests/lifetime/rows.h"

#include <fmt/ranges.h>

#include "common/check/usable.h"
#include "kernels/lifetime/words.h"

namespace hipcts::lifetime {

void add_rows(const char* suite, const std::vector<Row>& rows, std::source_location where) {
  for (const Row& row : rows) {
    const bool is_refusal = row.name.find("Refuses") != std::string::npos;
    const std::string promise =
        fmt::format("{} {} again and again, and the process holds no more for it.",
                    fmt::join(row.functions, ", "), is_refusal ? "can fail" : "can be called");
    add_test(suite, row.name,
             {covers_all(row.functions), from_row(row.name), from_level(row.level),
              promises(promise, hip_api(row.functions.back()))},
             row.test, where);
  }
}

void Result::enqueue(unsigned value, hipStream_t stream, void* memory) const {
  launch(kernels::store_through, {1, 1, 0, stream}, data(),
         memory != nullptr ? static_cast<unsigned*>(memory) : data(), value);
}

void Result::expect(unsigned value, hipStream_t stream, std::source_location where) const {
  require_success(hipStreamSynchronize(stream), "hipStreamSynchronize", where);
  const unsigned got = std::exchange(*host(), poisoned<unsigned>());
  if (!has_failed_) has_failed_ = !expect_number("the cycle's result", got, value, where);
}

void Result::expect_kernel_runs(unsigned value, hipStream_t stream, void* memory,
                                std::source_location where) const {
  enqueue(value, stream, memory);
  expect(value, stream, where);
}

void expect_no_leak_of_memory(unsigned window, const std::function<void(void**)>& allocate,
                              hipError_t (*free)(void*), std::source_location where) {
  const Result result;
  const auto cycle = [&](unsigned n) {
    void* memory = nullptr;
    allocate(&memory);
    require_address("the allocation", memory);
    result.expect_kernel_runs(n, nullptr, memory, where);
    require_success(free(memory), "freeing", where);
  };
  expect_no_leak(window, cycle, where);
}

}  // namespace hipcts::lifetime
