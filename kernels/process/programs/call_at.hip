// call_at CALLS
// Makes those calls at the moment that kMomentVariable names: after main, or as a thread ends. With
// the moment "static-constructor", it also starts HIP and makes their operands before main.
#include <pthread.h>

#include <algorithm>
#include <cstring>
#include <thread>
#include <vector>

#include "kernels/process/programs/checks.h"

using namespace hipcts::programs;

// After main the runtime may say that it has shut down, which ends the calls.
#define CALL(...) \
  if (!goes_on((__VA_ARGS__), #__VA_ARGS__)) return

namespace {

constexpr unsigned kFirst = 100;

const char* calls = "";
bool main_has_returned = false;
unsigned* words = nullptr;
hipStream_t stream = nullptr;
hipEvent_t event = nullptr;

bool is_moment(const char* moment) {
  return std::strcmp(required_variable(kMomentVariable), moment) == 0;
}

bool are_calls(const char* name) { return std::strcmp(calls, name) == 0; }

bool goes_on(hipError_t result, const char* call) {
  if (main_has_returned && result == hipErrorDeinitialized) return false;
  check_hip(result, call);
  return true;
}

void make_operands() {
  CHECK_HIP(hipSetDevice(chosen_device()));
  words = device_words(kFirst);
  CHECK_HIP(hipStreamCreate(&stream));
  CHECK_HIP(hipEventCreate(&event));
}

// Leaves the words as they were.
void use_per_thread_stream() {
  CHECK_HIP(hipEventRecord(event, hipStreamPerThread));
  CHECK_HIP(hipStreamSynchronize(hipStreamPerThread));
}

void work_before_the_calls() {
  if (words == nullptr) make_operands();
  run_triple(words, stream);
  if (are_calls("per-thread-stream")) use_per_thread_stream();
}

void read_and_free() {
  CALL(hipEventRecord(event, stream));
  CALL(hipEventSynchronize(event));
  check_tripled(words, kFirst, "the results of an earlier kernel");
  CALL(hipEventDestroy(event));
  CALL(hipStreamDestroy(stream));
  CALL(hipFree(words));
}

void launch_with_chevrons() {
  CALL(hipStreamSynchronize(stream));
  write_words(words, 2 * kFirst);
  run_triple(words, stream);
  check_tripled(words, 2 * kFirst, "a kernel's results");
}

void launch_by_call(hipStream_t in) {
  CALL(hipStreamSynchronize(stream));
  write_words(words, 2 * kFirst);
  void* arguments[] = {&words};
  CALL(hipLaunchKernel(reinterpret_cast<const void*>(triple), 1, kWords, arguments, 0, in));
  CALL(hipStreamSynchronize(in));
  check_tripled(words, 2 * kFirst, "a kernel's results");
}

// New blocks of every small size take the place of any that the runtime has just freed, so a use
// after that shows here, and not as a rare crash.
class HeapBlocks {
 public:
  HeapBlocks() {
    blocks_.reserve(kOfEachSize * (kLargest / kStep));
    for (std::size_t size = kSmallest; size <= kLargest; size += kStep) {
      for (int i = 0; i < kOfEachSize; ++i) blocks_.emplace_back(size, 0);
    }
  }

  bool are_intact() const {
    return std::all_of(blocks_.begin(), blocks_.end(), [](const std::vector<char>& block) {
      return std::all_of(block.begin(), block.end(), [](char byte) { return byte == 0; });
    });
  }

 private:
  // These fill the C library's blocks to their ends.
  static constexpr std::size_t kSmallest = 24;
  static constexpr std::size_t kStep = 16;
  static constexpr std::size_t kLargest = 1032;
  static constexpr int kOfEachSize = 32;

  std::vector<std::vector<char>> blocks_;
};

void make_calls() {
  const HeapBlocks blocks;
  if (are_calls("free")) read_and_free();
  if (are_calls("chevrons")) launch_with_chevrons();
  if (are_calls("launch")) launch_by_call(stream);
  if (are_calls("per-thread-stream")) launch_by_call(hipStreamPerThread);
  if (!blocks.are_intact()) give_up("the calls wrote to heap memory that belongs to the program");
  say(kCallsMade);
}

struct CallsWhenDestroyed {
  ~CallsWhenDestroyed() { make_calls(); }
};

struct Global {
  Global() {
    if (is_moment("static-constructor")) make_operands();
  }
  ~Global() {
    if (is_moment("global-destructor")) make_calls();
  }
} global;

void make_local_static() { static const CallsWhenDestroyed object; }
void make_thread_local() { thread_local const CallsWhenDestroyed object; }

void set_thread_specific_value() {
  pthread_key_t key{};
  if (pthread_key_create(&key, [](void*) { make_calls(); }) != 0) give_up("no pthread key is left");
  pthread_setspecific(key, &global);
}

void thread_body() {
  if (is_moment("thread-local-before")) make_thread_local();
  work_before_the_calls();
  if (is_moment("thread-local-after")) make_thread_local();
  if (is_moment("thread-key")) set_thread_specific_value();
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) give_up("usage: call_at CALLS");
  calls = argv[1];
  if (is_moment("thread-local-before") || is_moment("thread-local-after") ||
      is_moment("thread-key")) {
    std::thread(thread_body).join();
    return kSuccessStatus;
  }
  if (is_moment("atexit-before")) std::atexit(make_calls);
  work_before_the_calls();
  if (is_moment("atexit-after")) std::atexit(make_calls);
  if (is_moment("local-static-destructor")) make_local_static();
  if (is_moment("static-constructor")) make_calls();
  main_has_returned = true;
  return kSuccessStatus;
}
