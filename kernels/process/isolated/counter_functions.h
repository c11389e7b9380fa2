#pragma once

// The functions of kernels/process/counters.h that are alike in each library. They follow its
// `total` and `kMultiplier`.

__global__ void advance(unsigned addend) { total = total * kMultiplier + addend; }

extern "C" int select_device(int device) { return hipSetDevice(device); }

extern "C" int advance_total(unsigned addend) {
  advance<<<1, 1>>>(addend);
  const hipError_t launched = hipGetLastError();
  return launched == hipSuccess ? hipStreamSynchronize(nullptr) : launched;
}
