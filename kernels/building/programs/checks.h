#pragma once

// A program of this folder is a list of checks, which it makes from the one that its first argument
// numbers, on the device that its second names. A file that asks for SECOND_UNIT is compiled twice:
// with that macro and without. This header is also C.

#ifdef API_HEADER_ONLY
#include <hip/hip_runtime_api.h>
#else
#include <hip/hip_runtime.h>
#endif
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Only the compiler's own header has it.
#if defined(API_HEADER_ONLY) && !defined(__managed__)
#define __managed__ __attribute__((managed))
#endif

#define CHECK_HIP(...) check_hip((__VA_ARGS__), #__VA_ARGS__)
#define RUN_CHECKS(checks, argv) run_checks(checks, sizeof(checks) / sizeof((checks)[0]), argv)

struct Check {
  const char* name;
  int (*got)(void);
  int want;
};

static inline void check_hip(hipError_t result, const char* call) {
  if (result == hipSuccess) return;
  printf("error: %s returned %s\n", call, hipGetErrorName(result));
  _exit(EXIT_FAILURE);
}

// NOLINTBEGIN(modernize-use-nullptr): C has none
static inline int* poisoned_result(void) {
  void* result = 0;
  CHECK_HIP(hipMalloc(&result, sizeof(int)));
  CHECK_HIP(hipMemset(result, 0xa5, sizeof(int)));
  return (int*)result;
}

static inline int take_result(int* result) {
  int value = 0;
  CHECK_HIP(hipGetLastError());
  CHECK_HIP(hipMemcpy(&value, result, sizeof value, hipMemcpyDeviceToHost));
  CHECK_HIP(hipFree(result));
  return value;
}

// Runs one thread, with 64 bytes of dynamic shared memory.
static inline int result_of(void (*kernel)(int* result, int input), int input) {
  int* result = poisoned_result();
  void* arguments[] = {&result, &input};
  const dim3 one = {1, 1, 1};
  CHECK_HIP(hipLaunchKernel((const void*)kernel, one, one, arguments, 64, 0));
  return take_result(result);
}

// tests/building/program.cpp reads these lines.
static inline int run_checks(const struct Check* checks, size_t count, char** argv) {
  setvbuf(stdout, 0, _IONBF, 0);
  CHECK_HIP(hipSetDevice((int)strtol(argv[2], 0, 10)));
  for (size_t i = strtoul(argv[1], 0, 10); i < count; ++i) {
    printf("checking %s\n", checks[i].name);
    const int got = checks[i].got();
    printf("got %d, want %d\n", got, checks[i].want);
  }
  printf("every check was made\n");
  return EXIT_SUCCESS;
}

#ifdef __cplusplus
static inline void set_symbol(const int& symbol, int value) {
  CHECK_HIP(hipMemcpyToSymbol((const void*)&symbol, &value, sizeof value));
}

static inline int symbol_value(const int& symbol) {
  int value = 0;
  CHECK_HIP(hipMemcpyFromSymbol(&value, (const void*)&symbol, sizeof value));
  return value;
}
#endif
// NOLINTEND(modernize-use-nullptr)
