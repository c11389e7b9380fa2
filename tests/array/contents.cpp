#include "common/harness.h"
#include "common/hip/array.h"

// What arrays of each format and shape hold. The copy area tries each call on one format.
namespace hipcts {
namespace {

using reference::Bytes;
using reference::Extent;
using reference::Point;
using reference::Volume;

Volume random_volume(TexelFormat format, Extent elements, std::uint64_t stream) {
  elements.width *= format.size();
  return {elements, random_values<std::uint8_t>(elements.size(), stream)};
}

// A box goes from the host to an array, from there to another, and from that to device memory.
void expect_copies_a_box(TexelFormat format, const ArrayShape& shape) {
  SCOPED_TRACE(to_string(channel_descriptor(format)));
  const Extent whole = shape.elements();
  const auto margin = [](std::size_t size, std::size_t wanted) { return size > 1 ? wanted : 0; };
  const auto corner = [&](std::size_t x, std::size_t y, std::size_t z) {
    return Point{x, margin(whole.height, y), margin(whole.depth, z)};
  };
  const Extent box{whole.width - 4, whole.height - margin(whole.height, 3),
                   whole.depth - margin(whole.depth, 3)};
  const std::array corners{corner(1, 2, 3), corner(4, 1, 2), corner(2, 3, 1), corner(3, 0, 2)};

  std::vector<Volume> models;
  models.reserve(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i)
    models.push_back(random_volume(format, whole, i));
  const Buffer<std::uint8_t> on_host(models[0].bytes, MemoryKind::pageable);
  const std::array arrays{allocate_array(format, shape), allocate_array(format, shape)};
  write_array(arrays[0], format, shape, models[1].bytes);
  write_array(arrays[1], format, shape, models[2].bytes);
  const Buffer<std::uint8_t> on_device(models[3].bytes);

  const auto in_bytes = [&](Point at) { return Point{at.x * format.size(), at.y, at.z}; };
  const auto describe = [&](std::size_t stop, hipArray_t& array, hipPitchedPtr& memory,
                            hipPos& at) {
    const auto [x, y, z] = corners.at(stop);
    if (stop == 1 || stop == 2) {
      array = arrays.at(stop - 1);
      at = {x, y, z};
    } else {
      // Beside an array, AMD counts this side's x in bytes and NVIDIA does not, so it is 0.
      std::uint8_t* const base = stop == 0 ? on_host.host() : on_device.data();
      memory = {base + x * format.size(), models[0].extent.width, whole.width, whole.height};
      at = {0, y, z};
    }
  };
  for (std::size_t from = 0; from < 3; ++from) {
    hipMemcpy3DParms copy{};
    describe(from, copy.srcArray, copy.srcPtr, copy.srcPos);
    describe(from + 1, copy.dstArray, copy.dstPtr, copy.dstPos);
    copy.extent = {box.width, box.height, box.depth};
    copy.kind = from == 0 ? hipMemcpyHostToDevice : hipMemcpyDeviceToDevice;
    REQUIRE_HIP(hipMemcpy3D(&copy));
    reference::copy_box(models[from + 1], in_bytes(corners.at(from + 1)), models[from],
                        in_bytes(corners.at(from)),
                        {box.width * format.size(), box.height, box.depth});
  }
  expect_values("an array, after a copy from the host", read_array(arrays[0], format, shape),
                models[1].bytes);
  expect_values("an array, after a copy from another", read_array(arrays[1], format, shape),
                models[2].bytes);
  const reference::Bytes got = on_device.read();
  expect_values("device memory, after a copy from an array", got, models[3].bytes);
  const auto after_box = [&](const reference::Bytes& bytes) {
    return reference::bytes_after_box(bytes, models[3].extent, in_bytes(corners[3]),
                                      {box.width * format.size(), box.height, box.depth});
  };
  expect_values("device memory after the box", after_box(got), after_box(models[3].bytes));
}

CONFORMANCE_TABLE(ArrayContents) {
  for (const auto& [name, shape] : array_shapes()) {
    add_test(
        "ArrayContents", "CopiesABoxOfEveryFormatIn" + name,
        {covers("hipMemcpy3D", "hipMalloc3DArray"),
         promises(
             "hipMemcpy3D copies a box into, between and out of arrays, and counts it in elements.",
             cuda_api("cudaMemcpy3D"))},
        [shape = shape] {
          for (const TexelFormat format : texel_formats()) expect_copies_a_box(format, shape);
        });
  }
}

CONFORMANCE_TEST(
    ArrayContents, CopiesRowsOfEveryFormat, covers("hipMemcpy2DToArray", "hipMemcpy2DFromArray"),
    promises("The 2D copies of arrays count bytes along x, whatever the size of an element.",
             hip_api("hipMemcpy2DToArray") + cuda_api("cudaMemcpy2DToArray"))) {
  const ArrayShape shape{19, 11};
  for (const TexelFormat format : texel_formats()) {
    SCOPED_TRACE(to_string(channel_descriptor(format)));
    const std::size_t size = format.size();
    const Array array = allocate_array(format, shape);
    Volume model = random_volume(format, shape.elements(), 0);
    write_array(array, format, shape, model.bytes);

    const Volume patch = random_volume(format, {9, 4}, 1);
    const std::size_t pitch = patch.extent.width;
    REQUIRE_HIP(hipMemcpy2DToArray(array, 3 * size, 2, patch.bytes.data(), pitch, 7 * size, 4,
                                   hipMemcpyHostToDevice));
    reference::copy_box(model, {3 * size, 2}, patch, {}, {7 * size, 4});
    expect_values("hipMemcpy2DToArray", read_array(array, format, shape), model.bytes);

    Bytes got = patch.bytes;
    Volume want = patch;
    REQUIRE_HIP(hipMemcpy2DFromArray(got.data(), pitch, array, 5 * size, 4, 8 * size, 3,
                                     hipMemcpyDeviceToHost));
    reference::copy_box(want, {}, model, {5 * size, 4}, {8 * size, 3});
    expect_values("hipMemcpy2DFromArray", got, want.bytes);
  }
}

}  // namespace
}  // namespace hipcts
