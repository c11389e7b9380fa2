#include "selftest/runner/sandbox.h"

namespace selftest {

// Made-up headers, with the constructs that HIP's use.
class Coverage : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    run(0, "mkdir -p h/hip/amd_detail clang");
    write("h/hip/hip_version.h",
          "#define HIP_VERSION_MAJOR 9\r\n#define HIP_VERSION_MINOR 1\r\n"
          "#define HIP_VERSION_PATCH 3\r\n");
    write("clang/__clang_hip_runtime_wrapper.h", "#include <__clang_hip_math.h>\n");
    write("clang/__clang_hip_math.h",
          "float __ocml_sin_f32(float);\nfloat sinf(float x) { return __ocml_sin_f32(x); }");
    write("h/hip/hip_runtime_api.h", R"(
      #include <hip/amd_detail/amd_types.h>
      #define hipMemcpy hipMemcpyR0900
      enum hipError_t { hipSuccess };
      extern "C" {
      hipError_t hipMalloc(void** p, int size = sizeof(int));  // hipInAComment(void);
      hipError_t hipFree(void* p);
      hipError_t hipMemcpy();
      hipError_t hipMallocManaged();
      hipError_t hipOfTomorrow();
      hipError_t hipGLGetDevices();
      __attribute__((deprecated("old"))) hipError_t hipCtxCreate();
      typedef void (*hipCallback)(int);
      typedef struct { void (*hipMember)(int); } hipParameters;
      #if 0
      hipError_t hipSwitchedOff();
      #endif
      })");
    write("h/hip/amd_detail/amd_types.h", R"(
      #define MAKE(type) static int make_##type(int x) { return x; }
      MAKE(int1) MAKE(int2)
      int __hadd(int a, int b);
      __attribute__((deprecated)) long __hadd(long a, long b);
      template <class T> struct hip_pair { int member() const; };
      struct __half { explicit __half(float); };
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
            "runtime:hipMemcpy runtime:hipOfTomorrow device:__hadd device:__half device:hip_pair "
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
        "table of functions: hipOfTomorrow\n", "HIP 9.1.3 in h",
        "Runtime functions: 2 of 6 tested, 33.3%\n", "Device functions: 1 of 7 tested, 14.2%\n"}) {
    expect_output(text);
  }
  run(1, command_ + "a b --min-runtime 33.4");
  expect_output("33.3%: BELOW");
  run(1, command_ + "a --min-device 1");
}

TEST_F(Coverage, TellsBehaviourFromRefusalsAndFromWhatDoesNotBuild) {
  run(1, "hipcts-run --out a --filter Good.First:Good.Second:Bad.Fails");
  const auto expect_after = [&](const std::string& edit, const std::string& line) {
    run(0, "sed '" + edit + "' a/results.json >b.json && " + command_ + "b.json | tr -s ' '");
    expect_output(line);
  };
  expect_after("s/Good.Second/Good.RefusesNull/",
               "refusals hipMemcpy hip_runtime_api.h no test of its behaviour\n");
  expect_output("2 of 6 tested, 33.3%\n only refusals: 1; does not build: 0; untested: 3\n");
  expect_after(R"(s/"status": *"fail"/"status": "crash"/)",
               "untested __hadd amd_types.h only a crash or hang: ");
  expect_after("s/: Failed/: it returned hipErrorNotSupported/", "refusals __hadd ");
  expect_after("s/: Failed/: integer.hip does not compile:/", "unbuilt __hadd ");
  run(1, command_ + "b.json --min-device 1");
  run(0, command_ + "b.json a b.json --min-device 14");
}

TEST_F(Coverage, RefusesAnIncompleteSetOfHeaders) {
  const std::string results = " $fixtures/format1.json";
  expect_refusal("hipcts-run coverage" + results, "give --headers");
  expect_refusal("hipcts-run coverage --headers h" + results, "no __clang_hip_math.h in h");
  expect_refusal("hipcts-run coverage --headers clang" + results, "no hip/hip_runtime_api.h");
  run(0, "mkdir tools; echo 'echo error: it is broken >&2' >tools/hipcc; chmod +x tools/hipcc");
  expect_refusal("PATH=$PWD/tools:$PATH " + command_ + results, "error: it is broken");
}

TEST_F(Coverage, SaysWhenAHeaderDoesNotCompile) {
  write("h/hip/broken.h", "unknown_type hipLost();");
  run(0, command_ + "$fixtures/format1.json");
  expect_output("Functions may be missing");
  expect_output("broken.h:1:1: error");
}

}  // namespace selftest
