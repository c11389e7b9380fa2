#pragma once

#include "common/harness.h"
#include "common/platform/cuda_counterpart.h"

// What differs between platforms and releases in streams.

namespace hipcts {

HIPCTS_CUDA_COUNTERPART(hipStreamGetId, cudaStreamGetId);
HIPCTS_CUDA_COUNTERPART(hipStreamGetAttribute, cudaStreamGetAttribute);
HIPCTS_CUDA_COUNTERPART(hipStreamSetAttribute, cudaStreamSetAttribute);
HIPCTS_CUDA_COUNTERPART(hipStreamCopyAttributes, cudaStreamCopyAttributes);

// Whether a destroyed stream's handle is refused. For CUDA and from HIP 7 its use is undefined.
inline bool destroyed_streams_are_refused() { return kAmd && runtime_version() < Version{7}; }

// Eight aligned bytes that the host can reach, and that hipStreamWaitValue32 and 64 may watch.
// Skips the test on a device that cannot wait for values.
class WatchableWord {
 public:
  WatchableWord();
  WatchableWord(const WatchableWord&) = delete;
  WatchableWord& operator=(const WatchableWord&) = delete;
  ~WatchableWord();

  void* address() const { return word_; }
  void store(std::uint64_t value) const;

 private:
  void* word_ = nullptr;
};

}  // namespace hipcts
