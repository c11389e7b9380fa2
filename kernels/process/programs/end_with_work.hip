// end_with_work WORK ENDING
// Ends in that way while that work is in flight, and frees nothing.
#include <thread>

#include "kernels/process/programs/holding.h"

using namespace hipcts::programs;

namespace {

// Nothing says how much work may wait in a held stream. HIP 5.2 blocks the caller at 31 commands.
constexpr int kRepeats = 8;
constexpr std::size_t kCopyBytes = 256 << 10;

// Lasts some milliseconds, so that the work behind it meets the runtime's own ending.
__global__ void take_time(unsigned pauses) {
  for (unsigned i = 0; i < pauses; ++i) hipcts::kernels::pause_briefly();
}

__global__ void print_line() { printf("a line from a kernel\n"); }

struct Operands {
  hipStream_t stream = nullptr;
  unsigned* words = nullptr;
  void* device = nullptr;
  void* pinned = nullptr;
  hipGraphExec_t graph = nullptr;
};

hipGraphExec_t graph_of_kernels(const Operands& on) {
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  CHECK_HIP(hipStreamBeginCapture(on.stream, hipStreamCaptureModeGlobal));
  for (int i = 0; i < kRepeats; ++i) triple<<<1, kWords, 0, on.stream>>>(on.words);
  CHECK_HIP(hipStreamEndCapture(on.stream, &graph));
  CHECK_HIP(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  return executable;
}

Operands operands_for(const std::string& work) {
  Operands on;
  on.words = device_words(0);
  if (work == "per-thread-stream") {
    on.stream = hipStreamPerThread;
  } else if (work != "null-stream") {
    CHECK_HIP(hipStreamCreateWithFlags(&on.stream, hipStreamNonBlocking));
  }
  if (work == "graph") on.graph = graph_of_kernels(on);
  if (work == "copies") {
    CHECK_HIP(hipMalloc(&on.device, kCopyBytes));
    CHECK_HIP(hipHostMalloc(&on.pinned, kCopyBytes, hipHostMallocDefault));
  }
  return on;
}

void enqueue(const std::string& work, const Operands& on) {
  if (work == "graph") return CHECK_HIP(hipGraphLaunch(on.graph, on.stream));
  if (work == "printf") return print_line<<<1, 1, 0, on.stream>>>();
  for (int i = 0; i < kRepeats; ++i) {
    if (work == "copies") {
      CHECK_HIP(hipMemcpyAsync(on.device, on.pinned, kCopyBytes, hipMemcpyHostToDevice, on.stream));
      CHECK_HIP(hipMemcpyAsync(on.pinned, on.device, kCopyBytes, hipMemcpyDeviceToHost, on.stream));
    } else if (work == "callbacks") {
      CHECK_HIP(hipStreamAddCallback(on.stream, [](hipStream_t, hipError_t, void*) {}, nullptr, 0));
    } else {
      triple<<<1, kWords, 0, on.stream>>>(on.words);
    }
  }
}

void start(const std::string& work) {
  const Operands on = operands_for(work);
  // A kernel's first launch may wait for the device, which the hold would not allow.
  take_time<<<1, 1, 0, on.stream>>>(1);
  enqueue(work, on);
  CHECK_HIP(hipStreamSynchronize(on.stream));

  auto& hold = hold_stream(on.stream);
  take_time<<<1, 1, 0, on.stream>>>(1 << 13);
  enqueue(work, on);
  CHECK_HIP(hipGetLastError());
  hold.released = 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) give_up("usage: end_with_work WORK ENDING");
  const std::string ending = argv[2];
  CHECK_HIP(hipSetDevice(chosen_device()));
  start(argv[1]);
  if (ending == "return") return kSuccessStatus;
  if (ending == "exit") std::exit(kSuccessStatus);
  if (ending == "quick_exit") std::quick_exit(kSuccessStatus);
  if (ending == "_exit") _exit(kSuccessStatus);
  if (ending == "exit-on-thread") std::thread([] { std::exit(kSuccessStatus); }).join();
  if (ending == "reset") {
    CHECK_HIP(hipDeviceReset());
    return kSuccessStatus;
  }
  give_up("unknown ending: " + ending);
}
