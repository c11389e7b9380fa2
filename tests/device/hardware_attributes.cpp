#include <filesystem>

#include "common/harness.h"
#include "common/hip/driver_gpus.h"
#include "tests/device/platform.h"

// Attributes that hipDeviceProp_t lacks, against the driver and the ISA manuals.
namespace hipcts {
namespace {

const Trait kCoversAttribute = covers("hipDeviceGetAttribute");

// The partitions of one GPU share a bus, and are alike.
DriverGpu driver_gpu() {
  const hipDeviceProp_t& device = device_properties();
  for (const DriverGpu& gpu : gpus_of_driver()) {
    if (std::cmp_equal(gpu.pci_domain, device.pciDomainID) &&
        std::cmp_equal(gpu.pci_bus, device.pciBusID)) {
      return gpu;
    }
  }
  throw Skip("needs the driver's description of the GPU");
}

CONFORMANCE_TEST(DeviceAttributes, PciChipIdIsTheDrivers, kCoversAttribute,
                 promises("hipDeviceAttributePciChipId is the device ID that the driver reports.",
                          hip_api("hipDeviceAttribute_t"))) {
  const int id = HIP_7_2_ATTRIBUTE(hipDeviceAttributePciChipId);
  expect_number("the chip's ID", id, driver_gpu().pci_chip_id);
}

CONFORMANCE_TEST(DeviceAttributes, NumberOfXccsIsTheDrivers, kCoversAttribute,
                 promises("hipDeviceAttributeNumberOfXccs is the number that the driver reports.",
                          hip_api("hipDeviceAttribute_t"))) {
  const int xccs = HIP_7_2_ATTRIBUTE(hipDeviceAttributeNumberOfXccs);
  expect_number("the XCCs", xccs, std::max<std::uint64_t>(driver_gpu().xccs, 1));
}

CONFORMANCE_TEST(DeviceAttributes, VgprsPerThreadAreTheArchitectures, kCoversAttribute,
                 promises("hipDeviceAttributeMaxAvailableVgprsPerThread is 256, or 512 where "
                          "accumulators share their file.",
                          hip_api("hipDeviceAttribute_t") +
                              document("AMD's ISA manuals, GPR allocation"))) {
  const int vgprs = HIP_7_2_ATTRIBUTE(hipDeviceAttributeMaxAvailableVgprsPerThread);
  const std::string name = device_architecture();
  require_capability(name.size() == 6 || name <= "gfx1201", "an architecture up to gfx1201");
  const bool shares_file = name == "gfx90a" || name.starts_with("gfx94") || name == "gfx950";
  expect_number("the VGPRs", vgprs, shares_file ? 512 : 256);
}

CONFORMANCE_TEST(DeviceAttributes, HostNumaIdIsANodeOfTheHost, kCoversAttribute,
                 promises("hipDeviceAttributeHostNumaId is one of the host's NUMA nodes, or -1 if "
                          "it has none.",
                          hip_api("hipDeviceAttribute_t"))) {
  const int node = HIP_7_2_ATTRIBUTE(hipDeviceAttributeHostNumaId);
  const std::filesystem::path nodes = "/sys/devices/system/node";
  // A sandbox may hide the nodes from this test, and show the runtime one.
  require_capability(std::filesystem::exists(nodes) || node == -1, "a view of the host's nodes");
  EXPECT_EQ(std::filesystem::exists(nodes / fmt::format("node{}", node)),
            std::filesystem::exists(nodes))
      << "node " << node;
}

}  // namespace
}  // namespace hipcts
