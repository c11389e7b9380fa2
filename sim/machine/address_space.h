#pragma once

#include <cstddef>
#include <cstdint>

namespace hipsim {

inline constexpr std::uint64_t kSharedApertureBase = std::uint64_t{1} << 48;
inline constexpr std::uint64_t kPrivateApertureBase = std::uint64_t{2} << 48;
inline constexpr std::uint64_t kApertureSize = std::uint64_t{1} << 32;
inline constexpr std::uint64_t kAddressLimit = std::uint64_t{1} << 47;  // of global memory

// What decides how a GPU's L2 treats a page.
struct PageKind {
  enum class Home : std::uint8_t { host, this_gpu, other_gpu };
  enum class Grain : std::uint8_t { uncached, fine, coarse };

  Home home = Home::host;
  Grain grain = Grain::fine;

  bool operator==(const PageKind&) const = default;
};

// A run of GPU addresses that is contiguous on the host. Empty where nothing is mapped.
struct Mapping {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  std::byte* host = nullptr;
  bool writable = false;
  PageKind kind{};
};

// What one GPU can reach. Safe to call from any thread.
class AddressSpace {
 public:
  virtual ~AddressSpace() = default;

  // The mapping that holds `address`. Callers may keep it while generation() stays the same.
  virtual Mapping find(std::uint64_t address) const = 0;

  // Changes whenever something is unmapped. The host view of an unmapped range stays accessible
  // until the dispatches that were running have ended, so checking between time slices is enough.
  virtual std::uint64_t generation() const = 0;
};

}  // namespace hipsim
