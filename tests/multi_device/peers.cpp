#include "common/check/bad_calls.h"
#include "common/check/usable.h"
#include "common/device/steps.h"
#include "common/harness.h"
#include "common/hip/devices.h"
#include "common/hip/hip7_copies.h"

namespace hipcts {
namespace {

int can_access(int device, int peer) {
  int answer = -1;
  REQUIRE_HIP(hipDeviceCanAccessPeer(&answer, device, peer));
  return answer;
}

CONFORMANCE_TEST(
    PeerAccess, ADeviceIsNotItsOwnPeer,
    covers("hipDeviceCanAccessPeer", "hipDeviceEnablePeerAccess"),
    promises(
        "For a device and itself hipDeviceCanAccessPeer gives 0, and enabling access is refused.",
        hip_api("hipDeviceCanAccessPeer") + cuda_api("cudaDeviceEnablePeerAccess"))) {
  EXPECT_EQ(can_access(settings().device, settings().device), 0);
  EXPECT_HIP_ERROR(hipDeviceEnablePeerAccess(settings().device, 0), hipErrorInvalidDevice);
}

CONFORMANCE_TEST(
    PeerAccess, IsEnabledAndDisabledOnceEach,
    covers("hipDeviceEnablePeerAccess", "hipDeviceDisablePeerAccess"),
    promises("Enabling or disabling peer access succeeds once; a repeat, or any flag, is an error.",
             hip_api("hipDeviceEnablePeerAccess") + hip_api("hipDeviceDisablePeerAccess"))) {
  const int peer = accessible_peer();
  for (int round = 0; round < 2; ++round) {
    EXPECT_HIP_ERROR(hipDeviceEnablePeerAccess(peer, 1), hipErrorInvalidValue);
    EXPECT_HIP_ERROR(hipDeviceDisablePeerAccess(peer), hipErrorPeerAccessNotEnabled);
    const PeerAccess access;
    EXPECT_HIP_ERROR(hipDeviceEnablePeerAccess(peer, 0), hipErrorPeerAccessAlreadyEnabled);
  }
}

CONFORMANCE_TEST(
    PeerAccess, GoesOneWay, covers("hipDeviceDisablePeerAccess"),
    promises("Enabling access to a peer does not enable the peer's access to this device.",
             cuda_api("cudaDeviceEnablePeerAccess"))) {
  const PeerAccess access;
  const OnDevice on(other_device());
  EXPECT_HIP_ERROR(hipDeviceDisablePeerAccess(settings().device), hipErrorPeerAccessNotEnabled);
}

CONFORMANCE_TEST(PeerAccess, EndsWithAReset, covers("hipDeviceReset", "hipDeviceEnablePeerAccess"),
                 promises("hipDeviceReset disables peer access, so that it can be enabled again.",
                          hip_api("hipDeviceEnablePeerAccess")),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  REQUIRE_HIP(hipDeviceEnablePeerAccess(accessible_peer(), 0));
  REQUIRE_HIP(hipDeviceReset());
  EXPECT_HIP_SUCCESS(hipDeviceEnablePeerAccess(accessible_peer(), 0));
}

CONFORMANCE_TEST(PeerAccess, LetsKernelsReachEarlierAndLaterAllocations,
                 covers("hipDeviceEnablePeerAccess", "hipDeviceCanAccessPeer"),
                 promises("Kernels can use a peer's memory, whether allocated before or after "
                          "hipDeviceEnablePeerAccess.",
                          hip_api("hipDeviceEnablePeerAccess"))) {
  constexpr unsigned kCount = 1001;
  const auto words = random_values<unsigned>(kCount);
  const auto earlier = made_on<Buffer<unsigned>>(other_device(), words);
  const PeerAccess access;
  const auto later = made_on<Buffer<unsigned>>(other_device(), std::size_t{kCount});
  launch(kernels::triple_and_add, covering(kCount), later.data(), earlier.data(), kCount, 7);
  synchronize();
  expect_mapped("word * 3 + 7", later.read(), [](unsigned word) { return word * 3 + 7; }, words);
}

int link_attribute(hipDeviceP2PAttr attribute) {
  int value = poisoned<int>();
  REQUIRE_HIP(hipDeviceGetP2PAttribute(&value, attribute, settings().device, other_device()));
  return value;
}

CONFORMANCE_TEST(PeerLink, AttributesAgreeWithCanAccessPeer, covers("hipDeviceGetP2PAttribute"),
                 promises("hipDeviceGetP2PAttribute reports the access that hipDeviceCanAccessPeer "
                          "does, and a rank of 0 or more.",
                          cuda_api("cudaDeviceGetP2PAttribute"))) {
  const int accessible = can_access(settings().device, other_device());
  EXPECT_EQ(link_attribute(hipDevP2PAttrAccessSupported), accessible);
  const int arrays = link_attribute(hipDevP2PAttrHipArrayAccessSupported);
  EXPECT_TRUE(arrays == 0 || arrays == accessible) << arrays;
  EXPECT_GE(link_attribute(hipDevP2PAttrPerformanceRank), 0);
}

CONFORMANCE_TEST(PeerLink, AtomicSupportIsYesOrNo, covers("hipDeviceGetP2PAttribute"),
                 promises("hipDevP2PAttrNativeAtomicSupported is 0 or 1.",
                          cuda_api("cudaDeviceGetP2PAttribute"))) {
  const int atomics = link_attribute(hipDevP2PAttrNativeAtomicSupported);
  EXPECT_TRUE(atomics == 0 || atomics == 1) << "atomic support is " << atomics;
}

CONFORMANCE_TEST(PeerLink, HasTheSameTypeAndLengthBothWays, covers("hipExtGetLinkTypeAndHopCount"),
                 promises("hipExtGetLinkTypeAndHopCount gives an HSA link type and a hop count, "
                          "the same in both directions.",
                          hip_api("hipExtGetLinkTypeAndHopCount"))) {
  constexpr std::uint32_t kLastLinkType = 4;  // HSA_AMD_LINK_INFO_TYPE_XGMI
  const auto link = [](int from, int to) {
    std::vector<std::uint32_t> type_and_hops(2, poisoned<std::uint32_t>());
    REQUIRE_HIP(hipExtGetLinkTypeAndHopCount(from, to, &type_and_hops[0], &type_and_hops[1]));
    return type_and_hops;
  };
  const auto there = link(settings().device, accessible_peer());
  EXPECT_LE(there[0], kLastLinkType);
  EXPECT_TRUE(there[1] >= 1 && there[1] < 100) << there[1] << " hops";
  expect_values("type and hops of the way back", link(accessible_peer(), settings().device), there);
}

struct Transfer {
  void* to;
  int to_device;
  void* from;
  int from_device;
  std::size_t size;
  hipStream_t stream;
};

struct PeerCopy {
  const char* function;
  bool takes_stream;
  hipError_t (*copy)(const Transfer&);
  std::size_t least_size = 0;
};

MemcpyArguments as_one_row(const Transfer& t) {
  const auto row_at = [&](void* address) {
    return OperandPosition{OperandKind::device, address, nullptr, 1, {t.size}, {}};
  };
  return {row_at(t.to), row_at(t.from), {t.size}, hipMemcpyDeviceToDevice, t.stream};
}

const PeerCopy kCopies[] = {
    {.function = "hipMemcpyPeer",
     .takes_stream = false,
     .copy =
         [](const Transfer& t) {
           return hipMemcpyPeer(t.to, t.to_device, t.from, t.from_device, t.size);
         }},
    {.function = "hipMemcpyPeerAsync",
     .takes_stream = true,
     .copy =
         [](const Transfer& t) {
           return hipMemcpyPeerAsync(t.to, t.to_device, t.from, t.from_device, t.size, t.stream);
         }},
    {.function = "hipMemcpy3DPeer",
     .takes_stream = false,
     .copy =
         [](const Transfer& t) {
           auto parameters = memcpy_3d_peer_parameters(as_one_row(t), t.to_device, t.from_device);
           return hipMemcpy3DPeer(&parameters);
         }},
    {.function = "hipMemcpy3DPeerAsync",
     .takes_stream = true,
     .copy =
         [](const Transfer& t) {
           auto parameters = memcpy_3d_peer_parameters(as_one_row(t), t.to_device, t.from_device);
           return hipMemcpy3DPeerAsync(&parameters, t.stream);
         }},
    {.function = "hipMemcpyBatchAsync",
     .takes_stream = true,
     .copy = [](const Transfer& t) { return memcpy_batch_of_one(t.to, t.from, t.size, t.stream); },
     .least_size = 1},
    {.function = "hipMemcpy3DBatchAsync",
     .takes_stream = true,
     .copy = [](const Transfer& t) { return memcpy_3d_batch_of_one(as_one_row(t)); },
     .least_size = 1},
    {.function = "hipMemcpy",
     .takes_stream = false,
     .copy = [](const Transfer& t) { return hipMemcpy(t.to, t.from, t.size, hipMemcpyDefault); }},
    {.function = "hipMemcpyAsync",
     .takes_stream = true,
     .copy =
         [](const Transfer& t) {
           return hipMemcpyAsync(t.to, t.from, t.size, hipMemcpyDeviceToDevice, t.stream);
         }},
    {.function = "hipMemcpyDtoD",
     .takes_stream = false,
     .copy =
         [](const Transfer& t) {
           return hipMemcpyDtoD(to_deviceptr(t.to), to_deviceptr(t.from), t.size);
         }},
};

using Bytes = Buffer<unsigned char>;

// Without a link the runtime stages the bytes, 4 MiB at a time on AMD.
void expect_copies(const PeerCopy& call, int to_device, int from_device) {
  const std::size_t longest = by_level(70'001, 70'001, (9 << 20) + 1);
  const auto source = random_values<unsigned char>(longest + 3);
  const auto from = made_on<Bytes>(from_device, source);
  const Stream stream;
  for (const std::size_t size : {std::size_t{0}, std::size_t{1}, std::size_t{4097}, longest}) {
    if (size < call.least_size) continue;
    const auto to = made_on<Bytes>(to_device, size + 2);
    require_success(
        call.copy({to.data() + 1, to_device, from.data() + 3, from_device, size, stream}),
        call.function);
    synchronize();
    std::vector<unsigned char> want(size + 2, kPoison);
    std::copy_n(source.begin() + 3, size, want.begin() + 1);
    expect_values(fmt::format("{} bytes from device {} to {}", size, from_device, to_device),
                  to.read(), want);
  }
}

void expect_copies_every_way(const PeerCopy& call) {
  const int here = settings().device;
  const int there = other_device();
  expect_copies(call, there, here);
  expect_copies(call, here, there);
  expect_copies(call, there, there);
}

// A kernel writes the source, and another reads what comes back.
void expect_keeps_its_place(const PeerCopy& call) {
  constexpr unsigned kCount = 5000;
  const int here = settings().device;
  const int there = like_devices().size() > 1 ? other_device() : here;
  const auto words = random_values<unsigned>(kCount);
  const Buffer<unsigned> first(words);
  const auto far = made_on<Buffer<unsigned>>(there, std::size_t{kCount});
  const Buffer<unsigned> last(kCount);
  const Stream created(hipStreamNonBlocking);
  const hipStream_t stream = call.takes_stream ? created.get() : nullptr;
  expect_stream_works(stream);
  const HeldStream held(stream);
  launch(kernels::triple_and_add, covering(kCount, stream), first.data(), first.data(), kCount, 1);
  BackgroundCall copies([&] {
    REQUIRE_HIP(call.copy({far.data(), there, first.data(), here, far.size_bytes(), stream}));
    REQUIRE_HIP(call.copy({last.data(), here, far.data(), there, far.size_bytes(), stream}));
    launch(kernels::triple_and_add, covering(kCount, stream), last.data(), last.data(), kCount, 0);
  });
  copies.wait_until_started();
  held.linger();
  held.release();
  copies.join();
  REQUIRE_HIP(hipStreamSynchronize(stream));
  expect_mapped("word * 9 + 3", last.read(), [](unsigned word) { return word * 9 + 3; }, words);
}

void expect_refuses_bad_arguments(const PeerCopy& call) {
  const Bytes bytes(16);
  const int here = settings().device;
  unsigned char* const to = bytes.data();
  for (const int ordinal : {-1, device_count()}) {
    EXPECT_HIP_ERROR(call.copy({to, ordinal, to + 8, here, 8, nullptr}), hipErrorInvalidDevice);
    EXPECT_HIP_ERROR(call.copy({to, here, to + 8, ordinal, 8, nullptr}), hipErrorInvalidDevice);
  }
  EXPECT_HIP_ERROR(call.copy({nullptr, here, to, here, 8, nullptr}), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(call.copy({to, here, nullptr, here, 8, nullptr}), hipErrorInvalidValue);
}

void expect_waits_for_the_other_device(const PeerCopy& call) {
  const int there = other_device();
  const auto far = made_on<Buffer<unsigned>>(there, std::vector<unsigned>{5});
  const Buffer<unsigned> near(1);
  const auto held = made_on<HeldStream>(there, hipStream_t{});
  {
    const OnDevice on(there);
    launch(kernels::triple_and_add, {1, 1}, far.data(), far.data(), 1, 0);
  }
  BackgroundCall copy([&] {
    REQUIRE_HIP(call.copy({near.data(), settings().device, far.data(), there, 4, nullptr}));
    REQUIRE_HIP(hipStreamSynchronize(nullptr));
  });
  copy.wait_until_started();
  // Long enough for a copy that does not wait to end, even on a busy machine.
  eventually([&] { return copy.finished(); }, std::chrono::seconds(2));
  held.release();
  copy.join();
  const unsigned got = near.read_one();
  if (got == 5) {
    fail("the copy overtook a kernel on the source's device");
  } else {
    EXPECT_EQ(got, 15);
  }
  const OnDevice on(there);
  synchronize();
}

CONFORMANCE_TABLE(PeerCopies) {
  for (const PeerCopy& call : kCopies) {
    const auto add = [&](const RowName& name, const char* promise, const Citation& written_in,
                         Level level, void (*check)(const PeerCopy&)) {
      add_test("PeerCopy", test_name_for(call.function) + name,
               {covers(call.function),
                promises(fmt::format("{} {}", call.function, promise), written_in), from_row(name),
                from_level(level)},
               [&call, check] { check(call); });
    };
    add("WorksWithoutPeerAccess",
        "copies to, from and within another device while peer access is off.",
        hip_api(call.function) + cuda_guide("Peer-to-Peer Memory Copy"), Level::smoke,
        expect_copies_every_way);
    add("WorksWithPeerAccess", "copies to, from and within another device while peer access is on.",
        hip_api(call.function) + cuda_guide("Peer-to-Peer Memory Copy"), Level::standard,
        [](const PeerCopy& given) {
          const PeerAccess access;
          expect_copies_every_way(given);
        });
    add("KeepsItsPlace",
        "copies between devices after the earlier kernels of its stream, and before later ones.",
        cuda_guide("Streams") + cuda_guide("Peer-to-Peer Memory Copy"), Level::standard,
        expect_keeps_its_place);
    if (std::string_view(call.function).find("Peer") == std::string_view::npos) continue;
    add("WorksWithinOneDevice",
        "copies when the source and the destination are on the same device.",
        document("no document; neither HIP nor CUDA asks for two different devices"),
        Level::standard,
        [](const PeerCopy& given) { expect_copies(given, settings().device, settings().device); });
    add("RefusesBadArguments",
        "returns hipErrorInvalidDevice for a bad ordinal, and hipErrorInvalidValue for null.",
        hip_api(call.function), Level::standard, expect_refuses_bad_arguments);
    if (!call.takes_stream) {
      add("WaitsForTheSourceDevice", "starts only after the earlier work of the source's device.",
          cuda_api(fmt::format("cuda{}", test_name_for(call.function))), Level::standard,
          expect_waits_for_the_other_device);
    }
  }
}

// Runtimes copy rows whose pitch and start are multiples of 4 in another way than the rest.
void expect_copies_boxes(const std::function<hipError_t(hipMemcpy3DPeerParms*)>& copy) {
  const auto check = [&](int to_device, int from_device, std::size_t odd) {
    const reference::Extent box{20 + odd, 3, 2};
    const reference::Point to_corner{8 + odd, 2, 4};
    const reference::Point from_corner{4 + 3 * odd, 1, 3};
    const auto volume = [](reference::Extent extent) {
      return reference::Volume{extent, random_values<std::uint8_t>(extent.size(), extent.width)};
    };
    reference::Volume want = volume({32 + odd, 6, 7});
    const reference::Volume source = volume({40 + odd, 5, 6});
    const auto to = made_on<Bytes>(to_device, want.bytes);
    const auto from = made_on<Bytes>(from_device, source.bytes);
    auto parameters = memcpy_3d_peer_parameters(
        {{OperandKind::device, to.data(), nullptr, 1, want.extent, to_corner},
         {OperandKind::device, from.data(), nullptr, 1, source.extent, from_corner},
         box,
         hipMemcpyDeviceToDevice},
        to_device, from_device);
    require_success(copy(&parameters), "the copy");
    synchronize();
    reference::copy_box(want, to_corner, source, from_corner, box);
    expect_values(
        fmt::format("rows of {} bytes from device {} to {}", box.width, from_device, to_device),
        to.read(), want.bytes);
  };
  for (const std::size_t odd : {0, 1}) {
    check(other_device(), settings().device, odd);
    check(settings().device, other_device(), odd);
    check(other_device(), other_device(), odd);
  }
}

CONFORMANCE_TEST(PeerCopy, Memcpy3DPeerCopiesABox, covers("hipMemcpy3DPeer"),
                 from_level(Level::standard),
                 promises("hipMemcpy3DPeer honours positions and pitches on both devices.",
                          hip_api("hipMemcpy3DPeer"))) {
  expect_copies_boxes([](hipMemcpy3DPeerParms* copy) { return hipMemcpy3DPeer(copy); });
}

CONFORMANCE_TEST(PeerCopy, Memcpy3DPeerAsyncCopiesABox, covers("hipMemcpy3DPeerAsync"),
                 from_level(Level::standard),
                 promises("hipMemcpy3DPeerAsync honours positions and pitches on both devices.",
                          hip_api("hipMemcpy3DPeerAsync"))) {
  const Stream stream;
  expect_copies_boxes(
      [&](hipMemcpy3DPeerParms* copy) { return hipMemcpy3DPeerAsync(copy, stream.get()); });
}

CONFORMANCE_TABLE(BadPeerCalls) {
  const Errors no_device{hipErrorInvalidDevice};
  const Errors invalid{hipErrorInvalidValue};
  const Errors either{hipErrorInvalidValue, hipErrorInvalidDevice};
  const auto number = unread_output<int>;
  const auto word = unread_output<std::uint32_t>;
  const auto attribute = hipDevP2PAttrAccessSupported;
  add_bad_calls(
      "BadPeer",
      {{"hipDeviceCanAccessPeer", "AnAbsentDevice", no_device,
        [=] { return hipDeviceCanAccessPeer(number(), -1, 0); }},
       {"hipDeviceCanAccessPeer", "AnAbsentPeer", no_device,
        [=] { return hipDeviceCanAccessPeer(number(), 0, device_count()); }},
       {"hipDeviceCanAccessPeer", "TheSameAbsentDeviceTwice", no_device,
        [=] { return hipDeviceCanAccessPeer(number(), device_count(), device_count()); }},
       {"hipDeviceCanAccessPeer", "NullOutput", invalid,
        [] { return hipDeviceCanAccessPeer(nullptr, settings().device, other_device()); }},
       {"hipDeviceEnablePeerAccess", "AnAbsentPeer", no_device,
        [] { return hipDeviceEnablePeerAccess(device_count(), 0); }},
       {"hipDeviceDisablePeerAccess", "AnAbsentPeer", no_device,
        [] { return hipDeviceDisablePeerAccess(device_count()); }},
       {"hipDeviceGetP2PAttribute", "TheSameDeviceTwice", no_device,
        [=] { return hipDeviceGetP2PAttribute(number(), attribute, 0, 0); }},
       {"hipDeviceGetP2PAttribute", "AnAbsentDevice", no_device,
        [=] {
          return hipDeviceGetP2PAttribute(number(), attribute, device_count(), device_count() - 1);
        }},
       {"hipDeviceGetP2PAttribute", "AnAbsentPeer", no_device,
        [=] { return hipDeviceGetP2PAttribute(number(), attribute, 0, device_count()); }},
       {"hipDeviceGetP2PAttribute", "NullOutput", invalid,
        [=] {
          return hipDeviceGetP2PAttribute(nullptr, attribute, settings().device, other_device());
        }},
       {"hipExtGetLinkTypeAndHopCount", "AnAbsentPeer", either,
        [=] { return hipExtGetLinkTypeAndHopCount(0, device_count(), word(), word()); }},
       {"hipExtGetLinkTypeAndHopCount", "NullOutput", invalid, [=] {
          return hipExtGetLinkTypeAndHopCount(settings().device, other_device(), nullptr, word());
        }}});
}

}  // namespace
}  // namespace hipcts
