#include "common/harness.h"
#include "common/hip/array.h"
#include "common/hip/graph_of.h"

// An array has no pointer, so only copies can touch it first.
namespace hipcts::first_use {
namespace {

constexpr TexelFormat kByteFormat{ChannelKind::unsigned_integer, 8, 1};
constexpr ArrayShape kShape{64, 5};

hipMemcpy3DParms copy_into(hipArray_t array, const void* from, hipMemcpyKind kind) {
  hipMemcpy3DParms parameters{};
  parameters.dstArray = array;
  parameters.srcPtr =
      make_hipPitchedPtr(const_cast<void*>(from), kShape.width, kShape.width, kShape.height);
  parameters.extent = make_hipExtent(kShape.width, kShape.height, 1);
  parameters.kind = kind;
  return parameters;
}

struct ArrayTouch {
  RowName name;
  const char* function;
  void (*write)(hipArray_t array, const reference::Bytes& bytes);
};

const ArrayTouch kArrayTouches[] = {
    {"Memcpy2DToArray", "hipMemcpy2DToArray",
     [](hipArray_t array, const reference::Bytes& bytes) {
       REQUIRE_HIP(hipMemcpy2DToArray(array, 0, 0, bytes.data(), kShape.width, kShape.width,
                                      kShape.height, hipMemcpyHostToDevice));
     }},
    {"Memcpy2DArrayToArray", "hipMemcpy2DArrayToArray",
     [](hipArray_t array, const reference::Bytes& bytes) {
       const Array from = allocate_array(kByteFormat, kShape);
       write_array(from, kByteFormat, kShape, bytes);
       REQUIRE_HIP(hipMemcpy2DArrayToArray(array, 0, 0, from.get(), 0, 0, kShape.width,
                                           kShape.height, hipMemcpyDeviceToDevice));
       synchronize();
     }},
    {"Memcpy3DAsync", "hipMemcpy3DAsync",
     [](hipArray_t array, const reference::Bytes& bytes) {
       const Buffer<std::uint8_t> from(bytes, MemoryKind::device, Start::at_base);
       const Stream stream(hipStreamNonBlocking);
       const hipMemcpy3DParms parameters = copy_into(array, from.data(), hipMemcpyDeviceToDevice);
       REQUIRE_HIP(hipMemcpy3DAsync(&parameters, stream));
       stream.synchronize();
     }},
    {"MemcpyNode", "hipGraphAddMemcpyNode",
     [](hipArray_t array, const reference::Bytes& bytes) {
       const hipMemcpy3DParms parameters = copy_into(array, bytes.data(), hipMemcpyHostToDevice);
       GraphOf::node([&](auto node, auto graph, auto root) {
         return hipGraphAddMemcpyNode(node, graph, root, 1, &parameters);
       }).launch_and_wait();
     }},
};

CONFORMANCE_TABLE(FirstUsesOfArrays) {
  for (const ArrayTouch& touch : kArrayTouches) {
    add_test(
        "FirstUseOfArray", touch.name,
        {covers(touch.function), from_row(touch.name), from_level(Level::standard),
         promises(fmt::format("The first use of an array may be a copy by {}.", touch.function),
                  hip_api(touch.function))},
        [&touch] {
          const Array array = allocate_array(kByteFormat, kShape);
          const auto bytes = random_values<std::uint8_t>(kShape.width * kShape.height);
          touch.write(array, bytes);
          expect_values("the elements", read_array(array, kByteFormat, kShape), bytes);
        });
  }
}

}  // namespace
}  // namespace hipcts::first_use
