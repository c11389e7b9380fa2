// Device code that refers to another unit's, which takes -fgpu-rdc.
#include "kernels/building/programs/checks.h"

using Function = int (*)(int);

struct Shape {
  __device__ virtual int corners() const;
};

struct Triangle : Shape {
  __device__ int corners() const override;
};

inline __device__ int next_ticket() {
  static int tickets = 0;
  return ++tickets;
}

extern __device__ int variable;
extern __constant__ int constants[3];
extern __device__ int* address_of_variable;
extern __device__ int only_for_the_host;
extern __shared__ int dynamic_words[];

__device__ int triple(int x);
__host__ __device__ int tell_side();
template <typename T>
__device__ int size_of();
__device__ Function choose_function(int which);
__device__ const Shape* choose_shape(const Shape& plain, const Triangle& triangle, int which);
__device__ int call_back(int x);
__device__ int count_down(int n);
__device__ int sum_on_the_stack(int n);
__device__ int pass_through_shared_memory(int x);
__device__ void store_in_dynamic_memory(int x);
__device__ int take_ticket_there();

#ifdef SECOND_UNIT

__device__ int variable = 7;
__constant__ int constants[3] = {1, 20, 300};
__device__ int only_for_the_host = 9;

static __device__ int halve(int x) { return x / 2; }
__device__ int triple(int x) { return 3 * x; }
__device__ Function choose_function(int which) { return which == 0 ? triple : halve; }

__host__ __device__ int tell_side() {
#ifdef __HIP_DEVICE_COMPILE__
  return 2;
#else
  return 1;
#endif
}

template <typename T>
__device__ int size_of() {
  return sizeof(T);
}
template __device__ int size_of<short>();

__device__ int Shape::corners() const { return 0; }
__device__ int Triangle::corners() const { return 3; }
__device__ const Shape* choose_shape(const Shape& plain, const Triangle& triangle, int which) {
  return which == 0 ? &plain : &triangle;
}

__device__ int count_down(int n) { return n == 0 ? 0 : 10 + call_back(n - 1); }

__device__ __attribute__((noinline)) int sum_on_the_stack(int n) {
  volatile int values[100];
  for (int i = 0; i < n; ++i) values[i] = i;
  int sum = 0;
  for (int i = 0; i < n; ++i) sum += values[i];
  return sum;
}

__device__ __attribute__((noinline)) int pass_through_shared_memory(int x) {
  __shared__ volatile int word;
  word = x;
  return word;
}

__device__ __attribute__((noinline)) void store_in_dynamic_memory(int x) { dynamic_words[3] = x; }
__device__ int take_ticket_there() { return next_ticket(); }

#else

__device__ int* address_of_variable = &variable;
__device__ int call_back(int x) { return 1 + count_down(x); }

__global__ void calls(int* out, int x) { *out = triple(x); }
__global__ void asks_for_the_side(int* out, int) { *out = tell_side(); }
__global__ void calls_a_template(int* out, int) { *out = size_of<short>(); }
__global__ void calls_by_pointer(int* out, int which) { *out = choose_function(which)(10); }
__global__ void recurses(int* out, int n) { *out = count_down(n); }
__global__ void uses_the_stack(int* out, int n) { *out = sum_on_the_stack(n); }
__global__ void reads_variable(int* out, int) { *out = variable; }
__global__ void reads_constant(int* out, int i) { *out = constants[i]; }
__global__ void writes_by_address(int* out, int x) { *out = *address_of_variable = x; }

__global__ void calls_virtually(int* out, int which) {
  const Shape plain;
  const Triangle triangle;
  *out = choose_shape(plain, triangle, which)->corners();
}

__global__ void shares_memory(int* out, int x) {
  __shared__ volatile int own;
  own = 100;
  store_in_dynamic_memory(20);
  const int passed = pass_through_shared_memory(x);
  *out = own + dynamic_words[3] + passed;
}

__global__ void takes_tickets(int* out, int) {
  next_ticket();
  take_ticket_there();
  *out = next_ticket();
}

int main(int, char** argv) {
  const Check checks[] = {
      {"a call", [] { return result_of(calls, 5); }, 15},
      {"a function for both sides",
       [] { return 10 * result_of(asks_for_the_side, 0) + tell_side(); }, 21},
      {"an explicit instantiation", [] { return result_of(calls_a_template, 0); }, 2},
      {"a pointer to a function", [] { return result_of(calls_by_pointer, 0); }, 30},
      {"a pointer to a static function", [] { return result_of(calls_by_pointer, 1); }, 5},
      {"a virtual function", [] { return result_of(calls_virtually, 1); }, 3},
      {"recursion through both units", [] { return result_of(recurses, 3); }, 33},
      {"the callee's stack", [] { return result_of(uses_the_stack, 100); }, 4950},
      {"the callee's shared memory", [] { return result_of(shares_memory, 3); }, 123},
      {"an inline function's static variable", [] { return result_of(takes_tickets, 0); }, 3},
      {"a variable's first value", [] { return result_of(reads_variable, 0); }, 7},
      {"a constant's first value", [] { return result_of(reads_constant, 2); }, 300},
      {"a variable that no kernel uses", [] { return symbol_value(only_for_the_host); }, 9},
      {"a variable that the host sets",
       [] {
         set_symbol(variable, 41);
         return result_of(reads_variable, 0);
       },
       41},
      {"a constant that the host sets",
       [] {
         set_symbol(constants[0], 42);
         return result_of(reads_constant, 0);
       },
       42},
      {"a pointer that starts at the other unit's variable",
       [] {
         result_of(writes_by_address, 43);
         return symbol_value(variable);
       },
       43}};
  return RUN_CHECKS(checks, argv);
}

#endif
