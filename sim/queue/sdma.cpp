#include "sim/queue/sdma.h"

#include <algorithm>
#include <array>

#include "sim/machine/clock.h"
#include "sim/machine/gap.h"
#include "sim/machine/planted_fault.h"

namespace hipsim {
namespace {

// The words of the packet at one position of a ring.
class Packet {
 public:
  Packet(const Queue& queue, std::uint64_t position) : queue_(queue), position_(position) {}

  std::uint32_t word(unsigned index) const {
    const Ring& ring = queue_.ring();
    return queue_.memory().read<std::uint32_t>(ring.address + (position_ + 4 * index) % ring.size);
  }

  std::uint64_t pair(unsigned index) const {
    return word(index) | std::uint64_t{word(index + 1)} << 32;
  }

  std::uint64_t field(unsigned index, unsigned first_bit, unsigned width) const {
    return word(index) >> first_bit & ((std::uint64_t{1} << width) - 1);
  }

 private:
  const Queue& queue_;
  std::uint64_t position_;
};

void copy_linear(Queue& queue, const Packet& packet) {
  static const auto& short_copy = *new FaultSite("dma:short");
  FaultSite::begin_work();
  const std::uint64_t size = packet.field(1, 0, 30) + 1;
  queue.memory().copy(packet.pair(5), packet.pair(3), short_copy.strikes() ? size - 1 : size);
}

// One side of a rectangle copy, in bytes.
struct Surface {
  std::uint64_t corner;
  std::uint64_t row_pitch;
  std::uint64_t slice_pitch;

  std::uint64_t row(std::uint64_t y, std::uint64_t z) const {
    return corner + y * row_pitch + z * slice_pitch;
  }
};

// The widths of a rectangle copy's fields. A row pitch ends its word.
struct RectangleFields {
  unsigned xy;
  unsigned z;
  unsigned row_pitch;
  unsigned slice_pitch;
};

constexpr RectangleFields kOlderRectangle{14, 11, 19, 28};
constexpr RectangleFields kRdna4Rectangle{16, 14, 16, 32};

Surface surface_at(const Packet& packet, unsigned index, const RectangleFields& bits,
                   std::uint64_t element_size) {
  Surface surface{.corner = packet.pair(index) + packet.field(index + 2, 0, bits.xy) * element_size,
                  .row_pitch = (packet.field(index + 3, 32 - bits.row_pitch, bits.row_pitch) + 1) *
                               element_size,
                  .slice_pitch = (packet.field(index + 4, 0, bits.slice_pitch) + 1) * element_size};
  surface.corner =
      surface.row(packet.field(index + 2, 16, bits.xy), packet.field(index + 3, 0, bits.z));
  return surface;
}

void copy_rectangle(Queue& queue, const Packet& packet) {
  const bool rdna4 = queue.device().architecture().generation == Generation::rdna4;
  const RectangleFields& bits = rdna4 ? kRdna4Rectangle : kOlderRectangle;
  const std::uint64_t element_size = std::uint64_t{1} << packet.field(0, 29, 3);
  const Surface from = surface_at(packet, 1, bits, element_size);
  const Surface to = surface_at(packet, 6, bits, element_size);
  const std::uint64_t width = (packet.field(11, 0, bits.xy) + 1) * element_size;
  const std::uint64_t height = packet.field(11, 16, bits.xy) + 1;
  const std::uint64_t depth = packet.field(12, 0, bits.z) + 1;
  for (std::uint64_t z = 0; z < depth; ++z) {
    for (std::uint64_t y = 0; y < height; ++y) {
      queue.memory().copy(to.row(y, z), from.row(y, z), width);
    }
  }
}

void fill(Queue& queue, const Packet& packet) {
  constexpr std::uint64_t kWholeWords = 2;
  const std::uint64_t element = packet.field(0, 30, 2);
  if (element != kWholeWords) stop_at_gap("SDMA fill size", element);
  queue.memory().fill(packet.pair(1), packet.word(3), packet.field(4, 0, 30) / 4 + 1);
}

void fence(Queue& queue, const Packet& packet) {
  queue.memory().atomic<std::uint32_t>(packet.pair(1)) = packet.word(3);
  queue.publish();
}

void trap(Queue& queue, const Packet& packet) { queue.device().interrupt(packet.field(1, 0, 28)); }

void poll(Queue& queue, const Packet& packet) {
  constexpr std::uint64_t kEqual = 3;
  // The runtime's only register poll flushes a cache on the way to the host.
  if (packet.field(0, 31, 1) == 0) return;
  const std::uint64_t comparison = packet.field(0, 28, 3);
  if (comparison != kEqual) stop_at_gap("SDMA poll function", comparison);
  const auto value = queue.memory().atomic<std::uint32_t>(packet.pair(1), Access::read);
  const std::uint32_t reference = packet.word(3);
  const std::uint32_t mask = packet.word(4);
  queue.wait_until([&] { return (value & mask) == reference; });
}

void atomic(Queue& queue, const Packet& packet) {
  constexpr std::uint64_t kAdd64 = 47;
  const std::uint64_t operation = packet.field(0, 25, 7);
  if (operation != kAdd64) stop_at_gap("SDMA atomic operation", operation);
  queue.memory().atomic<std::uint64_t>(packet.pair(1)) += packet.pair(3);
  queue.publish();
}

void timestamp(Queue& queue, const Packet& packet) {
  queue.memory().atomic<std::uint64_t>(packet.pair(1)) = wall_clock_ticks();
}

// Data caches are not simulated, but the request may name the instruction cache too.
void control_caches(Queue& queue, const Packet& packet) {
  if (packet.field(2, 16, 2) != 0) queue.device().invalidate_code();
}

struct Command {
  std::uint16_t opcode;  // the sub-opcode is the high byte
  unsigned words;
  void (*execute)(Queue&, const Packet&);
};

constexpr std::uint16_t kNop = 0;
constexpr std::array kCommands{
    Command{0x0001, 7, copy_linear},    Command{0x0401, 13, copy_rectangle},
    Command{0x0005, 4, fence},          Command{0x0006, 2, trap},
    Command{0x0008, 6, poll},           Command{0x000a, 8, atomic},
    Command{0x000b, 5, fill},           Command{0x020d, 3, timestamp},
    Command{0x0111, 5, control_caches},
};

// Returns the packet's length in words.
std::uint64_t execute(Queue& queue, const Packet& packet) {
  const auto opcode = static_cast<std::uint16_t>(packet.word(0));
  if (opcode == kNop) return 1 + packet.field(0, 16, 14);
  const auto* command = std::ranges::find(kCommands, opcode, &Command::opcode);
  if (command == kCommands.end()) stop_at_gap("SDMA opcode", opcode);
  command->execute(queue, packet);
  return command->words;
}

}  // namespace

void process_sdma_packets(Queue& queue) {
  for (std::uint64_t position = 0;;) {
    queue.wait_for_packet(position);
    position += 4 * execute(queue, Packet(queue, position));
    queue.memory().atomic<std::uint64_t>(queue.ring().read_pointer) = position;
  }
}

}  // namespace hipsim
