#include "common/check/leaks.h"
#include "common/harness.h"
#include "common/hip/array.h"
#include "common/hip/bytes.h"
#include "tests/device/gl_context.h"
#include "tests/device/opengl_calls.h"

namespace hipcts {
namespace {

using GraphicsResource = Owned<hipGraphicsResource_t, hipGraphicsUnregisterResource>;

// ROCm's runtime stays with the first context that it sees, so each test needs a fresh process.
GlContext context_on_the_test_device() {
  const GlContext context;
  select_test_device();
  std::vector<int> drawing(device_count(), poisoned<int>());
  auto count = poisoned<unsigned>();
  const hipError_t result =
      hipGLGetDevices(&count, drawing.data(), drawing.size(), hipGLDeviceListAll);
  // HIP and CUDA list several errors for a context that they cannot use.
  static_cast<void>(hipGetLastError());
  if (result == hipSuccess &&
      (count > drawing.size() || (count > 0 && drawing[0] == poisoned<int>()))) {
    throw Failure("hipGLGetDevices returned hipSuccess, and wrote no list of devices");
  }
  drawing.resize(result == hipSuccess ? count : 0);
  require_capability(std::ranges::count(drawing, settings().device) > 0,
                     "OpenGL on this device: hipGLGetDevices gave " + error_name(result));
  return context;
}

CONFORMANCE_TEST(OpenGlTexture, EachLevelMapsToAnArrayOfItsTexels,
                 covers("hipGraphicsGLRegisterImage", "hipGraphicsMapResources",
                        "hipGraphicsSubResourceGetMappedArray"),
                 promises("The array that is mapped for a mipmap level of an OpenGL texture holds "
                          "that level's texels.",
                          hip_api("hipGraphicsSubResourceGetMappedArray") +
                              cuda_api("cudaGraphicsSubResourceGetMappedArray")),
                 fresh_process(), from_level(Level::standard)) {
  constexpr TexelFormat kFormat{ChannelKind::unsigned_integer, 8, 4};
  constexpr ArrayShape kShape{44, 20};
  const GlContext gl = context_on_the_test_device();
  require_shape(kShape);
  std::vector<reference::Bytes> levels(3);
  for (unsigned level = 0; level < levels.size(); ++level) {
    levels[level] = random_texels(kFormat, kShape.at_level(level).elements().size(), level);
  }
  GraphicsResource resource;
  REQUIRE_HIP(hipGraphicsGLRegisterImage(resource.out(), gl.make_texture(kShape, levels),
                                         GlContext::kTexture2D, hipGraphicsRegisterFlagsNone));
  hipGraphicsResource_t mapped = resource;
  REQUIRE_HIP(hipGraphicsMapResources(1, &mapped, nullptr));
  for (unsigned level = 0; level < levels.size(); ++level) {
    hipArray_t array = nullptr;
    REQUIRE_HIP(hipGraphicsSubResourceGetMappedArray(&array, mapped, 0, level));
    expect_values(fmt::format("the bytes of level {}", level),
                  read_array(array, kFormat, kShape.at_level(level)), levels[level]);
  }
  REQUIRE_HIP(hipGraphicsUnmapResources(1, &mapped, nullptr));
}

CONFORMANCE_TEST(OpenGlBuffer, ShowsWritesBothWays,
                 covers("hipGraphicsGLRegisterBuffer", "hipGraphicsMapResources",
                        "hipGraphicsResourceGetMappedPointer", "hipGraphicsUnmapResources"),
                 promises("HIP reads what OpenGL wrote before the mapping, and OpenGL what HIP "
                          "wrote before the unmapping.",
                          cuda_api("cudaGraphicsMapResources") +
                              cuda_api("cudaGraphicsUnmapResources")),
                 fresh_process(), from_level(Level::standard)) {
  constexpr std::size_t kSize = 5001;
  const GlContext gl = context_on_the_test_device();
  const auto from_opengl = random_values<std::uint8_t>(kSize, 0);
  const auto from_hip = random_values<std::uint8_t>(kSize, 1);
  const unsigned buffer = gl.make_buffer(from_opengl);
  GraphicsResource resource;
  REQUIRE_HIP(hipGraphicsGLRegisterBuffer(resource.out(), buffer, hipGraphicsRegisterFlagsNone));
  hipGraphicsResource_t mapped = resource;
  REQUIRE_HIP(hipGraphicsMapResources(1, &mapped, nullptr));
  void* address = nullptr;
  std::size_t size = 0;
  REQUIRE_HIP(hipGraphicsResourceGetMappedPointer(&address, &size, mapped));
  expect_at_least("the mapped size", size, kSize);
  reference::Bytes seen(kSize, kPoison);
  REQUIRE_HIP(hipMemcpy(seen.data(), address, kSize, hipMemcpyDeviceToHost));
  expect_values("the buffer, read by HIP", seen, from_opengl);
  REQUIRE_HIP(hipMemcpy(address, from_hip.data(), kSize, hipMemcpyHostToDevice));
  REQUIRE_HIP(hipGraphicsUnmapResources(1, &mapped, nullptr));
  expect_values("the buffer, read by OpenGL", gl.read_buffer(buffer, kSize), from_hip);
}

CONFORMANCE_TEST(OpenGlBuffer, KeepsAKernelsWritesFromOneRegistrationToTheNext,
                 covers("hipGraphicsGLRegisterBuffer", "hipGraphicsUnmapResources",
                        "hipGraphicsUnregisterResource"),
                 promises("A buffer can be mapped and registered again and again, and OpenGL keeps "
                          "what kernels wrote to it.",
                          cuda_api("cudaGraphicsUnmapResources") +
                              cuda_api("cudaGraphicsUnregisterResource")),
                 fresh_process(), from_level(Level::standard)) {
  const GlContext gl = context_on_the_test_device();
  auto bytes = random_values<std::uint8_t>(5000);
  const unsigned buffer = gl.make_buffer(bytes);
  for (int registration = 0; registration < 3; ++registration) {
    hipGraphicsResource_t resource = nullptr;
    REQUIRE_HIP(hipGraphicsGLRegisterBuffer(&resource, buffer, hipGraphicsRegisterFlagsNone));
    for (int frame = 0; frame < 2; ++frame) {
      REQUIRE_HIP(hipGraphicsMapResources(1, &resource, nullptr));
      void* address = nullptr;
      std::size_t size = 0;
      REQUIRE_HIP(hipGraphicsResourceGetMappedPointer(&address, &size, resource));
      enqueue_scramble(address, bytes.size());
      scramble(bytes);
      REQUIRE_HIP(hipGraphicsUnmapResources(1, &resource, nullptr));
    }
    REQUIRE_HIP(hipGraphicsUnregisterResource(resource));
    expect_values("the buffer, read by OpenGL", gl.read_buffer(buffer, bytes.size()), bytes);
  }
}

CONFORMANCE_TEST(
    OpenGlBuffer, NullIsRefused,
    covers("hipGraphicsGLRegisterBuffer", "hipGraphicsMapResources", "hipGraphicsUnmapResources"),
    promises("Registering refuses a null output, and mapping and unmapping a null list.",
             hip_api("hipGraphicsGLRegisterBuffer") + hip_api("hipGraphicsMapResources") +
                 hip_api("hipGraphicsUnmapResources")),
    fresh_process(), from_level(Level::standard)) {
  const GlContext gl = context_on_the_test_device();
  const unsigned buffer = gl.make_buffer(random_values<std::uint8_t>(16));
  EXPECT_HIP_ERROR(hipGraphicsGLRegisterBuffer(nullptr, buffer, hipGraphicsRegisterFlagsNone),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipGraphicsMapResources(1, nullptr, nullptr), hipErrorInvalidValue,
                   hipErrorInvalidHandle, hipErrorUnknown);
  EXPECT_HIP_ERROR(hipGraphicsUnmapResources(1, nullptr, nullptr), hipErrorInvalidValue,
                   hipErrorInvalidHandle, hipErrorUnknown);
}

CONFORMANCE_TEST(OpenGlBuffer, RegistrationsLeakNothing,
                 covers("hipGraphicsGLRegisterBuffer", "hipGraphicsUnregisterResource"),
                 promises("A buffer can be registered, mapped, unmapped and unregistered again and "
                          "again, and the process holds no more for it.",
                          hip_api("hipGraphicsUnregisterResource")),
                 fresh_process(), from_level(Level::standard)) {
  const GlContext gl = context_on_the_test_device();
  const unsigned buffer = gl.make_buffer(random_values<std::uint8_t>(5000));
  expect_no_leak(12, [&](unsigned) {
    hipGraphicsResource_t resource = nullptr;
    REQUIRE_HIP(hipGraphicsGLRegisterBuffer(&resource, buffer, hipGraphicsRegisterFlagsNone));
    REQUIRE_HIP(hipGraphicsMapResources(1, &resource, nullptr));
    REQUIRE_HIP(hipGraphicsUnmapResources(1, &resource, nullptr));
    REQUIRE_HIP(hipGraphicsUnregisterResource(resource));
  });
}

CONFORMANCE_TEST(OpenGlDevices, ThoseOfTheCurrentFrameAreAmongAll, covers("hipGLGetDevices"),
                 promises("hipGLGetDevices lists a device for the current frame, which is one of "
                          "all that the context uses.",
                          hip_api("hipGLGetDevices") + cuda_api("cudaGLGetDevices")),
                 fresh_process(), from_level(Level::standard)) {
  context_on_the_test_device();
  const auto devices_in = [](auto list) {
    std::vector<int> devices(device_count(), poisoned<int>());
    auto count = poisoned<unsigned>();
    REQUIRE_HIP(hipGLGetDevices(&count, devices.data(), devices.size(), list));
    if (count == 0 || count > devices.size()) throw Failure(fmt::format("the count is {}", count));
    devices.resize(count);
    return devices;
  };
  const std::vector<int> all = devices_in(hipGLDeviceListAll);
  for (const int device : devices_in(hipGLDeviceListCurrentFrame)) {
    expect_number(fmt::format("how often device {} is among all", device),
                  std::ranges::count(all, device), 1);
  }
}

}  // namespace
}  // namespace hipcts
