#include "tests/graph/operation.h"

#include "common/device/steps.h"
#include "common/hip/bytes.h"
#include "kernels/graph/nodes.h"

namespace hipcts::graphs {
namespace {

using reference::Bytes;

// No two bytes are alike, so that a wrong element size shows.
constexpr unsigned kValues[] = {0x11223344, 0xF0E1D2C3};

void transform(void* dst, const void* src, std::size_t bytes, unsigned addend) {
  for (std::size_t i = 0; i < bytes / sizeof(unsigned); ++i) {
    static_cast<unsigned*>(dst)[i] = static_cast<const unsigned*>(src)[i] * 3 + addend;
  }
}

// The function gives the addend and the user data gives the memory, so that both matter.
template <int Index>
void transform_on_host(void* data) {
  const Operation& operation = *static_cast<const Operation*>(data);
  transform(operation.dst, operation.src, operation.bytes, kValues[Index]);
}

MemoryOperand make_operand(OperandKind kind, reference::Extent extent, int symbol_index) {
  if (kind == OperandKind::symbol) return symbol_operand(symbol_index, extent);
  if (kind == OperandKind::array) return MemoryOperand::in_byte_array(extent);
  return MemoryOperand::in_buffer(kind, extent);
}

}  // namespace

MemoryOperand symbol_operand(int index, reference::Extent extent) {
  const void* symbol = kernels::graph_symbol(index);
  void* address = nullptr;
  REQUIRE_HIP(hipGetSymbolAddress(&address, symbol));
  return MemoryOperand::in_symbol(
      extent, {.address = address,
               .write = [=](const Bytes& bytes) { write_bytes(address, bytes); },
               .read = [=] { return read_bytes(address, extent.size()); }});
}

Operation::Shape Operation::shape_for(const OperationSpec& spec, ArgumentSet set) {
  const bool is_memset = spec.type == hipGraphNodeTypeMemset || spec.type == kBatchNode;
  const Shape original{.dst_extent = {96, 7, 4},
                       .src_extent = {64, 6, 5},
                       .box = {32, 3, 2},
                       .dst_corner = {4, 1, 1},
                       .src_corner = {8, 2, 2},
                       .grid = 4,
                       .block = 2};
  // This box needs both the larger grid and the larger block.
  const Shape replacement{.dst_extent = {80, 8, 5},
                          .src_extent = {72, 7, 6},
                          .box = {60, 4, 3},
                          .dst_corner = {12, 2, 2},
                          .src_corner = {4, 1, 3},
                          .grid = 5,
                          .block = 3};
  Shape shape = set == ArgumentSet::original || (set == ArgumentSet::exec_replacement && is_memset)
                    ? original
                    : replacement;
  if (spec.type == hipGraphNodeTypeMemcpy) --shape.box.width;
  if (spec.dimensions < 3) {
    shape.box.depth = 1;
    shape.dst_corner.z = shape.src_corner.z = 0;
  }
  if (spec.dimensions < 2) {
    shape.box.height = 1;
    shape.dst_corner.y = shape.src_corner.y = 0;
  }
  return shape;
}

Operation::Operation(const OperationSpec& spec, ArgumentSet set)
    : spec(spec),
      index_(set == ArgumentSet::original ? 0 : 1),
      shape_(shape_for(spec, set)),
      target_(make_operand(spec.dst, shape_.dst_extent, index_)),
      source_(make_operand(spec.src, shape_.src_extent, index_)) {
  memcpy_kind =
      spec.uses_memcpy_default ? hipMemcpyDefault : hipcts::memcpy_kind(spec.dst, spec.src);
  const MemcpyArguments copy{.to = target_.at(shape_.dst_corner),
                             .from = source_.at(shape_.src_corner),
                             .box = shape_.box,
                             .kind = memcpy_kind};
  memcpy_params = memcpy_3d_parameters(copy);
  driver_memcpy_params = driver_memcpy_3d(copy);
  driver_memcpy_2d_params = driver_memcpy_2d(copy);

  dst = copy.to.address();
  src = copy.from.address();
  bytes = shape_.box.width;
  const OperandPosition& in_symbol = spec.dst == OperandKind::symbol ? copy.to : copy.from;
  symbol = kernels::graph_symbol(index_);
  symbol_offset = in_symbol.extent.offset_of(in_symbol.offset);

  arguments = {dst, src, static_cast<unsigned>(bytes / sizeof(unsigned)), kValues[index_]};
  kernel_params = kernel_parameters(address_of(kernels::triple_and_add),
                                    {shape_.grid, shape_.block}, argument_pointers_);
  host_params = {index_ == 0 ? transform_on_host<0> : transform_on_host<1>, this};

  memset_params.dst = dst;
  memset_params.elementSize = spec.element_size;
  memset_params.value = kValues[index_] & (~0U >> (32 - 8 * spec.element_size));
  memset_params.width = bytes / spec.element_size;
  memset_params.height = shape_.box.height;
  memset_params.pitch = shape_.dst_extent.width;
  for (std::size_t i = 0; spec.type == kBatchNode && i < memset_params.width; ++i) {
    batch_writes.push_back(batched_write(static_cast<unsigned*>(dst) + i, memset_params.value));
  }
  reset();
}

void Operation::reset() {
  source_bytes_ = random_values<std::uint8_t>(shape_.src_extent.size(), 2 * resets_++ + index_);
  source_.write(source_bytes_);
  target_.write(Bytes(shape_.dst_extent.size(), kPoison));
}

void Operation::expect_done(std::string_view when, std::source_location where) const {
  reference::Volume want{shape_.dst_extent, Bytes(shape_.dst_extent.size(), kPoison)};
  if (spec.type == hipGraphNodeTypeMemcpy) {
    reference::copy_box(want, shape_.dst_corner, {shape_.src_extent, source_bytes_},
                        shape_.src_corner, shape_.box);
  } else if (spec.type == hipGraphNodeTypeMemset || spec.type == kBatchNode) {
    reference::fill_box(want, shape_.dst_corner, shape_.box, kValues[index_], spec.element_size);
  } else {
    transform(&want.bytes[shape_.dst_corner.x], &source_bytes_[shape_.src_corner.x], bytes,
              kValues[index_]);
  }
  expect_values(fmt::format("the target {}", when), target_.read(), want.bytes, where);
}

void Operation::expect_not_done(std::string_view when, std::source_location where) const {
  expect_values(fmt::format("untouched memory {}", when), target_.read(),
                Bytes(shape_.dst_extent.size(), kPoison), where);
}

hipGraph_t Operation::child_graph() {
  if (child_.get() == nullptr) {
    child_ = Graph();
    child_.add(kernel_params);
  }
  return child_;
}

void Operation::forget_arguments() {
  arguments = {};
  kernel_params = {};
  host_params = {};
  memset_params = {};
  memcpy_params = {};
  driver_memcpy_params = {};
  driver_memcpy_2d_params = {};
  std::ranges::fill(batch_writes, BatchOperation{});
  child_.reset();
}

}  // namespace hipcts::graphs
