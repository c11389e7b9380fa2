// hipcc -pthread event-query-blocks-behind-synchronize.hip -o event-query-blocks-behind-synchronize && ./event-query-blocks-behind-synchronize
// hipEventQuery gives hipErrorNotReady while the work before the event has not completed.
#include <hip/hip_runtime_api.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

std::atomic<int> queries;

// Holds the stream until the queries stop, as they also do if one is blocked.
void hold(void*) {
  for (int seen = -1; seen != queries; sleep(3)) seen = queries;
}

int main() {
  hipEvent_t event;
  check(hipEventCreateWithFlags(&event, hipEventBlockingSync));
  check(hipLaunchHostFunc(nullptr, hold, nullptr));
  check(hipEventRecord(event, nullptr));
  std::thread waiting([=] { check(hipEventSynchronize(event)); });

  hipError_t got = hipErrorNotReady;
  for (; queries < 3000 && got == hipErrorNotReady; ++queries, usleep(1000))
    got = hipEventQuery(event);
  waiting.join();
  printf("hipEventQuery while another thread waits: got %s, want hipErrorNotReady\n",
         got == hipSuccess ? "a wait for the event" : hipGetErrorName(got));
  return got != hipErrorNotReady;
}
