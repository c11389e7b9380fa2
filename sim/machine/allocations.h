#pragma once

#include <cstdint>
#include <optional>
#include <string>

// What HIP has asked ROCr for, to the byte. The driver hears only of whole pages. All of this is
// safe to call from any thread.
namespace hipsim {

struct Allocation {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  bool freed = false;

  std::uint64_t end() const { return address + size; }
  bool holds(std::uint64_t byte) const { return byte - address < size; }
};

void note_allocation(const Allocation& allocation);

// Of all that start in the range. Call it before the memory goes, or another thread may be given
// the address first.
void note_free(std::uint64_t address, std::uint64_t size = 1);

// The live allocation that starts at `address`, or nearest below it.
std::optional<Allocation> allocation_from(std::uint64_t address);

// One that holds the address, or did until lately; otherwise the nearest that is live.
std::optional<Allocation> nearest_allocation(std::uint64_t address);

// "Address 0x1190 is 0 bytes after the allocation of 400 bytes at 0x1000"
std::string describe_address(std::uint64_t address);

}  // namespace hipsim
