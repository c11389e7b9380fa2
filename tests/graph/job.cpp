#include "tests/graph/job.h"

#include "common/device/steps.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/memory.h"
#include "kernels/graph/nodes.h"

namespace hipcts::graphs {
namespace {

using Kind = Work::Kind;
using reference::Bytes;

// No two bytes are alike, so that a wrong element size shows.
constexpr unsigned kValues[] = {0x11223344, 0xF0E1D2C3};

void transform(void* to, const void* from, std::size_t bytes, unsigned addend) {
  for (std::size_t i = 0; i < bytes / sizeof(unsigned); ++i) {
    static_cast<unsigned*>(to)[i] = static_cast<const unsigned*>(from)[i] * 3 + addend;
  }
}

// The function gives the addend and the user data gives the memory, so that both matter.
template <int Index>
void transform_on_host(void* data) {
  const Job& job = *static_cast<const Job*>(data);
  transform(job.to, job.from, job.bytes, kValues[Index]);
}

bool on_host(Place place) { return place == Place::pinned || place == Place::pageable; }

hipMemcpyKind direction_of(const Work& work) {
  if (work.infers_direction) return hipMemcpyDefault;
  if (on_host(work.from)) return on_host(work.to) ? hipMemcpyHostToHost : hipMemcpyHostToDevice;
  return on_host(work.to) ? hipMemcpyDeviceToHost : hipMemcpyDeviceToDevice;
}

hipPitchedPtr pitched(const Region& region) {
  if (region.array.get() != nullptr) return {};
  return {region.base, region.extent.width, region.extent.width, region.extent.height};
}

}  // namespace

hipGraphNodeType Work::node_type() const {
  constexpr hipGraphNodeType kTypes[] = {hipGraphNodeTypeKernel, hipGraphNodeTypeHost,
                                         hipGraphNodeTypeGraph,  hipGraphNodeTypeMemcpy,
                                         hipGraphNodeTypeMemset, kBatchNode};
  return kTypes[static_cast<int>(kind)];
}

Region::Region(Place place, reference::Extent extent, int symbol_index) : extent(extent) {
  if (place == Place::symbol) {
    const void* symbol = kernels::graph_symbol(symbol_index);
    REQUIRE_HIP(hipGetSymbolAddress(reinterpret_cast<void**>(&base), symbol));
  } else if (place == Place::array) {
    require_arrays();
    const hipChannelFormatDesc format{8, 0, 0, 0, hipChannelFormatKindUnsigned};
    REQUIRE_HIP(
        hipMallocArray(array.out(), &format, extent.width, extent.height * extent.depth, 0));
  } else {
    const MemoryKind host_kind = place == Place::pinned ? MemoryKind::pinned : MemoryKind::pageable;
    base = buffer_
               .emplace(extent.size(), on_host(place) ? host_kind : MemoryKind::device,
                        std::source_location::current())
               .data();
  }
}

void Region::write(const Bytes& bytes) const {
  if (buffer_) return buffer_->write(bytes);
  if (base != nullptr) return write_bytes(base, bytes);
  REQUIRE_HIP(hipMemcpy2DToArray(array, 0, 0, bytes.data(), extent.width, extent.width,
                                 extent.height * extent.depth, hipMemcpyHostToDevice));
  REQUIRE_HIP(hipStreamSynchronize(nullptr));
}

Bytes Region::read() const {
  if (buffer_) return buffer_->read();
  if (base != nullptr) return read_bytes(base, extent.size());
  Bytes bytes(extent.size());
  REQUIRE_HIP(hipMemcpy2DFromArray(bytes.data(), extent.width, array, 0, 0, extent.width,
                                   extent.height * extent.depth, hipMemcpyDeviceToHost));
  return bytes;
}

Job::Shape Job::shape_for(const Work& work, Variant variant) {
  const bool fills = work.kind == Kind::fill || work.kind == Kind::writes;
  // The second shape needs both its larger grid and its larger block.
  Shape shape = variant == Variant::first || (variant == Variant::update && fills)
                    ? Shape{{96, 7, 4}, {64, 6, 5}, {32, 3, 2}, {4, 1, 1}, {8, 2, 2}, 4, 2}
                    : Shape{{80, 8, 5}, {72, 7, 6}, {60, 4, 3}, {12, 2, 2}, {4, 1, 3}, 5, 3};
  if (work.kind == Kind::copy) --shape.box.width;
  if (work.dimensions < 3) {
    shape.box.depth = 1;
    shape.to_corner.z = shape.from_corner.z = 0;
  }
  if (work.dimensions < 2) {
    shape.box.height = 1;
    shape.to_corner.y = shape.from_corner.y = 0;
  }
  return shape;
}

Job::Job(const Work& work, Variant variant)
    : work(work),
      index_(variant == Variant::first ? 0 : 1),
      shape_(shape_for(work, variant)),
      target_(work.to, shape_.to_extent, index_),
      source_(work.from, shape_.from_extent, index_) {
  const std::size_t to_offset = shape_.to_extent.offset_of(shape_.to_corner);
  const std::size_t from_offset = shape_.from_extent.offset_of(shape_.from_corner);
  if (target_.base != nullptr) to = target_.base + to_offset;
  if (source_.base != nullptr) from = source_.base + from_offset;
  symbol = kernels::graph_symbol(index_);
  symbol_offset = work.to == Place::symbol ? to_offset : from_offset;
  bytes = shape_.box.width;
  direction = direction_of(work);

  arguments = {to, from, static_cast<unsigned>(bytes / sizeof(unsigned)), kValues[index_]};
  kernel = kernel_parameters(address_of(kernels::triple_and_add), {shape_.grid, shape_.block},
                             argument_pointers_);
  host = {index_ == 0 ? transform_on_host<0> : transform_on_host<1>, this};

  fill.dst = to;
  fill.elementSize = work.element_size;
  fill.value = kValues[index_] & (~0U >> (32 - 8 * work.element_size));
  fill.width = bytes / work.element_size;
  fill.height = shape_.box.height;
  fill.pitch = shape_.to_extent.width;
  for (std::size_t i = 0; work.kind == Kind::writes && i < fill.width; ++i) {
    writes.push_back(batched_write(static_cast<unsigned*>(to) + i, fill.value));
  }
  describe_copy();
  reset();
}

void Job::describe_copy() {
  copy.dstArray = target_.array;
  copy.srcArray = source_.array;
  copy.dstPtr = pitched(target_);
  copy.srcPtr = pitched(source_);
  copy.dstPos = {shape_.to_corner.x, shape_.to_corner.y, shape_.to_corner.z};
  copy.srcPos = {shape_.from_corner.x, shape_.from_corner.y, shape_.from_corner.z};
  copy.extent = {shape_.box.width, shape_.box.height, shape_.box.depth};
  copy.kind = direction;

  driver_copy.dstMemoryType = on_host(work.to) ? kHostMemory : kDeviceMemory;
  driver_copy.srcMemoryType = on_host(work.from) ? kHostMemory : kDeviceMemory;
  driver_copy.dstHost = on_host(work.to) ? target_.base : nullptr;
  driver_copy.srcHost = on_host(work.from) ? source_.base : nullptr;
  driver_copy.dstDevice = to_deviceptr(on_host(work.to) ? nullptr : target_.base);
  driver_copy.srcDevice = to_deviceptr(on_host(work.from) ? nullptr : source_.base);
  driver_copy.dstPitch = shape_.to_extent.width;
  driver_copy.srcPitch = shape_.from_extent.width;
  driver_copy.dstHeight = shape_.to_extent.height;
  driver_copy.srcHeight = shape_.from_extent.height;
  driver_copy.dstXInBytes = shape_.to_corner.x;
  driver_copy.dstY = shape_.to_corner.y;
  driver_copy.dstZ = shape_.to_corner.z;
  driver_copy.srcXInBytes = shape_.from_corner.x;
  driver_copy.srcY = shape_.from_corner.y;
  driver_copy.srcZ = shape_.from_corner.z;
  driver_copy.WidthInBytes = shape_.box.width;
  driver_copy.Height = shape_.box.height;
  driver_copy.Depth = shape_.box.depth;
}

void Job::reset() {
  source_bytes_ = random_values<std::uint8_t>(shape_.from_extent.size(), 2 * resets_++ + index_);
  source_.write(source_bytes_);
  target_.write(Bytes(shape_.to_extent.size(), kPoison));
}

void Job::expect_done(std::string_view when, std::source_location where) const {
  reference::Volume want{shape_.to_extent, Bytes(shape_.to_extent.size(), kPoison)};
  if (work.kind == Kind::copy) {
    reference::copy_box(want, shape_.to_corner, {shape_.from_extent, source_bytes_},
                        shape_.from_corner, shape_.box);
  } else if (work.kind == Kind::fill || work.kind == Kind::writes) {
    reference::fill_box(want, shape_.to_corner, shape_.box, kValues[index_], work.element_size);
  } else {
    transform(&want.bytes[shape_.to_corner.x], &source_bytes_[shape_.from_corner.x], bytes,
              kValues[index_]);
  }
  expect_values(fmt::format("the target {}", when), target_.read(), want.bytes, where);
}

void Job::expect_not_done(std::string_view when, std::source_location where) const {
  expect_values(fmt::format("untouched memory {}", when), target_.read(),
                Bytes(shape_.to_extent.size(), kPoison), where);
}

hipGraph_t Job::child() {
  if (child_.get() == nullptr) {
    child_ = Graph();
    child_.add(kernel);
  }
  return child_;
}

void Job::forget_arguments() {
  arguments = {};
  kernel = {};
  host = {};
  fill = {};
  copy = {};
  driver_copy = {};
  std::fill(writes.begin(), writes.end(), BatchOperation{});
  child_.reset();
}

}  // namespace hipcts::graphs
