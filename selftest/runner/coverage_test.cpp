#include "selftest/runner/sandbox.h"

namespace selftest {

// Made-up headers, with the constructs that HIP's use.
class Coverage : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    run(0, "mkdir -p h/hip/amd_detail clang");
    write("h/hip/hip_version.h", "#define HIP_VERSION_MAJOR 9\r\n#define HIP_VERSION_MINOR 1\r\n");
    write("clang/__clang_hip_math.h",
          "float __ocml_sin_f32(float);\nfloat sinf(float x) { f(x); }");
    write("h/hip/hip_runtime_api.h", R"(
      #define HIP_DEPRECATED(why) __attribute__((deprecated(why)))
      extern "C" {
      hipError_t hipMalloc(void** p, size_t size = sizeof(int));  // hipInAComment(void);
      hipError_t
          hipFree (void* p);  /* hipInAComment(
                                 void); */
      hipError_t hipMemcpy();
      hipError_t hipMallocManaged(const char* text = "hipInAString(); {");
      hipError_t hipModuleLoad();
      hipError_t hipGLGetDevices();
      HIP_DEPRECATED("old") hipError_t hipCtxCreate();
      typedef void (*hipCallback)(int);
      typedef struct { void (*hipMember)(int); } hipParameters;
      #if 0
      hipError_t hipSwitchedOff();
      #endif
      })");
    write("h/hip/amd_detail/amd_types.h", R"(
      #define MAKE(type) \
        static type make_##type(int x) { return convert(x); }
      MAKE(int1) MAKE(int2)
      #if NEW
      int __hadd(int a, int b) {
      #else
      int __hadd(long a, long b) {
      #endif
        return inner(a);
      }
      template <class T, enable_if_t<is_small(T())>* = nullptr>
      struct __attribute__((aligned(8))) hip_pair : Base {
        hip_pair() : x{1}, y(2) {}
        int member() const;
      };
      int hip_pair::member() const { return 1; }
      bool operator==(float, const __half&);
      namespace hip_impl { void helper(); }
      namespace cooperative_groups { class thread_block { void sync(); }; })");
  }

  const std::string command_ = "hipcts-run coverage --headers h --headers clang ";
};

TEST_F(Coverage, FindsEachFunctionAndNothingElse) {
  run(0,
      "hipcts-run --filter Last.Passes >/dev/null; " + command_ +
          R"(results --show-excluded | awk '/ untested /{printf "%s:%s ", $1, $3} /^excluded/{printf "-%s ", $2}' >names)");
  EXPECT_EQ(read("names"),
            "runtime:hipFree runtime:hipGLGetDevices runtime:hipMalloc runtime:hipMallocManaged "
            "runtime:hipMemcpy runtime:hipModuleLoad device:__hadd device:__half device:hip_pair "
            "device:make_int1 device:make_int2 device:sinf device:thread_block "
            "deprecated:hipCtxCreate -__ocml_sin_f32 -hip_impl::helper ");
}

TEST_F(Coverage, CountsOnlyTestsThatRanInSomeRun) {
  run(1, R"(hipcts-run --out a --filter 'Good.First:Skips.*'
            hipcts-run --out b --filter Good.First:Bad.Fails:Change.Regresses)");
  run(0, command_ + "a b --min-runtime 33.3 --min-device 14 >list && tr -s ' ' <list");
  for (const char* text :
       {" tested hipFree hip_runtime_api.h 1 test\n", " tested __hadd ",
        "untested hipMallocManaged hip_runtime_api.h only skipped: no managed memory\n",
        "untested hipGLGetDevices hip_runtime_api.h needs OpenGL\n",
        "untested hipMemcpy hip_runtime_api.h no test\n", "these headers: hipLaunchKernel\n",
        "HIP 9.1 in h", "Runtime functions: 2 of 6 tested, 33.3%\n",
        "Device functions: 1 of 7 tested, 14.2%\n"}) {
    expect_output(text);
  }
  run(1, command_ + "a b --min-runtime 33.4");
  expect_output("33.3%: BELOW");
  run(1, command_ + "a --min-device 1");
}

TEST_F(Coverage, RefusesAnIncompleteSetOfHeaders) {
  const std::string results = " $fixtures/format1.json";
  expect_refusal("hipcts-run coverage" + results, "give --headers");
  expect_refusal("hipcts-run coverage --headers h" + results, "no __clang_hip_math.h in h");
  expect_refusal("hipcts-run coverage --headers clang" + results, "no hip/hip_runtime_api.h");
  write("h/hip/endless.h", "#define A(x) A(x x x x x x x x) A(x x x x x x x x)\nA(1)");
  expect_refusal(command_ + results, "endless.h: its macros make more than");
}

}  // namespace selftest
