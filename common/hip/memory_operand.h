#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <optional>
#include <string_view>

#include "common/hip/array.h"
#include "common/hip/buffer.h"
#include "common/reference/boxes.h"

// The source or destination of a copy or a memset, in any kind of memory.
namespace hipcts {

// The first five are the values of MemoryKind.
enum class OperandKind { device, pinned, registered, managed, pageable, array, symbol };

// "Device", "Array" and so on.
std::string_view name_of(OperandKind kind);
bool is_on_host(OperandKind kind);
hipMemcpyKind memcpy_kind(OperandKind to, OperandKind from);

// A position in an operand, as plain values that a test may alter. Along x, all counts bytes.
struct OperandPosition {
  OperandKind kind;
  void* base;                // null for an array
  hipArray_t array;          // null for all else
  std::size_t element_size;  // 1 unless it is an array
  reference::Extent extent;  // the width is the pitch
  reference::Point offset;

  // Null if the base is.
  void* address() const;
  std::size_t pitch() const { return extent.width; }
};

// How the tests that own a __device__ variable reach it.
struct SymbolAccess {
  void* address;
  std::function<void(const reference::Bytes&)> write;
  std::function<reference::Bytes()> read;
};

// Owns pitched bytes. write() and read() take all of them, and wait for the null stream only.
class MemoryOperand {
 public:
  static constexpr std::size_t kWordSize = 4;

  // For the kinds that a Buffer has. Without contents, it is poisoned.
  static MemoryOperand in_buffer(OperandKind kind, reference::Extent extent);
  static MemoryOperand in_buffer(OperandKind kind, const reference::Volume& contents, Start start);
  // Of `rank` dimensions and elements of kWordSize, from hipMalloc3DArray. Not yet written.
  static MemoryOperand in_word_array(reference::Extent extent, int rank);
  // Of two dimensions, with slices below each other, from hipMallocArray. Not yet written.
  static MemoryOperand in_byte_array(reference::Extent extent);
  // Not yet written.
  static MemoryOperand in_symbol(reference::Extent extent, SymbolAccess access);

  OperandPosition at(reference::Point offset) const;
  // Null for pageable memory and for an array.
  void* kernel_address() const { return kernel_address_; }

  void write(const reference::Bytes& bytes) const;
  reference::Bytes read() const;

 private:
  MemoryOperand(OperandKind kind, reference::Extent extent) : kind_(kind), extent_(extent) {}

  OperandKind kind_;
  reference::Extent extent_;
  void* base_ = nullptr;
  void* kernel_address_ = nullptr;
  std::optional<Buffer<std::uint8_t>> buffer_;
  Array array_;
  std::optional<ArrayShape> word_array_shape_;
  std::optional<SymbolAccess> symbol_;
};

// What any copy call needs.
struct MemcpyArguments {
  OperandPosition to;
  OperandPosition from;
  reference::Extent box;  // the width counts bytes
  hipMemcpyKind kind;
  hipStream_t stream = nullptr;
};

hipMemcpy3DParms memcpy_3d_parameters(const MemcpyArguments& copy);
// In these two, hipMemcpyDefault gives memory the type "unified".
hip_Memcpy2D driver_memcpy_2d(const MemcpyArguments& copy);
HIP_MEMCPY3D driver_memcpy_3d(const MemcpyArguments& copy);

}  // namespace hipcts
