#include "tests/copy/calls.h"

#include "common/check/default_streams.h"
#include "common/hip/bytes.h"
#include "common/platform/memory.h"
#include "kernels/copy/symbols.h"

namespace hipcts {
namespace {

hipDeviceptr_t on_device(const Side& side) { return to_deviceptr(side.first()); }

const void* symbol(const Side& side) {
  return side.base == nullptr ? nullptr : kernels::symbol_in(kernels::Space::device);
}

// Positions and widths count an array's elements, and otherwise bytes. CUDA departs from that for
// memory opposite an array, so there the pointer carries the position along x.
hipMemcpy3DParms parameters(const Copy& c) {
  const bool has_array = c.to.place == Place::array || c.from.place == Place::array;
  const auto describe = [&](const Side& side, hipArray_t& array, hipPitchedPtr& memory,
                            hipPos& at) {
    array = side.array;
    at = {side.corner.x, side.corner.y, side.corner.z};
    if (side.place == Place::array) {
      at.x /= kElementSize;
      return;
    }
    void* const first = offset_by(side.base, has_array ? std::exchange(at.x, 0) : 0);
    memory = {first, side.extent.width, side.extent.width, side.extent.height};
  };
  hipMemcpy3DParms p{};
  describe(c.to, p.dstArray, p.dstPtr, p.dstPos);
  describe(c.from, p.srcArray, p.srcPtr, p.srcPos);
  p.extent = {c.box.width / (has_array ? kElementSize : 1), c.box.height, c.box.depth};
  p.kind = c.kind;
  return p;
}

// Sets only the field that belongs to the side's type of memory; the others are to be ignored.
template <typename HostPointer>
DriverMemoryType locate(const Side& side, hipMemcpyKind kind, HostPointer& host,
                        hipDeviceptr_t& device, DriverArray& array) {
  if (side.place == Place::array) {
    array = reinterpret_cast<DriverArray>(side.array);
    return kArrayMemory;
  }
  if (kind != hipMemcpyDefault && is_on_host(side.place)) {
    host = side.base;
    return kHostMemory;
  }
  device = to_deviceptr(side.base);
  return kind == hipMemcpyDefault ? kUnifiedMemory : kDeviceMemory;
}

template <typename Descriptor = hip_Memcpy2D>
Descriptor descriptor_2d(const Copy& c) {
  Descriptor d{};
  d.dstMemoryType = locate(c.to, c.kind, d.dstHost, d.dstDevice, d.dstArray);
  d.dstXInBytes = c.to.corner.x;
  d.dstY = c.to.corner.y;
  d.dstPitch = c.to.extent.width;
  d.srcMemoryType = locate(c.from, c.kind, d.srcHost, d.srcDevice, d.srcArray);
  d.srcXInBytes = c.from.corner.x;
  d.srcY = c.from.corner.y;
  d.srcPitch = c.from.extent.width;
  d.WidthInBytes = c.box.width;
  d.Height = c.box.height;
  return d;
}

HIP_MEMCPY3D descriptor_3d(const Copy& c) {
  auto d = descriptor_2d<HIP_MEMCPY3D>(c);
  d.dstZ = c.to.corner.z;
  d.dstHeight = c.to.extent.height;
  d.srcZ = c.from.corner.z;
  d.srcHeight = c.from.extent.height;
  d.Depth = c.box.depth;
  return d;
}

// The address of a temporary, for the length of one call.
template <typename T>
const T* pointer_to(const T& value) {
  return &value;
}

constexpr std::initializer_list<Place> kHost{Place::pageable, Place::pinned, Place::registered};
constexpr std::initializer_list<Place> kDevice{Place::device, Place::managed};
constexpr std::initializer_list<Place> kMemory{Place::device, Place::pageable, Place::pinned,
                                               Place::registered, Place::managed};
constexpr std::initializer_list<Place> kArray{Place::array};
constexpr std::initializer_list<Place> kSymbol{Place::symbol};

}  // namespace

#define CALL(function, rank, issue, direction, to, from, ...)             \
  CopyCall {                                                              \
    #function, rank, StreamChoice::issue, Direction::direction, to, from, \
        [](const Copy& c) { return function(__VA_ARGS__); }               \
  }

// A function with its asynchronous form, and then with the per-thread forms of both as well.
#define TWO_CALLS(function, rank, direction, to, from, ...)            \
  CALL(function, rank, null_stream, direction, to, from, __VA_ARGS__), \
      CALL(function##Async, rank, given, direction, to, from, __VA_ARGS__, c.stream)
#define FOUR_CALLS(function, rank, to, from, ...)                          \
  TWO_CALLS(function, rank, kind, to, from, __VA_ARGS__),                  \
      CALL(function##_spt, rank, per_thread, kind, to, from, __VA_ARGS__), \
      CALL(function##Async_spt, rank, given_or_per_thread, kind, to, from, __VA_ARGS__, c.stream)

namespace {

std::vector<CopyCall> with_positional_arguments() {
  return {
      FOUR_CALLS(hipMemcpy, 1, kMemory, kMemory, c.to.first(), c.from.first(), c.box.width, c.kind),
      CALL(hipMemcpyWithStream, 1, given, kind, kMemory, kMemory, c.to.first(), c.from.first(),
           c.box.width, c.kind, c.stream),
      TWO_CALLS(hipMemcpyHtoD, 1, fixed, kDevice, kHost, on_device(c.to), c.from.first(),
                c.box.width),
      TWO_CALLS(hipMemcpyDtoH, 1, fixed, kHost, kDevice, c.to.first(), on_device(c.from),
                c.box.width),
      TWO_CALLS(hipMemcpyDtoD, 1, fixed, kDevice, kDevice, on_device(c.to), on_device(c.from),
                c.box.width),
      TWO_CALLS(hipMemcpyPeer, 1, fixed, {Place::device}, {Place::device}, c.to.first(),
                settings().device, c.from.first(), settings().device, c.box.width),
      FOUR_CALLS(hipMemcpyToSymbol, 1, kSymbol, kMemory, symbol(c.to),
                 static_cast<const void*>(c.from.first()), c.box.width, c.to.corner.x, c.kind),
      FOUR_CALLS(hipMemcpyFromSymbol, 1, kMemory, kSymbol, c.to.first(), symbol(c.from),
                 c.box.width, c.from.corner.x, c.kind),
      FOUR_CALLS(hipMemcpy2D, 2, kMemory, kMemory, c.to.first(), c.to.extent.width, c.from.first(),
                 c.from.extent.width, c.box.width, c.box.height, c.kind),

      TWO_CALLS(hipMemcpyHtoA, 1, fixed, kArray, kHost, c.to.array, c.to.corner.x, c.from.first(),
                c.box.width),
      TWO_CALLS(hipMemcpyAtoH, 1, fixed, kHost, kArray, c.to.first(), c.from.array, c.from.corner.x,
                c.box.width),
      CALL(hipMemcpyDtoA, 1, null_stream, fixed, kArray, kDevice, c.to.array, c.to.corner.x,
           on_device(c.from), c.box.width),
      CALL(hipMemcpyAtoD, 1, null_stream, fixed, kDevice, kArray, on_device(c.to), c.from.array,
           c.from.corner.x, c.box.width),
      CALL(hipMemcpyAtoA, 1, null_stream, fixed, kArray, kArray, c.to.array, c.to.corner.x,
           c.from.array, c.from.corner.x, c.box.width),
      CALL(hipMemcpyToArray, 1, null_stream, kind, kArray, kMemory, c.to.array, c.to.corner.x, 0,
           c.from.first(), c.box.width, c.kind),
      CALL(hipMemcpyFromArray, 1, null_stream, kind, kMemory, kArray, c.to.first(), c.from.array,
           c.from.corner.x, 0, c.box.width, c.kind),
      CALL(hipMemcpyFromArray_spt, 1, per_thread, kind, kMemory, kArray, c.to.first(), c.from.array,
           c.from.corner.x, 0, c.box.width, c.kind),
      FOUR_CALLS(hipMemcpy2DToArray, 2, kArray, kMemory, c.to.array, c.to.corner.x, c.to.corner.y,
                 c.from.first(), c.from.extent.width, c.box.width, c.box.height, c.kind),
      FOUR_CALLS(hipMemcpy2DFromArray, 2, kMemory, kArray, c.to.first(), c.to.extent.width,
                 c.from.array, c.from.corner.x, c.from.corner.y, c.box.width, c.box.height, c.kind),
      CALL(hipMemcpy2DArrayToArray, 2, null_stream, kind, kArray, kArray, c.to.array, c.to.corner.x,
           c.to.corner.y, c.from.array, c.from.corner.x, c.from.corner.y, c.box.width, c.box.height,
           c.kind),
  };
}

// Each of these takes arrays as well as memory.
std::vector<CopyCall> with_descriptors() {
  return {
      FOUR_CALLS(hipMemcpy3D, 3, kMemory, kMemory, pointer_to(parameters(c))),
      TWO_CALLS(hipMemcpyParam2D, 2, memory_types, kMemory, kMemory, pointer_to(descriptor_2d(c))),
      CALL(hipDrvMemcpy2DUnaligned, 2, null_stream, memory_types, kMemory, kMemory,
           pointer_to(descriptor_2d(c))),
      TWO_CALLS(hipDrvMemcpy3D, 3, memory_types, kMemory, kMemory, pointer_to(descriptor_3d(c))),
  };
}

}  // namespace

const std::vector<CopyCall>& copy_calls() {
  static const std::vector<CopyCall> calls = [] {
    std::vector<CopyCall> all = with_positional_arguments();
    for (CopyCall call : with_descriptors()) {
      all.push_back(call);
      call.to.push_back(Place::array);
      call.from.push_back(Place::array);
      call.variant = "WithArrays";
      all.push_back(call);
    }
    return all;
  }();
  return calls;
}

}  // namespace hipcts
