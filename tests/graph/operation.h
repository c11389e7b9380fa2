#pragma once

#include "common/hip/memory_operand.h"
#include "tests/graph/graphs.h"

namespace hipcts::graphs {

// What a node, or a call that is captured, is to do. Kernel, host and child graph nodes store
// src * 3 + a constant in each word of dst. A batch node is a memset, one word at a time.
struct OperationSpec {
  hipGraphNodeType type;
  OperandKind dst = OperandKind::device;
  OperandKind src = OperandKind::device;
  int dimensions = 1;
  unsigned element_size = 1;  // of a memset
  bool uses_memcpy_default = false;
};

enum class ArgumentSet {
  original,
  replacement,       // other memory, values and sizes
  exec_replacement,  // the same, but a memset keeps its sizes, which instantiation has fixed
};

// The start of kernels::graph_symbol(index).
MemoryOperand symbol_operand(int index, reference::Extent extent);

// Memory for one operation, its arguments in each form that a HIP call takes, and the check of
// whether it has run.
class Operation {
 public:
  explicit Operation(const OperationSpec& spec, ArgumentSet set = ArgumentSet::original);

  // Gives the source new contents, and poisons the target.
  void reset();
  void expect_done(std::string_view when,
                   std::source_location where = std::source_location::current()) const;
  void expect_not_done(std::string_view when,
                       std::source_location where = std::source_location::current()) const;

  // A graph of one kernel node that does the operation.
  hipGraph_t child_graph();
  // Wipes all that the arguments point to, apart from the memory to work on.
  void forget_arguments();

  const OperationSpec spec;
  const void* symbol = nullptr;
  std::size_t symbol_offset = 0;
  void* dst = nullptr;
  void* src = nullptr;
  std::size_t bytes = 0;  // in a row
  hipMemcpyKind memcpy_kind{};

  hipKernelNodeParams kernel_params{};
  hipHostNodeParams host_params{};
  hipMemsetParams memset_params{};
  hipMemcpy3DParms memcpy_params{};
  HIP_MEMCPY3D driver_memcpy_params{};
  hip_Memcpy2D driver_memcpy_2d_params{};
  std::vector<BatchOperation> batch_writes;

  // triple_and_add's, laid out as HIP_LAUNCH_PARAM_BUFFER_POINTER wants them.
  struct {
    void* dst;
    void* src;
    unsigned count;
    unsigned addend;
  } arguments{};
  std::size_t arguments_size = sizeof arguments;
  void* extra[5] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                    &arguments_size, HIP_LAUNCH_PARAM_END};

 private:
  struct Shape {
    reference::Extent dst_extent, src_extent, box;
    reference::Point dst_corner, src_corner;
    dim3 grid, block;
  };
  static Shape shape_for(const OperationSpec& spec, ArgumentSet set);

  const int index_;  // of its symbol, value and host function
  const Shape shape_;
  const MemoryOperand target_;
  const MemoryOperand source_;
  reference::Bytes source_bytes_;
  int resets_ = 0;
  void* argument_pointers_[4] = {&arguments.dst, &arguments.src, &arguments.count,
                                 &arguments.addend};
  Graph child_{nullptr};
};

}  // namespace hipcts::graphs
