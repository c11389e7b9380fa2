// hipcc -ldl late-managed-variable-has-no-address.hip -o late-managed-variable-has-no-address && ./late-managed-variable-has-no-address
// Kernels can use the __managed__ variables of a library, whenever it is loaded.
// The program runs hipcc to build that library from this file.
#include <dlfcn.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <string>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

void need(bool present, const char* what) {
  if (present) return;
  printf("this needs %s\n", what);
  exit(2);
}

#ifdef LIBRARY
__managed__ int variable;

__global__ void get_address(int** address) { *address = &variable; }

extern "C" int* launch(int** address) {
  get_address<<<1, 1>>>(address);
  check(hipDeviceSynchronize());
  return &variable;
}
#else
__global__ void nothing() {}

int main(int, char** argv) {
  hipDeviceProp_t device;
  check(hipGetDeviceProperties(&device, 0));
  const std::string path = std::string(argv[0]) + ".so";
  const std::string build = "hipcc -DLIBRARY -shared -fPIC " __FILE__ " -o " + path +
                            " --offload-arch=" + device.gcnArchName;
  need(system(build.c_str()) == 0, "hipcc and " __FILE__);

  nothing<<<1, 1>>>();
  check(hipDeviceSynchronize());
  void* const library = dlopen(path.c_str(), RTLD_NOW);
  need(library != nullptr, path.c_str());
  int** address;
  check(hipHostMalloc(&address, sizeof *address));
  int* const want = ((int* (*)(int**))dlsym(library, "launch"))(address);
  printf("the address of a late library's __managed__ variable in its kernel: got %p, want %p\n",
         *address, want);
  return *address != want;
}
#endif
