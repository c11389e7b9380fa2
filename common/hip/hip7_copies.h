#pragma once

#include <algorithm>

#include "common/hip/memory_operand.h"
#include "common/platform/hip7_memory.h"

// A copy's arguments in the forms that the batched and the 3D peer copies take.
namespace hipcts {

inline hipMemcpy3DPeerParms memcpy_3d_peer_parameters(const MemcpyArguments& copy, int to_device,
                                                      int from_device) {
  const hipMemcpy3DParms local = memcpy_3d_parameters(copy);
  hipMemcpy3DPeerParms p{};
  p.dstArray = local.dstArray;
  p.dstPos = local.dstPos;
  p.dstPtr = local.dstPtr;
  p.dstDevice = to_device;
  p.srcArray = local.srcArray;
  p.srcPos = local.srcPos;
  p.srcPtr = local.srcPtr;
  p.srcDevice = from_device;
  p.extent = local.extent;
  return p;
}

// Along x all counts an array's elements, and bytes only if there is no array.
inline hipMemcpy3DBatchOp memcpy_3d_batch_operation(const MemcpyArguments& copy) {
  const std::size_t element_size = std::max(copy.to.element_size, copy.from.element_size);
  const auto describe = [&](const OperandPosition& operand) {
    hipMemcpy3DOperand described{};
    if (operand.kind == OperandKind::array) {
      described.type = hipMemcpyOperandTypeArray;
      described.op.array = {operand.array,
                            {operand.offset.x / element_size, operand.offset.y, operand.offset.z}};
    } else {
      described.type = hipMemcpyOperandTypePointer;
      described.op.ptr.ptr = operand.address();
      described.op.ptr.rowLength = operand.pitch() / element_size;
      described.op.ptr.layerHeight = operand.extent.height;
    }
    return described;
  };
  hipMemcpy3DBatchOp operation{};
  operation.dst = describe(copy.to);
  operation.src = describe(copy.from);
  operation.extent = {copy.box.width / element_size, copy.box.height, copy.box.depth};
  operation.srcAccessOrder = hipMemcpySrcAccessOrderStream;
  return operation;
}

inline hipError_t memcpy_batch_of_one(void* to, void* from, std::size_t size, hipStream_t stream) {
  std::size_t failed = 0;
  return hipMemcpyBatchAsync(&to, &from, &size, 1, nullptr, nullptr, 0, &failed, stream);
}

inline hipError_t memcpy_3d_batch_of_one(const MemcpyArguments& copy) {
  hipMemcpy3DBatchOp operation = memcpy_3d_batch_operation(copy);
  std::size_t failed = 0;
  return hipMemcpy3DBatchAsync(1, &operation, &failed, 0, copy.stream);
}

}  // namespace hipcts
