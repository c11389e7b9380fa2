#pragma once

// The functions of kernels/process/counters.h that are alike in each library. They follow its
// `total` and `kMultiplier`.

// A runtime that has not given a managed variable its address must not fault the GPU. The compiler
// would drop a comparison with a null that it knows.
__global__ void advance(unsigned addend, const unsigned* null) {
  if (&total != null) total = total * kMultiplier + addend;
}

extern "C" int select_device(int device) { return hipSetDevice(device); }

extern "C" int advance_total(unsigned addend) {
  advance<<<1, 1>>>(addend, nullptr);
  const hipError_t launched = hipGetLastError();
  return launched == hipSuccess ? hipStreamSynchronize(nullptr) : launched;
}
