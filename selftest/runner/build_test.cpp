// What the build does about files that do not compile, a broken hipcc and missing libraries.
#include "selftest/runner/sandbox.h"

namespace selftest {

class Build : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    run(0, "mkdir -p tests/demo kernels/demo rocm/bin rocm/lib rocm/include/hip");
  }

  void write_test(const std::string& name, const std::string& text) const {
    write("tests/demo/" + name + ".cpp",
          "#include \"common/program/registry.h\"\nnamespace hipcts {\n" + text + "\n}\n");
  }

  static std::string compile(const std::string& compiler, const std::string& source) {
    return "'" SOURCE_DIR "/cmake/tolerant/compile-or-replace' '" CXX "' " + compiler +
           " -MD -MF " + source + ".d -o " + source + ".o -c \"$PWD/" + source + "\"\n";
  }

  const std::string cxx_ = "'" CXX "' -std=c++20 '-I" SOURCE_DIR "'";
  const std::string configure_ =
      "'" CMAKE_PROGRAM "' -S '" SOURCE_DIR "' -B b -C '" THIS_BUILD "' ";
};

TEST_F(Build, AFileThatDoesNotCompileCostsOnlyItsTests) {
  write_test("bad", "int helper() { return hipGone(); } // \"quoted\" \\ out of memory");
  write_test("good",
             "int helper();\nvoid kernel();\n"
             "CONFORMANCE_TEST(Demo, Passes, covers()) {}\n"
             "CONFORMANCE_TEST(Demo, NeedsHelper, covers()) { helper(); }\n"
             "CONFORMANCE_TEST(Demo, NeedsKernel, covers()) { kernel(); }");
  write_test("table", "int helper();\nCONFORMANCE_TABLE(Rows) { helper(); }");
  write("hipcc", "echo 'k.hip:1:1: error: no __popc'; exit 1");
  run(0,
      "set -e; touch kernels/demo/k.hip; printf '#include \"%s\"\\n' $PWD/tests/demo/* >all.cxx\n" +
          compile(cxx_, "all.cxx") + compile("bash hipcc", "kernels/demo/k.hip") +
          "'" SOURCE_DIR "/cmake/tolerant/link-or-stand-in' '" CXX "' " + cxx_ +
          " '" SOURCE_DIR
          "/selftest/runner/sample/main.cpp' all.cxx.o kernels/demo/*.o -o "
          "suite " PROGRAM_LIBRARIES);

  run(1, "hipcts-run --suite suite");
  EXPECT_EQ(result("Demo.Passes")["status"], "pass");
  EXPECT_EQ(result("Build.tests/demo/bad_cpp")["area"], "demo");
  EXPECT_EQ(result("Build.tests/demo/table_cpp")["status"], "fail");
  expect_output("'hipGone' was not declared");
  expect_output("error: no __popc");
  expect_output("needs hipcts::helper(), and kernels/demo/k.hip, tests/demo/bad.cpp");
  expect_output("needs hipcts::kernel()");

  // The lost tests might have matched any filter.
  run(1, "hipcts-run --suite suite --filter Demo.Passes");
  run(1, "hipcts-run --suite suite --covers hipGone");
  run(0, "./suite --gtest_filter=Demo.Passes");
  expect_output("tests/demo/bad.cpp was not built");
  run(1, "hipcts-run ctest c --suite suite --per-test; '" CTEST_PROGRAM
         "' --test-dir c\n"
         "hipcts-run merge c/results/*");
  EXPECT_EQ(statuses(), "fail fail fail fail fail pass");
}

TEST_F(Build, AKilledCompilerIsNoResult) {
  for (const char* compiler :
       {"kill -9 $$", "echo 'c++: fatal error: Killed signal terminated program cc1plus'; exit 1",
        "echo 'clang++: error: unable to execute command: Killed'; exit 1",
        "echo 'error: unable to write: No space left on device'; exit 1", "exit 1"}) {
    SCOPED_TRACE(compiler);
    write("hipcc", compiler);
    run(1, "touch kernels/demo/k.hip\n" + compile("bash hipcc", "kernels/demo/k.hip"));
    expect_output("The compiler was stopped");
    run(1, "'" SOURCE_DIR "/cmake/tolerant/compile-or-record' k.so k.d bash hipcc");
    run(0, "test ! -e k.so -a ! -e k.so.log -a ! -e kernels/demo/k.hip.o");
  }
}

TEST_F(Build, ExplainsABrokenHipccInOneMessage) {
  write("rocm/bin/hipcc", "#!/bin/sh\necho \"fatal error: 'cmath' file not found\" >&2; exit 1");
  write("rocm/include/hip/hip_version.h", "#define HIP_VERSION_MAJOR 7\n");
  run(1,
      "chmod +x rocm/bin/hipcc; touch rocm/lib/libamdhip64.so "
      "rocm/include/hip/hip_runtime_api.h\n" +
          configure_ + "-DROCM_PATH=$PWD/rocm -DHIPCTS_ARCHITECTURES=gfx90a");
  expect_output("libstdc++-12-dev");
  expect_output("'cmath' file not found");
}

TEST_F(Build, TakesAMissingLibraryOnlyFromACopyWithItsChecksum) {
  const std::string command = configure_ +
                              "-DHIPCTS_BUILD_SUITE=OFF -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON "
                              "-DHIPCTS_DOWNLOAD_LIBRARIES=OFF ";
  run(1, command);
  expect_output("CLI11 is missing");
  run(1, "tar czf CLI11-2.3.2.tar.gz tests; " + command + "-DHIPCTS_ARCHIVE_DIR=$PWD");
  expect_output("does not match expected value");
  run(0, "mkdir -p copy/include; " + command +
             "-DHIPCTS_ARCHIVE_DIR= -DFETCHCONTENT_SOURCE_DIR_CLI11=$PWD/copy\n"
             "grep -q copy/include b/compile_commands.json");
}

}  // namespace selftest
