#include "common/hip/memory_operand.h"

#include <algorithm>
#include <utility>

#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "common/hip/status.h"
#include "common/platform/memory.h"
#include "common/program/calls.h"

namespace hipcts {
namespace {

constexpr TexelFormat kWordFormat{ChannelKind::unsigned_integer, 8 * MemoryOperand::kWordSize, 1};

// Sets only the field that belongs to the type of memory; the others are to be ignored.
template <typename HostPointer>
DriverMemoryType set_driver_address(const OperandPosition& operand, hipMemcpyKind kind,
                                    HostPointer& host, hipDeviceptr_t& device, DriverArray& array) {
  if (operand.kind == OperandKind::array) {
    array = reinterpret_cast<DriverArray>(operand.array);
    return kArrayMemory;
  }
  if (kind != hipMemcpyDefault && is_on_host(operand.kind)) {
    host = operand.base;
    return kHostMemory;
  }
  device = to_deviceptr(operand.base);
  return kind == hipMemcpyDefault ? kUnifiedMemory : kDeviceMemory;
}

template <typename Descriptor>
Descriptor driver_memcpy_rows(const MemcpyArguments& copy) {
  Descriptor d{};
  d.dstMemoryType = set_driver_address(copy.to, copy.kind, d.dstHost, d.dstDevice, d.dstArray);
  d.dstXInBytes = copy.to.offset.x;
  d.dstY = copy.to.offset.y;
  d.dstPitch = copy.to.pitch();
  d.srcMemoryType = set_driver_address(copy.from, copy.kind, d.srcHost, d.srcDevice, d.srcArray);
  d.srcXInBytes = copy.from.offset.x;
  d.srcY = copy.from.offset.y;
  d.srcPitch = copy.from.pitch();
  d.WidthInBytes = copy.box.width;
  d.Height = copy.box.height;
  return d;
}

}  // namespace

std::string_view name_of(OperandKind kind) {
  if (kind == OperandKind::array) return "Array";
  return kind == OperandKind::symbol ? "Symbol" : name_of(static_cast<MemoryKind>(kind));
}

bool is_on_host(OperandKind kind) {
  return kind == OperandKind::pinned || kind == OperandKind::registered ||
         kind == OperandKind::pageable;
}

hipMemcpyKind memcpy_kind(OperandKind to, OperandKind from) {
  if (is_on_host(from)) return is_on_host(to) ? hipMemcpyHostToHost : hipMemcpyHostToDevice;
  return is_on_host(to) ? hipMemcpyDeviceToHost : hipMemcpyDeviceToDevice;
}

void* OperandPosition::address() const {
  return base == nullptr ? nullptr : offset_by(base, extent.offset_of(offset));
}

MemoryOperand MemoryOperand::in_buffer(OperandKind kind, reference::Extent extent) {
  return in_buffer(kind, {extent, reference::Bytes(extent.size(), kPoison)}, Start::behind_guard);
}

MemoryOperand MemoryOperand::in_buffer(OperandKind kind, const reference::Volume& contents,
                                       Start start) {
  MemoryOperand operand(kind, contents.extent);
  const auto& buffer = operand.buffer_.emplace(contents.bytes, static_cast<MemoryKind>(kind), start,
                                               std::source_location::current());
  operand.base_ = is_on_host(kind) ? buffer.host() : buffer.data();
  if (kind != OperandKind::pageable) operand.kernel_address_ = buffer.data();
  return operand;
}

MemoryOperand MemoryOperand::in_word_array(reference::Extent extent, int rank) {
  const ArrayShape shape{extent.width / kWordSize, rank < 2 ? 0 : extent.height,
                         rank < 3 ? 0 : extent.depth};
  MemoryOperand operand(OperandKind::array, extent);
  operand.array_ = allocate_array(kWordFormat, shape);
  operand.word_array_shape_ = shape;
  return operand;
}

MemoryOperand MemoryOperand::in_byte_array(reference::Extent extent) {
  require_arrays();
  const hipChannelFormatDesc format{8, 0, 0, 0, hipChannelFormatKindUnsigned};
  MemoryOperand operand(OperandKind::array, extent);
  REQUIRE_HIP(
      hipMallocArray(operand.array_.out(), &format, extent.width, extent.height * extent.depth, 0));
  return operand;
}

MemoryOperand MemoryOperand::in_symbol(reference::Extent extent, SymbolAccess access) {
  MemoryOperand operand(OperandKind::symbol, extent);
  operand.base_ = operand.kernel_address_ = access.address;
  operand.symbol_ = std::move(access);
  return operand;
}

OperandPosition MemoryOperand::at(reference::Point offset) const {
  return {kind_, base_, array_, word_array_shape_ ? kWordSize : 1, extent_, offset};
}

void MemoryOperand::write(const reference::Bytes& bytes) const {
  if (buffer_) return buffer_->write(bytes);
  if (symbol_) return symbol_->write(bytes);
  if (word_array_shape_) return write_array(array_, kWordFormat, *word_array_shape_, bytes);
  const HarnessCalls unnoted;
  REQUIRE_HIP(hipMemcpy2DToArray(array_, 0, 0, bytes.data(), extent_.width, extent_.width,
                                 extent_.height * extent_.depth, hipMemcpyHostToDevice));
  REQUIRE_HIP(hipStreamSynchronize(nullptr));
}

reference::Bytes MemoryOperand::read() const {
  if (buffer_) return buffer_->read();
  if (symbol_) return symbol_->read();
  if (word_array_shape_) return read_array(array_, kWordFormat, *word_array_shape_);
  reference::Bytes bytes(extent_.size());
  const HarnessCalls unnoted;
  REQUIRE_HIP(hipMemcpy2DFromArray(bytes.data(), extent_.width, array_, 0, 0, extent_.width,
                                   extent_.height * extent_.depth, hipMemcpyDeviceToHost));
  return bytes;
}

// Positions and widths count an array's elements, and otherwise bytes. CUDA departs from that for
// memory opposite an array of wider elements, so there the pointer carries the position along x.
hipMemcpy3DParms memcpy_3d_parameters(const MemcpyArguments& copy) {
  const std::size_t element_size = std::max(copy.to.element_size, copy.from.element_size);
  const auto describe = [&](const OperandPosition& operand, hipArray_t& array,
                            hipPitchedPtr& memory, hipPos& position) {
    array = operand.array;
    position = {operand.offset.x / operand.element_size, operand.offset.y, operand.offset.z};
    if (operand.kind == OperandKind::array) return;
    const std::size_t x = element_size > 1 ? std::exchange(position.x, 0) : 0;
    memory = {offset_by(operand.base, x), operand.pitch(), operand.pitch(), operand.extent.height};
  };
  hipMemcpy3DParms p{};
  describe(copy.to, p.dstArray, p.dstPtr, p.dstPos);
  describe(copy.from, p.srcArray, p.srcPtr, p.srcPos);
  p.extent = {copy.box.width / element_size, copy.box.height, copy.box.depth};
  p.kind = copy.kind;
  return p;
}

hip_Memcpy2D driver_memcpy_2d(const MemcpyArguments& copy) {
  return driver_memcpy_rows<hip_Memcpy2D>(copy);
}

HIP_MEMCPY3D driver_memcpy_3d(const MemcpyArguments& copy) {
  auto d = driver_memcpy_rows<HIP_MEMCPY3D>(copy);
  d.dstZ = copy.to.offset.z;
  d.dstHeight = copy.to.extent.height;
  d.srcZ = copy.from.offset.z;
  d.srcHeight = copy.from.extent.height;
  d.Depth = copy.box.depth;
  return d;
}

}  // namespace hipcts
