// Kernels with one bug each, and their mended forms. `bugs NAME` runs one, and `bugs NAME mended`
// the other. A line that a report must name ends with that NAME.

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>

namespace {

constexpr unsigned kThreads = 256;

void require(hipError_t result) {
  if (result == hipSuccess) return;
  std::printf("%s\n", hipGetErrorName(result));
  std::exit(EXIT_FAILURE);
}

template <class T>
T* allocate(std::size_t count) {
  T* memory = nullptr;
  require(hipMalloc(&memory, count * sizeof(T)));
  require(hipMemset(memory, 0, count * sizeof(T)));
  return memory;
}

}  // namespace

__global__ void fill(char* bytes, int first, int end) {
  const int i = first + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
  if (i < end) bytes[i] = 1;  // overrun
}

__global__ void copy_one(const int* from, int* to) {
  *to = *from;  // scalar
}

__global__ void reverse_in_shared(int* out, unsigned last, unsigned writers) {
  extern __shared__ int words[];
  if (threadIdx.x < writers) words[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = words[last - threadIdx.x];  // shared
}

__global__ void reduce(int* out, bool has_barriers) {
  __shared__ int sums[kThreads];
  sums[threadIdx.x] = 1;
  __syncthreads();
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];  // reduction
    if (has_barriers) __syncthreads();
  }
  if (threadIdx.x == 0) *out = sums[0];
}

__global__ void store_to_one_word(int* out, unsigned mask) {
  __shared__ int word;
  word = static_cast<int>(threadIdx.x & mask);  // lanes
  __syncthreads();
  out[threadIdx.x] = word;
}

// The last wave to count itself reads for all, or else the first.
__global__ void count_waves(int* out, bool is_last) {
  __shared__ int words[kThreads];
  __shared__ unsigned count;
  words[threadIdx.x] = 0;
  count = 0;
  __syncthreads();
  words[threadIdx.x] = 1;
  __threadfence_block();
  if (atomicAdd(&count, 1) != (is_last ? kThreads - 1 : 0)) return;
  __threadfence_block();
  *out = words[0] + words[kThreads - 1];  // counter
}

__global__ void wait_below(int* out, unsigned limit) {
  if (threadIdx.x < limit) __syncthreads();  // barrier
  out[threadIdx.x] = 1;
}

#if defined(__GFX12__)
#define LOAD "global_load_b32"
#define WAIT "s_wait_loadcnt 0"
#elif defined(__GFX11__)
#define LOAD "global_load_b32"
#define WAIT "s_waitcnt vmcnt(0)"
#else
#define LOAD "global_load_dword"
#define WAIT "s_waitcnt vmcnt(0)"
#endif

__global__ void load_by_hand(int* words, bool waits) {
  int word = 0;
#ifdef __HIP_DEVICE_COMPILE__
  asm volatile(LOAD " %0, %1, off" : "=v"(word) : "v"(words + threadIdx.x));
  if (waits) asm volatile(WAIT);
  asm volatile("v_not_b32 %0, %0" : "+v"(word));  // wait
#endif
  words[threadIdx.x] = waits ? word : 0;
}

__global__ void give_up(unsigned thread) {
  if (blockIdx.x == 2 && threadIdx.y == thread) __builtin_trap();  // trap
}

__global__ void spin(const volatile int* flag) {
  while (threadIdx.x == 0 && *flag == 0) __builtin_amdgcn_s_sleep(1);  // hang
  __syncthreads();
}

// Block 0 tells block 3 of a word that the latter has cached. It prints what was read.
__global__ void pass_message(int* words, bool has_fences) {
  int* const flag = words + 64;
  if (blockIdx.x == 0) {
    while (atomicAdd(flag, 0) == 0) __builtin_amdgcn_s_sleep(1);
    words[0] = 42;
    if (has_fences) __threadfence();
    atomicExch(flag, 2);
  } else if (blockIdx.x == 3) {
    atomicExch(flag, 1 + words[1 + threadIdx.x]);
    while (atomicAdd(flag, 0) != 2) __builtin_amdgcn_s_sleep(1);
    if (has_fences) __threadfence();
    asm volatile("" ::: "memory");
    words[128] = words[threadIdx.x];
  }
}

// The order in which blocks take a ticket.
__global__ void take_tickets(unsigned* tickets) { tickets[1 + atomicAdd(tickets, 1)] = blockIdx.x; }

namespace {

void fill_range(char* bytes, int first, int end) {
  fill<<<(end - first + kThreads - 1) / kThreads, kThreads>>>(bytes, first, end);
}

void print_words(const void* words, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    int word = 0;
    require(
        hipMemcpy(&word, static_cast<const int*>(words) + i, sizeof word, hipMemcpyDeviceToHost));
    std::printf("%d ", word);
  }
}

// Each is given 1 for the bug and 0 for the mended form.
const std::map<std::string, std::function<void(int)>> kPrograms{
    {"overrun", [](int bug) { fill_range(allocate<char>(301), 0, 301 + bug); }},
    {"underrun", [](int bug) { fill_range(allocate<char>(4096), -bug, 100); }},
    {"page",
     [](int bug) {
       char* const bytes = allocate<char>(4096);
       allocate<char>(4096);
       fill_range(bytes, 0, 4096 + bug);
     }},
    {"pinned",
     [](int bug) {
       char* bytes = nullptr;
       require(hipHostMalloc(&bytes, 301));
       fill_range(bytes, 0, 301 + bug);
     }},
    {"managed",
     [](int bug) {
       char* bytes = nullptr;
       require(hipMallocManaged(&bytes, 301));
       fill_range(bytes, 0, 301 + bug);
     }},
    {"scalar", [](int bug) { copy_one<<<1, 1>>>(allocate<int>(3) + 2 + bug, allocate<int>(1)); }},
    {"freed",
     [](int bug) {
       char* const bytes = allocate<char>(301);
       require(hipFree(bytes));
       char* const next = allocate<char>(301);
       fill_range(bug != 0 ? bytes : next, 5, 6);
     }},
    {"freed-managed",
     [](int bug) {
       char* bytes = nullptr;
       require(hipMallocManaged(&bytes, 301));
       if (bug != 0) require(hipFree(bytes));
       fill_range(bytes, 5, 6);
     }},
    {"shared",
     [](int bug) { reverse_in_shared<<<1, 100, 400>>>(allocate<int>(100), 99 + bug, 100); }},
    {"unwritten",
     [](int bug) { reverse_in_shared<<<1, 100, 400>>>(allocate<int>(100), 99, 100 - bug); }},
    {"reduction", [](int bug) { reduce<<<1, kThreads>>>(allocate<int>(1), bug == 0); }},
    {"lanes", [](int bug) { store_to_one_word<<<1, kThreads>>>(allocate<int>(kThreads), bug); }},
    {"counter", [](int bug) { count_waves<<<1, kThreads>>>(allocate<int>(1), bug == 0); }},
    {"barrier",
     [](int bug) { wait_below<<<1, kThreads>>>(allocate<int>(kThreads), kThreads - bug); }},
    {"waves",
     [](int bug) { wait_below<<<1, kThreads>>>(allocate<int>(kThreads), kThreads - 128 * bug); }},
    {"wait", [](int bug) { load_by_hand<<<1, 32>>>(allocate<int>(32), bug == 0); }},
    {"far", [](int) { fill_range(allocate<char>(301), -(1 << 30), 1 - (1 << 30)); }},
    {"trap", [](int) { give_up<<<3, dim3(4, 30)>>>(25); }},
    {"hang", [](int) { spin<<<2, kThreads>>>(allocate<int>(1)); }},
    {"message",
     [](int bug) {
       int* const words = allocate<int>(129);
       pass_message<<<4, 1>>>(words, bug == 0);
       print_words(words + 128, 1);
     }},
    {"tickets",
     [](int) {
       unsigned* const tickets = allocate<unsigned>(17);
       take_tickets<<<16, 1>>>(tickets);
       print_words(tickets + 1, 16);
     }},
};

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2 || kPrograms.count(argv[1]) == 0) return 2;
  std::printf("started\n");
  kPrograms.at(argv[1])(argc == 2 ? 1 : 0);
  require(hipGetLastError());
  if (std::string(argv[1]) == "hang") std::fflush(stdout);
  require(hipDeviceSynchronize());
}
