#pragma once

// A dma-buf is a descriptor of its exporter's memory file, opened anew. Its position is that of the
// buffer's record, on which it has a lock. Linux keeps that lock until the last copy or mapping of
// the descriptor has gone, in whichever process, so the exporter can ask whether any is left.

#include <sys/types.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace hipsim {

// What a buffer's users tell each other about it. The driver only keeps it.
struct BufferMetadata {
  std::uint64_t flags = 0;
  std::uint64_t tiling = 0;
  std::uint64_t size = 0;
  std::array<std::byte, 256> bytes{};
};

// What every process can learn about an exported buffer.
struct DmaBufferRecord {
  static constexpr std::uint64_t kSignature = 0x6675'622d'616d'6421;

  std::uint64_t signature = kSignature;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint32_t gpu_id = 0;
  std::uint32_t flags = 0;
  BufferMetadata metadata{};
};

struct DmaDescriptor {
  ino_t file;
  std::uint64_t record_offset;
  DmaBufferRecord record;
};

// Empty for any other descriptor, at the price of one fstat. Needs no driver in this process.
std::optional<DmaDescriptor> as_dma_buffer(int fd);

// These take any descriptor of the memory file. `flags` are O_RDWR and O_CLOEXEC.
int open_dma_buffer(int file, std::uint64_t record_offset, int flags);
bool dma_buffer_is_open(int file, std::uint64_t record_offset);
DmaBufferRecord read_record(int file, std::uint64_t record_offset);
void write_record(int file, std::uint64_t record_offset, const DmaBufferRecord& record);

}  // namespace hipsim
