#pragma once

// Times a kernel against the same work as a scalar loop on the host.

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

// Before a loop on the host, which then takes one element at a time.
#define SCALAR_LOOP _Pragma("clang loop vectorize(disable) interleave(disable) unroll(disable)")

namespace bench {

inline void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("%s\n", hipGetErrorName(status));
  std::exit(2);
}

template <class T>
class DeviceArray {
 public:
  explicit DeviceArray(const std::vector<T>& values) : size_(values.size()) {
    check(hipMalloc(&data_, size_ * sizeof(T)));
    check(hipMemcpy(data_, values.data(), size_ * sizeof(T), hipMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray&) = delete;
  DeviceArray& operator=(const DeviceArray&) = delete;
  ~DeviceArray() { check(hipFree(data_)); }

  T* data() const { return data_; }

  std::vector<T> read() const {
    std::vector<T> values(size_);
    check(hipMemcpy(values.data(), data_, size_ * sizeof(T), hipMemcpyDeviceToHost));
    return values;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_;
};

// In milliseconds.
struct Times {
  double elapsed;
  double this_thread;
  double other_threads;
};

inline double read_clock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

inline Times now() {
  const double this_thread = read_clock(CLOCK_THREAD_CPUTIME_ID);
  return {read_clock(CLOCK_MONOTONIC), this_thread,
          read_clock(CLOCK_PROCESS_CPUTIME_ID) - this_thread};
}

template <class Work>
Times time_of(const Work& work) {
  const Times start = now();
  work();
  const Times end = now();
  return {end.elapsed - start.elapsed, end.this_thread - start.this_thread,
          end.other_threads - start.other_threads};
}

inline double median(std::vector<Times> rounds, double Times::* kind) {
  std::sort(rounds.begin(), rounds.end(),
            [&](const Times& a, const Times& b) { return a.*kind < b.*kind; });
  return rounds[rounds.size() / 2].*kind;
}

// The device's processor time leaves out this thread, which only spins while it waits.
template <class HostLoop, class Launch>
void compare(const char* name, int rounds, const HostLoop& host_loop, const Launch& launch) {
  std::vector<Times> host(rounds);
  std::vector<Times> device(rounds);
  for (Times& times : host) times = time_of(host_loop);
  for (Times& times : device) {
    times = time_of([&] {
      launch();
      check(hipGetLastError());
      check(hipDeviceSynchronize());
    });
  }
  const auto print = [&](const char* kind, double on_device, double on_host) {
    std::printf("%s, %s: device %.2f ms, host loop %.2f ms, ratio %.1f\n", name, kind, on_device,
                on_host, on_device / on_host);
  };
  print("elapsed", median(device, &Times::elapsed), median(host, &Times::elapsed));
  print("processor time", median(device, &Times::other_threads), median(host, &Times::this_thread));
}

// The program's exit status.
inline int verdict(bool results_agree) {
  if (!results_agree) std::printf("the results differ\n");
  return results_agree ? 0 : 1;
}

}  // namespace bench
