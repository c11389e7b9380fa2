#pragma once

#include "common/check/leaks.h"
#include "common/harness.h"

namespace hipcts::lifetime {

// Cycles in a window. A test runs at least four windows. So kUsual passes the ring of 64 signals
// that AMD's runtime has for a stream, and kCostly that of 32 for an interprocess event.
inline constexpr unsigned kHostOnly = 256;
inline constexpr unsigned kUsual = 32;
inline constexpr unsigned kCostly = 12;
inline constexpr unsigned kVeryCostly = 4;

// AMD and NVIDIA give an allocation of this size a block of its own.
inline constexpr std::size_t kWholeBlock = std::size_t{2} << 20;
inline constexpr std::size_t kSmall = 1000;

inline constexpr std::string_view kTotalModule = "lifetime/total";

struct Row {
  RowName name;
  std::vector<std::string> functions;  // the last one is to give back what the others took
  void (*test)();                      // sets up, and calls expect_no_leak
  Level level = Level::standard;
};

void add_rows(const char* suite, const std::vector<Row>& rows,
              std::source_location where = std::source_location::current());

// A word of pinned memory, in which each cycle's work leaves the cycle's number.
class Result {
 public:
  unsigned* data() const { return word_.data(); }
  unsigned* host() const { return word_.host(); }

  // Launches a kernel that stores `value`, by way of `memory` if there is any.
  void enqueue(unsigned value, hipStream_t stream = nullptr, void* memory = nullptr) const;
  // Waits for the stream. Only the first wrong value fails the test, so that leaks still show.
  void expect(unsigned value, hipStream_t stream = nullptr,
              std::source_location where = std::source_location::current()) const;
  // Both of them.
  void expect_kernel_runs(unsigned value, hipStream_t stream = nullptr, void* memory = nullptr,
                          std::source_location where = std::source_location::current()) const;

 private:
  Buffer<unsigned> word_{1, MemoryKind::pinned};
  mutable bool has_failed_ = false;
};

// For a host function to store a result.
struct HostStore {
  unsigned* result;
  unsigned value;

  static void run(void* store) {
    *static_cast<HostStore*>(store)->result = static_cast<HostStore*>(store)->value;
  }
};

// Each cycle allocates, has a kernel use the memory, and frees.
void expect_no_leak_of_memory(unsigned window, const std::function<void(void**)>& allocate,
                              hipError_t (*free)(void*),
                              std::source_location where = std::source_location::current());

}  // namespace hipcts::lifetime
