#pragma once

#include <atomic>
#include <cstdint>
#include <string>

namespace hipsim {

// A place where the machine can be made to go wrong on purpose. See docs/faults.md.
class FaultSite {
 public:
  // Whether a fault is planted or sites are traced. Without that, nothing needs to make one.
  static bool in_use();
  static bool is_planted(std::string_view name);
  // Call it before each piece of work: sites report again once another writer has marked the trace.
  static void begin_work();

  explicit FaultSite(std::string name);

  // Notes in the trace that the site was reached, and tells whether it is the planted one.
  bool strikes() const;

 private:
  std::string name_;
  bool planted_;
  mutable std::atomic<std::uint64_t> traced_in_ = 0;
};

}  // namespace hipsim
