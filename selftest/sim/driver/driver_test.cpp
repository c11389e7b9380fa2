#include "sim/driver/driver.h"

#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>

namespace hipsim {
namespace {

constexpr std::uint64_t kAddress = 0x7000'0000'0000;
constexpr std::uint64_t kMebibyte = 1 << 20;
constexpr std::uint32_t kDeviceMemory = KFD_IOC_ALLOC_MEM_FLAGS_VRAM |
                                        KFD_IOC_ALLOC_MEM_FLAGS_PUBLIC |
                                        KFD_IOC_ALLOC_MEM_FLAGS_WRITABLE;

class Memory : public testing::Test {
 protected:
  std::uint64_t allocate(std::uint64_t size, std::uint32_t flags = kDeviceMemory) {
    kfd_ioctl_alloc_memory_of_gpu_args args{kAddress, size, 0, 0, kFirstGpuId, flags};
    memory.allocate(args);
    return args.handle;
  }

  static kfd_ioctl_map_memory_to_gpu_args on_first_device(std::uint64_t handle) {
    return {handle, reinterpret_cast<std::uint64_t>(&kFirstGpuId), 1, 0};
  }

  std::uint64_t available() {
    AvailableMemoryArgs args{.available = 0, .gpu_id = kFirstGpuId};
    memory.available(args);
    return args.available;
  }

  std::uint64_t bytes_in_use_on_host() {
    const int fd = memory.file().duplicate_descriptor();
    struct stat status{};
    fstat(fd, &status);
    close(fd);
    return status.st_blocks * 512;
  }

  PageTable& table(std::uint32_t index) {
    return devices.with_id(kFirstGpuId + index).page_table();
  }

  Settings settings{.devices = 2};
  Events device_events;
  Devices devices{settings, device_events};
  MemoryManager memory{settings, devices};
};

TEST_F(Memory, IsReachableOnlyWhereAndWhileItIsMapped) {
  const std::uint64_t handle = allocate(kPageSize);
  EXPECT_EQ(table(0).find(kAddress).size, 0U);

  auto map = on_first_device(handle);
  memory.map(map);
  EXPECT_EQ(table(0).find(kAddress + kPageSize - 1).host, memory.buffer(handle)->host);
  EXPECT_EQ(table(0).find(kAddress + kPageSize).size, 0U);
  EXPECT_EQ(table(1).find(kAddress).size, 0U);
  EXPECT_THROW(memory.free({handle}), Refusal);

  const std::uint64_t generation = table(0).generation();
  kfd_ioctl_unmap_memory_from_gpu_args unmap{handle, map.device_ids_array_ptr, 1, 0};
  memory.unmap(unmap);
  EXPECT_EQ(table(0).find(kAddress).size, 0U);
  EXPECT_NE(table(0).generation(), generation);
}

TEST_F(Memory, RunsOutAndComesBack) {
  const std::uint64_t handle = allocate(kDeviceMemorySize - 2 * kMebibyte);
  EXPECT_EQ(available(), 2 * kMebibyte);
  EXPECT_LE(bytes_in_use_on_host(), 8 * kMebibyte);
  EXPECT_THROW(allocate(2 * kMebibyte + 1), Refusal);

  memory.free({handle});
  EXPECT_EQ(available(), kDeviceMemorySize);
  EXPECT_EQ(bytes_in_use_on_host(), 0U);
}

TEST_F(Memory, HoldsJunkOnTheDeviceAndZerosOnTheHost) {
  const auto zeros_in = [&](std::uint64_t handle) {
    const auto* words = reinterpret_cast<const std::uint64_t*>(memory.buffer(handle)->host);
    return std::count(words, words + 512, 0U);
  };
  const std::uint64_t handle = allocate(kPageSize);
  EXPECT_EQ(zeros_in(handle), 0);
  memory.free({handle});
  EXPECT_EQ(zeros_in(allocate(kPageSize, KFD_IOC_ALLOC_MEM_FLAGS_GTT)), 512);
}

TEST(Apu, DrawsDeviceAndHostMemoryFromOneShare) {
  Driver driver({.machine = find_machine("apu"), .devices = 2});
  const std::uint64_t size = lendable_memory_size() - kMebibyte;
  kfd_ioctl_alloc_memory_of_gpu_args on_host{kAddress, size,        0,
                                             0,        kFirstGpuId, KFD_IOC_ALLOC_MEM_FLAGS_GTT};
  driver.memory().allocate(on_host);
  AvailableMemoryArgs left{.available = 0, .gpu_id = kFirstGpuId + 1};
  driver.memory().available(left);
  EXPECT_EQ(left.available, kMebibyte);
  kfd_ioctl_alloc_memory_of_gpu_args on_device{kAddress, 2 * kMebibyte, 0,
                                               0,        left.gpu_id,   kDeviceMemory};
  EXPECT_THROW(driver.memory().allocate(on_device), Refusal);
}

TEST_F(Memory, SharedRangesAnswerWhatHoldsForAllTheirPages) {
  alignas(kPageSize) static std::array<std::byte, 2 * kPageSize> pages;
  const auto address = reinterpret_cast<std::uint64_t>(pages.data());
  SharedRanges ranges(devices);
  const auto preferred_location = [&](std::uint64_t size) {
    std::array<SharedRanges::Attribute, 1> query{{{KFD_IOCTL_SVM_ATTR_PREFERRED_LOC, 0}}};
    ranges.get(address, size, query);
    return query[0].value;
  };
  ranges.set(address, pages.size(), {{{KFD_IOCTL_SVM_ATTR_ACCESS, kFirstGpuId + 1}}});
  ranges.set(address, kPageSize, {{{KFD_IOCTL_SVM_ATTR_PREFERRED_LOC, kFirstGpuId}}});

  EXPECT_EQ(preferred_location(kPageSize), kFirstGpuId);
  EXPECT_EQ(preferred_location(pages.size()), KFD_IOCTL_SVM_LOCATION_UNDEFINED);
  EXPECT_EQ(table(0).find(address).size, 0U);
  EXPECT_EQ(table(1).find(address).size, pages.size());

  ranges.forget(address, pages.size());
  EXPECT_EQ(table(1).find(address).size, 0U);
  EXPECT_THROW(ranges.set(kPageSize, kPageSize, {}), Refusal);
}

TEST_F(Memory, AnInterruptSetsTheEventWhoseMailboxWasWrittenOnce) {
  const SharedBuffer page = memory.buffer(allocate(kMebibyte, KFD_IOC_ALLOC_MEM_FLAGS_GTT));
  Events events;
  events.set_mailboxes(page);
  kfd_ioctl_create_event_args event{};
  event.auto_reset = 1;
  events.create(event);
  const auto is_set = [&] {
    kfd_event_data data{};
    data.event_id = event.event_id;
    kfd_ioctl_wait_events_args args{reinterpret_cast<std::uint64_t>(&data), 1, 1, 0, 0};
    events.wait(args);
    return args.wait_result == KFD_IOC_WAIT_RESULT_COMPLETE;
  };

  events.interrupt(event.event_id);
  EXPECT_FALSE(is_set());
  std::memset(page->host + 8 * event.event_slot_index, 0, 8);
  events.interrupt(event.event_id + 1);
  EXPECT_TRUE(is_set());
  EXPECT_FALSE(is_set());
}

TEST(Driver, RefusesVendorRequestsAndStopsAtUnknownOnes) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  Driver driver({});
  std::uint64_t argument = 0;
  EXPECT_EQ(driver.control(AMDKFD_IOWR(0x81, std::uint64_t), &argument), EINVAL);
  EXPECT_EXIT(driver.control(AMDKFD_IOWR(0x7f, std::uint64_t), &argument),
              testing::ExitedWithCode(86), "not simulated: KFD ioctl 0x7f");
}

}  // namespace
}  // namespace hipsim
