// Runs a kernel, and then gives AddressSanitizer something to find.

#include <cstdio>

int square_on_device(int value);

#ifdef WITH_OWN_DEFAULTS
extern "C" const char* __asan_default_options() { return "exitcode=42:symbolize=0"; }
#endif

int main() {
  const int square = square_on_device(7);
  std::printf("7 squared is %d\n", square);
  std::fflush(stdout);
  const char* const bytes = new char[49]{};
  const char past_the_end = bytes[square];
  delete[] bytes;
  return past_the_end;
}
