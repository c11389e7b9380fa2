#pragma once

#include <map>
#include <memory>
#include <string>

#include "sim/isa/memory/translations.h"
#include "sim/isa/units/executable.h"

namespace hipsim {

// What each wave of a strict dispatch does to global memory, for hipcts-orderings, which reads the
// lines (selftest/orderings/trace.h). They are appended to the file that HIPSIM_ORDERINGS names.
class OrderingTrace {
 public:
  // Null unless a trace is asked for.
  static std::unique_ptr<OrderingTrace> begin(const Architecture& architecture,
                                              const AddressSpace& device, u64 kernel_entry,
                                              bool groups_span_two_units);

  OrderingTrace(const Architecture& architecture, std::string heading)
      : architecture_(architecture), text_(std::move(heading)) {}
  OrderingTrace(const OrderingTrace&) = delete;
  OrderingTrace& operator=(const OrderingTrace&) = delete;
  ~OrderingTrace();

  void add_instruction(const Wave& wave, const Executable& executable);
  void add_addresses(const Wave& wave, const LaneAddresses& addresses, u64 lanes,
                     Translations& translations);

 private:
  struct OfWave {
    std::string text;
    u32 steps = 0;
    std::map<u32, u32> loaded_by;  // of a vector register, until it is first used
  };

  const Architecture& architecture_;
  std::string text_;
  std::map<const Wave*, OfWave> waves_;
};

}  // namespace hipsim
