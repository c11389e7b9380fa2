#pragma once

#include <functional>
#include <map>
#include <source_location>

#include "common/harness.h"
#include "kernels/litmus/stress.h"

// What all litmus tests share: their memory, their rounds, and their record.
namespace hipcts::litmus {

enum class Memory { device, fine_grained, pinned, non_coherent, managed, shared };

// "DeviceMemory" and so on.
std::string name_of(Memory memory);

// Zeroed words, for which shared memory has device memory stand in. Skips the test if the device
// has no such memory.
class Words {
 public:
  Words(Memory memory, std::size_t count);

  unsigned* data() const { return words_; }

 private:
  DeviceMemory device_;
  PinnedMemory pinned_;
  unsigned* words_ = nullptr;
};

// Skips the test unless the host may use managed memory while a kernel runs.
void require_concurrent_managed_access();

// Calls `run` with 0, 1 and so on: at least `least` times, and on a large GPU for a little longer.
void for_each_round(unsigned least, const std::function<void(unsigned round)>& run);

class Stresses {
 public:
  Stresses();

  // In odd rounds, later threads of a shape start later.
  kernels::litmus::Stress of_round(unsigned round) const;

 private:
  Buffer<unsigned long long> scratch_;
};

using Histogram = std::map<std::string, std::uint64_t>;

// Records each outcome's count, and fails the test for those that are not allowed.
void expect_allowed(const std::string& program, const Histogram& seen,
                    const std::function<bool(const std::string&)>& is_allowed,
                    std::source_location where = std::source_location::current());

// Records how often the weakened twin gave the outcome that the test forbids.
void record_twin(const Histogram& seen, const std::string& weak_outcome);

}  // namespace hipcts::litmus
