#include "tests/copy/calls.h"

#include <algorithm>

#include "common/harness.h"
#include "common/hip/hip7_copies.h"
#include "common/platform/memory.h"
#include "kernels/copy/symbols.h"

namespace hipcts {
namespace {

using Arguments = const MemcpyArguments&;

struct CopyFunction {
  const char* name;
  StreamChoice stream;
  hipError_t (*invoke)(Arguments);
};

// Functions that differ only in their stream.
struct CopyFamily {
  int rank;
  Direction direction;
  OperandKinds to;
  OperandKinds from;
  std::vector<CopyFunction> functions;
};

using KindList = std::initializer_list<OperandKind>;
constexpr KindList kHost{OperandKind::pageable, OperandKind::pinned, OperandKind::registered};
constexpr KindList kDevice{OperandKind::device, OperandKind::managed};
constexpr KindList kMemory{OperandKind::device, OperandKind::pageable, OperandKind::pinned,
                           OperandKind::registered, OperandKind::managed};
constexpr KindList kArray{OperandKind::array};
constexpr KindList kSymbol{OperandKind::symbol};

hipDeviceptr_t deviceptr(const OperandPosition& operand) { return to_deviceptr(operand.address()); }

const void* symbol(const OperandPosition& operand) {
  return operand.base == nullptr ? nullptr : kernels::symbol_in(kernels::Space::device);
}

const void* source(Arguments c) { return c.from.address(); }

// The address of a temporary, for the length of one call.
template <typename T>
const T* pointer_to(const T& value) {
  return &value;
}

hipMemcpy3DPeerParms within_one_device(Arguments c) {
  return memcpy_3d_peer_parameters(c, settings().device, settings().device);
}

std::vector<CopyFamily> memory_copies() {
  using enum Direction;
  using enum StreamChoice;
  return {
      {.rank = 1,
       .direction = by_memcpy_kind,
       .to = kMemory,
       .from = kMemory,
       .functions = {{"hipMemcpy", null_stream,
                      [](Arguments c) {
                        return hipMemcpy(c.to.address(), c.from.address(), c.box.width, c.kind);
                      }},
                     {"hipMemcpyAsync", given,
                      [](Arguments c) {
                        return hipMemcpyAsync(c.to.address(), c.from.address(), c.box.width, c.kind,
                                              c.stream);
                      }},
                     {"hipMemcpy_spt", per_thread,
                      [](Arguments c) {
                        return hipMemcpy_spt(c.to.address(), c.from.address(), c.box.width, c.kind);
                      }},
                     {"hipMemcpyAsync_spt", given_or_per_thread,
                      [](Arguments c) {
                        return hipMemcpyAsync_spt(c.to.address(), c.from.address(), c.box.width,
                                                  c.kind, c.stream);
                      }},
                     {"hipMemcpyWithStream", given,
                      [](Arguments c) {
                        return hipMemcpyWithStream(c.to.address(), c.from.address(), c.box.width,
                                                   c.kind, c.stream);
                      }}}},
      {.rank = 1,
       .direction = by_name,
       .to = kDevice,
       .from = kHost,
       .functions = {{"hipMemcpyHtoD", null_stream,
                      [](Arguments c) {
                        return hipMemcpyHtoD(deviceptr(c.to), c.from.address(), c.box.width);
                      }},
                     {"hipMemcpyHtoDAsync", given,
                      [](Arguments c) {
                        return hipMemcpyHtoDAsync(deviceptr(c.to), c.from.address(), c.box.width,
                                                  c.stream);
                      }}}},
      {.rank = 1,
       .direction = by_name,
       .to = kHost,
       .from = kDevice,
       .functions = {{"hipMemcpyDtoH", null_stream,
                      [](Arguments c) {
                        return hipMemcpyDtoH(c.to.address(), deviceptr(c.from), c.box.width);
                      }},
                     {"hipMemcpyDtoHAsync", given,
                      [](Arguments c) {
                        return hipMemcpyDtoHAsync(c.to.address(), deviceptr(c.from), c.box.width,
                                                  c.stream);
                      }}}},
      {.rank = 1,
       .direction = by_name,
       .to = kDevice,
       .from = kDevice,
       .functions = {{"hipMemcpyDtoD", null_stream,
                      [](Arguments c) {
                        return hipMemcpyDtoD(deviceptr(c.to), deviceptr(c.from), c.box.width);
                      }},
                     {"hipMemcpyDtoDAsync", given,
                      [](Arguments c) {
                        return hipMemcpyDtoDAsync(deviceptr(c.to), deviceptr(c.from), c.box.width,
                                                  c.stream);
                      }}}},
      {.rank = 1,
       .direction = by_name,
       .to = {OperandKind::device},
       .from = {OperandKind::device},
       .functions = {{"hipMemcpyPeer", null_stream,
                      [](Arguments c) {
                        return hipMemcpyPeer(c.to.address(), settings().device, c.from.address(),
                                             settings().device, c.box.width);
                      }},
                     {"hipMemcpyPeerAsync", given,
                      [](Arguments c) {
                        return hipMemcpyPeerAsync(c.to.address(), settings().device,
                                                  c.from.address(), settings().device, c.box.width,
                                                  c.stream);
                      }}}},
      {.rank = 1,
       .direction = by_addresses,
       .to = kMemory,
       .from = kMemory,
       .functions = {{"hipMemcpyBatchAsync", given,
                      [](Arguments c) {
                        return memcpy_batch_of_one(c.to.address(), c.from.address(), c.box.width,
                                                   c.stream);
                      }}}},
      {.rank = 1,
       .direction = by_memcpy_kind,
       .to = kSymbol,
       .from = kMemory,
       .functions = {{"hipMemcpyToSymbol", null_stream,
                      [](Arguments c) {
                        return hipMemcpyToSymbol(symbol(c.to), source(c), c.box.width,
                                                 c.to.offset.x, c.kind);
                      }},
                     {"hipMemcpyToSymbolAsync", given,
                      [](Arguments c) {
                        return hipMemcpyToSymbolAsync(symbol(c.to), source(c), c.box.width,
                                                      c.to.offset.x, c.kind, c.stream);
                      }},
                     {"hipMemcpyToSymbol_spt", per_thread,
                      [](Arguments c) {
                        return hipMemcpyToSymbol_spt(symbol(c.to), source(c), c.box.width,
                                                     c.to.offset.x, c.kind);
                      }},
                     {"hipMemcpyToSymbolAsync_spt", given_or_per_thread,
                      [](Arguments c) {
                        return hipMemcpyToSymbolAsync_spt(symbol(c.to), source(c), c.box.width,
                                                          c.to.offset.x, c.kind, c.stream);
                      }}}},
      {.rank = 1,
       .direction = by_memcpy_kind,
       .to = kMemory,
       .from = kSymbol,
       .functions = {{"hipMemcpyFromSymbol", null_stream,
                      [](Arguments c) {
                        return hipMemcpyFromSymbol(c.to.address(), symbol(c.from), c.box.width,
                                                   c.from.offset.x, c.kind);
                      }},
                     {"hipMemcpyFromSymbolAsync", given,
                      [](Arguments c) {
                        return hipMemcpyFromSymbolAsync(c.to.address(), symbol(c.from), c.box.width,
                                                        c.from.offset.x, c.kind, c.stream);
                      }},
                     {"hipMemcpyFromSymbol_spt", per_thread,
                      [](Arguments c) {
                        return hipMemcpyFromSymbol_spt(c.to.address(), symbol(c.from), c.box.width,
                                                       c.from.offset.x, c.kind);
                      }},
                     {"hipMemcpyFromSymbolAsync_spt", given_or_per_thread,
                      [](Arguments c) {
                        return hipMemcpyFromSymbolAsync_spt(c.to.address(), symbol(c.from),
                                                            c.box.width, c.from.offset.x, c.kind,
                                                            c.stream);
                      }}}},
      {.rank = 2,
       .direction = by_memcpy_kind,
       .to = kMemory,
       .from = kMemory,
       .functions = {{"hipMemcpy2D", null_stream,
                      [](Arguments c) {
                        return hipMemcpy2D(c.to.address(), c.to.pitch(), c.from.address(),
                                           c.from.pitch(), c.box.width, c.box.height, c.kind);
                      }},
                     {"hipMemcpy2DAsync", given,
                      [](Arguments c) {
                        return hipMemcpy2DAsync(c.to.address(), c.to.pitch(), c.from.address(),
                                                c.from.pitch(), c.box.width, c.box.height, c.kind,
                                                c.stream);
                      }},
                     {"hipMemcpy2D_spt", per_thread,
                      [](Arguments c) {
                        return hipMemcpy2D_spt(c.to.address(), c.to.pitch(), c.from.address(),
                                               c.from.pitch(), c.box.width, c.box.height, c.kind);
                      }},
                     {"hipMemcpy2DAsync_spt", given_or_per_thread,
                      [](Arguments c) {
                        return hipMemcpy2DAsync_spt(c.to.address(), c.to.pitch(), c.from.address(),
                                                    c.from.pitch(), c.box.width, c.box.height,
                                                    c.kind, c.stream);
                      }}}},
  };
}

std::vector<CopyFamily> array_copies() {
  using enum Direction;
  using enum StreamChoice;
  return {
      {.rank = 1,
       .direction = by_name,
       .to = kArray,
       .from = kHost,
       .functions = {{"hipMemcpyHtoA", null_stream,
                      [](Arguments c) {
                        return hipMemcpyHtoA(c.to.array, c.to.offset.x, c.from.address(),
                                             c.box.width);
                      }},
                     {"hipMemcpyHtoAAsync", given,
                      [](Arguments c) {
                        return hipMemcpyHtoAAsync(c.to.array, c.to.offset.x, c.from.address(),
                                                  c.box.width, c.stream);
                      }}}},
      {.rank = 1,
       .direction = by_name,
       .to = kHost,
       .from = kArray,
       .functions = {{"hipMemcpyAtoH", null_stream,
                      [](Arguments c) {
                        return hipMemcpyAtoH(c.to.address(), c.from.array, c.from.offset.x,
                                             c.box.width);
                      }},
                     {"hipMemcpyAtoHAsync", given,
                      [](Arguments c) {
                        return hipMemcpyAtoHAsync(c.to.address(), c.from.array, c.from.offset.x,
                                                  c.box.width, c.stream);
                      }}}},
      {.rank = 1,
       .direction = by_name,
       .to = kArray,
       .from = kDevice,
       .functions = {{"hipMemcpyDtoA", null_stream,
                      [](Arguments c) {
                        return hipMemcpyDtoA(c.to.array, c.to.offset.x, deviceptr(c.from),
                                             c.box.width);
                      }}}},
      {.rank = 1,
       .direction = by_name,
       .to = kDevice,
       .from = kArray,
       .functions = {{"hipMemcpyAtoD", null_stream,
                      [](Arguments c) {
                        return hipMemcpyAtoD(deviceptr(c.to), c.from.array, c.from.offset.x,
                                             c.box.width);
                      }}}},
      {.rank = 1,
       .direction = by_name,
       .to = kArray,
       .from = kArray,
       .functions = {{"hipMemcpyAtoA", null_stream,
                      [](Arguments c) {
                        return hipMemcpyAtoA(c.to.array, c.to.offset.x, c.from.array,
                                             c.from.offset.x, c.box.width);
                      }}}},
      {.rank = 1,
       .direction = by_memcpy_kind,
       .to = kArray,
       .from = kMemory,
       .functions = {{"hipMemcpyToArray", null_stream,
                      [](Arguments c) {
                        return hipMemcpyToArray(c.to.array, c.to.offset.x, 0, c.from.address(),
                                                c.box.width, c.kind);
                      }}}},
      {.rank = 1,
       .direction = by_memcpy_kind,
       .to = kMemory,
       .from = kArray,
       .functions = {{"hipMemcpyFromArray", null_stream,
                      [](Arguments c) {
                        return hipMemcpyFromArray(c.to.address(), c.from.array, c.from.offset.x, 0,
                                                  c.box.width, c.kind);
                      }},
                     {"hipMemcpyFromArray_spt", per_thread,
                      [](Arguments c) {
                        return hipMemcpyFromArray_spt(c.to.address(), c.from.array, c.from.offset.x,
                                                      0, c.box.width, c.kind);
                      }}}},
      {.rank = 2,
       .direction = by_memcpy_kind,
       .to = kArray,
       .from = kMemory,
       .functions = {{"hipMemcpy2DToArray", null_stream,
                      [](Arguments c) {
                        return hipMemcpy2DToArray(c.to.array, c.to.offset.x, c.to.offset.y,
                                                  c.from.address(), c.from.pitch(), c.box.width,
                                                  c.box.height, c.kind);
                      }},
                     {"hipMemcpy2DToArrayAsync", given,
                      [](Arguments c) {
                        return hipMemcpy2DToArrayAsync(c.to.array, c.to.offset.x, c.to.offset.y,
                                                       c.from.address(), c.from.pitch(),
                                                       c.box.width, c.box.height, c.kind, c.stream);
                      }},
                     {"hipMemcpy2DToArray_spt", per_thread,
                      [](Arguments c) {
                        return hipMemcpy2DToArray_spt(c.to.array, c.to.offset.x, c.to.offset.y,
                                                      c.from.address(), c.from.pitch(), c.box.width,
                                                      c.box.height, c.kind);
                      }},
                     {"hipMemcpy2DToArrayAsync_spt", given_or_per_thread,
                      [](Arguments c) {
                        return hipMemcpy2DToArrayAsync_spt(
                            c.to.array, c.to.offset.x, c.to.offset.y, c.from.address(),
                            c.from.pitch(), c.box.width, c.box.height, c.kind, c.stream);
                      }}}},
      {.rank = 2,
       .direction = by_memcpy_kind,
       .to = kMemory,
       .from = kArray,
       .functions = {{"hipMemcpy2DFromArray", null_stream,
                      [](Arguments c) {
                        return hipMemcpy2DFromArray(c.to.address(), c.to.pitch(), c.from.array,
                                                    c.from.offset.x, c.from.offset.y, c.box.width,
                                                    c.box.height, c.kind);
                      }},
                     {"hipMemcpy2DFromArrayAsync", given,
                      [](Arguments c) {
                        return hipMemcpy2DFromArrayAsync(
                            c.to.address(), c.to.pitch(), c.from.array, c.from.offset.x,
                            c.from.offset.y, c.box.width, c.box.height, c.kind, c.stream);
                      }},
                     {"hipMemcpy2DFromArray_spt", per_thread,
                      [](Arguments c) {
                        return hipMemcpy2DFromArray_spt(c.to.address(), c.to.pitch(), c.from.array,
                                                        c.from.offset.x, c.from.offset.y,
                                                        c.box.width, c.box.height, c.kind);
                      }},
                     {"hipMemcpy2DFromArrayAsync_spt", given_or_per_thread,
                      [](Arguments c) {
                        return hipMemcpy2DFromArrayAsync_spt(
                            c.to.address(), c.to.pitch(), c.from.array, c.from.offset.x,
                            c.from.offset.y, c.box.width, c.box.height, c.kind, c.stream);
                      }}}},
      {.rank = 2,
       .direction = by_memcpy_kind,
       .to = kArray,
       .from = kArray,
       .functions = {{"hipMemcpy2DArrayToArray", null_stream,
                      [](Arguments c) {
                        return hipMemcpy2DArrayToArray(
                            c.to.array, c.to.offset.x, c.to.offset.y, c.from.array, c.from.offset.x,
                            c.from.offset.y, c.box.width, c.box.height, c.kind);
                      }}}},
  };
}

// Each of these takes arrays as well as memory.
std::vector<CopyFamily> descriptor_copies() {
  using enum Direction;
  using enum StreamChoice;
  return {
      {.rank = 3,
       .direction = by_memcpy_kind,
       .to = kMemory,
       .from = kMemory,
       .functions = {{"hipMemcpy3D", null_stream,
                      [](Arguments c) { return hipMemcpy3D(pointer_to(memcpy_3d_parameters(c))); }},
                     {"hipMemcpy3DAsync", given,
                      [](Arguments c) {
                        return hipMemcpy3DAsync(pointer_to(memcpy_3d_parameters(c)), c.stream);
                      }},
                     {"hipMemcpy3D_spt", per_thread,
                      [](Arguments c) {
                        return hipMemcpy3D_spt(pointer_to(memcpy_3d_parameters(c)));
                      }},
                     {"hipMemcpy3DAsync_spt", given_or_per_thread,
                      [](Arguments c) {
                        return hipMemcpy3DAsync_spt(pointer_to(memcpy_3d_parameters(c)), c.stream);
                      }}}},
      {.rank = 2,
       .direction = by_memory_types,
       .to = kMemory,
       .from = kMemory,
       .functions = {{"hipMemcpyParam2D", null_stream,
                      [](Arguments c) {
                        return hipMemcpyParam2D(pointer_to(driver_memcpy_2d(c)));
                      }},
                     {"hipMemcpyParam2DAsync", given,
                      [](Arguments c) {
                        return hipMemcpyParam2DAsync(pointer_to(driver_memcpy_2d(c)), c.stream);
                      }},
                     {"hipDrvMemcpy2DUnaligned", null_stream,
                      [](Arguments c) {
                        return hipDrvMemcpy2DUnaligned(pointer_to(driver_memcpy_2d(c)));
                      }}}},
      {.rank = 3,
       .direction = by_memory_types,
       .to = kMemory,
       .from = kMemory,
       .functions = {{"hipDrvMemcpy3D", null_stream,
                      [](Arguments c) { return hipDrvMemcpy3D(pointer_to(driver_memcpy_3d(c))); }},
                     {"hipDrvMemcpy3DAsync", given,
                      [](Arguments c) {
                        return hipDrvMemcpy3DAsync(pointer_to(driver_memcpy_3d(c)), c.stream);
                      }}}},
      {.rank = 3,
       .direction = by_addresses,
       .to = kMemory,
       .from = kMemory,
       .functions = {{"hipMemcpy3DBatchAsync", given, memcpy_3d_batch_of_one}}},
      {.rank = 3,
       .direction = by_name,
       .to = {OperandKind::device},
       .from = {OperandKind::device},
       .functions = {{"hipMemcpy3DPeer", null_stream,
                      [](Arguments c) {
                        hipMemcpy3DPeerParms parameters = within_one_device(c);
                        return hipMemcpy3DPeer(&parameters);
                      }},
                     {"hipMemcpy3DPeerAsync", given,
                      [](Arguments c) {
                        hipMemcpy3DPeerParms parameters = within_one_device(c);
                        return hipMemcpy3DPeerAsync(&parameters, c.stream);
                      }}}},
  };
}

CopyCall call_of(const CopyFamily& family, const CopyFunction& function) {
  return {function.name, family.rank, function.stream, family.direction,
          family.to,     family.from, function.invoke};
}

CopyCall with_arrays(CopyCall call) {
  call.to.push_back(OperandKind::array);
  call.from.push_back(OperandKind::array);
  call.is_with_arrays_suite = true;
  return call;
}

}  // namespace

bool CopyCall::uses_arrays() const {
  const auto is_array = [](OperandKind kind) { return kind == OperandKind::array; };
  return std::ranges::any_of(to, is_array) || std::ranges::any_of(from, is_array);
}

const std::vector<CopyCall>& copy_calls() {
  static const std::vector<CopyCall> calls = [] {
    std::vector<CopyCall> all;
    for (const auto& families : {memory_copies(), array_copies()}) {
      for (const CopyFamily& family : families) {
        for (const CopyFunction& function : family.functions)
          all.push_back(call_of(family, function));
      }
    }
    for (const CopyFamily& family : descriptor_copies()) {
      for (const CopyFunction& function : family.functions) {
        all.push_back(call_of(family, function));
        all.push_back(with_arrays(call_of(family, function)));
      }
    }
    return all;
  }();
  return calls;
}

}  // namespace hipcts
