#include "tests/stream/platform.h"

namespace hipcts {

WatchableWord::WatchableWord() {
#ifdef __HIP_PLATFORM_AMD__
  require_capability(device_attribute(hipDeviceAttributeCanUseStreamWaitValue) != 0,
                     "hipDeviceAttributeCanUseStreamWaitValue");
  REQUIRE_HIP(hipExtMallocWithFlags(&word_, sizeof(std::uint64_t), hipMallocSignalMemory));
#else
  REQUIRE_HIP(hipHostMalloc(&word_, sizeof(std::uint64_t), hipHostMallocMapped));
#endif
}

WatchableWord::~WatchableWord() { EXPECT_HIP_SUCCESS(kAmd ? hipFree(word_) : hipHostFree(word_)); }

void WatchableWord::store(std::uint64_t value) const {
  std::atomic_ref(*static_cast<std::uint64_t*>(word_)).store(value);
}

}  // namespace hipcts
