// Variables that both units define, and that -fgpu-rdc must make one.
#include "kernels/building/programs/checks.h"

inline __device__ int inline_variable = 1;
inline __constant__ int inline_constant = 20;
template <typename T>
__device__ T variable_template = 300;
template <typename T>
__constant__ T constant_template = 4000;

static __global__ void add_all(int* out, int) {
  *out = inline_variable + inline_constant + variable_template<int> + constant_template<int>;
}

void set_all_there();
int sum_there();

#ifdef SECOND_UNIT

void set_all_there() {
  set_symbol(inline_variable, 5);
  set_symbol(inline_constant, 60);
  set_symbol(variable_template<int>, 700);
  set_symbol(constant_template<int>, 8000);
}

int sum_there() { return result_of(add_all, 0); }

#else

static int value_after_setting(const int& symbol) {
  set_all_there();
  return symbol_value(symbol);
}

int main(int, char** argv) {
  const Check checks[] = {
      {"the first values, here", [] { return result_of(add_all, 0); }, 4321},
      {"the first values, there", sum_there, 4321},
      {"an inline variable", [] { return value_after_setting(inline_variable); }, 5},
      {"an inline constant", [] { return value_after_setting(inline_constant); }, 60},
      {"a variable template", [] { return value_after_setting(variable_template<int>); }, 700},
      {"a constant template", [] { return value_after_setting(constant_template<int>); }, 8000},
      {"a kernel here, of what was set there",
       [] {
         set_all_there();
         return result_of(add_all, 0);
       },
       8765},
      {"a kernel there, of what was set here",
       [] {
         set_all_there();
         set_symbol(inline_constant, 0);
         set_symbol(variable_template<int>, 0);
         return sum_there();
       },
       8005}};
  return RUN_CHECKS(checks, argv);
}

#endif
