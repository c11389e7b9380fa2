// What must not compile. A table's rows go into one source, where #line gives each a name.
#include <span>
#include <sstream>

#include "tests/building/program.h"

namespace hipcts {
namespace {

struct IllFormed {
  const char* name;
  // The source has FLAW in it. With the second of these in its place, it must compile.
  const char* source;
  const char* flaw;
  const char* mended;
};

constexpr IllFormed kMisusedQualifiers[]{
    {"a kernel with a result", "__global__ FLAW k();", "int", "void"},
    {"a __host__ kernel", "FLAW __global__ void k() {}", "__host__", ""},
    {"a kernel called without a launch", "__global__ void k() {} void f() { k FLAW(); }", "",
     "<<<1, 1>>>"},
    {"a launch of a function", "FLAW void k() {} void f() { k<<<1, 1>>>(); }", "__host__",
     "__global__"},
    {"a launch from a kernel", "__global__ void k() {} FLAW void f() { k<<<1, 1>>>(); }",
     "__global__", "__host__"},
    {"a __device__ function on the host", "FLAW int g(); int f() { return g(); }", "__device__",
     "__host__"},
    {"a host function in a kernel", "FLAW int g(); __global__ void k(int* p) { *p = g(); }", "",
     "__device__"},
    {"a host variable in a kernel", "FLAW int v; __global__ void k(int* p) { *p = v; }", "",
     "__device__"},
    {"shared memory of variable size",
     "__global__ void k(int n) { __shared__ int a[FLAW]; a[0] = n; }", "n", "4"},
    {"a __device__ member", "struct S { FLAW int m; };", "__device__", ""},
    {"a __shared__ member", "struct S { FLAW int m; };", "__shared__", ""},
    {"a __constant__ member", "struct S { FLAW int m; };", "__constant__", ""},
    {"a throw in a kernel", "FLAW void k() { throw 1; }", "__global__", "__host__"},
    {"a try in a kernel", "FLAW void k() { try {} catch (...) {} }", "__global__", "__host__"}};

constexpr IllFormed kForbiddenParameters[]{
    {"a variable number of arguments", "__global__ void k(int FLAW) {}", ", ...", ""},
    {"a reference", "__global__ void k(int FLAW) {}", "&", "*"},
    {"an initializer list", "__global__ void k(FLAW) {}", "std::initializer_list<int>", "int"},
    {"a va_list", "__global__ void k(FLAW) {}", "va_list", "int"}};

// What both passes say of all rows, with their flaws or without.
std::string messages_for(std::span<const IllFormed> rows, const char* IllFormed::* variant) {
  std::string text =
      "#include <hip/hip_runtime_api.h>\n#include <cstdarg>\n#include <initializer_list>\n";
  for (std::size_t i = 0; i < rows.size(); ++i) {
    text += fmt::format("#define FLAW {}\n#line 1 \"{}\"\nnamespace row{} {{ {} }}\n#undef FLAW\n",
                        rows[i].*variant, rows[i].name, i, rows[i].source);
  }
  const BuildFolder folder;
  const Command command =
      hipcc_for_programs() + fewer_headers() +
      Command{offload_arch(), "-fsyntax-only", "-ferror-limit=0", folder.write("rows.hip", text)};
  return folder.try_run(command + Command{"--cuda-host-only"}).output +
         folder.try_run(command + Command{"--cuda-device-only"}).output;
}

// As in C++, a warning will do.
bool is_diagnosed(const IllFormed& row, const std::string& messages) {
  std::istringstream lines(messages);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(fmt::format("{}:", row.name))) continue;
    if (line.find(" error: ") != std::string::npos || line.find(" warning: ") != std::string::npos)
      return true;
  }
  return false;
}

void expect_all_diagnosed(std::span<const IllFormed> rows) {
  const std::string mended = messages_for(rows, &IllFormed::mended);
  if (mended.find("error") != std::string::npos)
    throw Failure("valid sources are refused: " + mended);
  const std::string flawed = messages_for(rows, &IllFormed::flaw);
  count_values_checked(rows.size());
  for (const IllFormed& row : rows) {
    if (is_diagnosed(row, mended))
      fail(fmt::format("{} draws a message without its flaw too: {}", row.name, mended));
    if (is_diagnosed(row, flawed)) continue;
    fail(fmt::format("hipcc silently accepts {}: `{}`, where FLAW is `{}`", row.name, row.source,
                     row.flaw));
  }
}

CONFORMANCE_TEST(Hipcc, RefusesMisusedQualifiers,
                 promises("hipcc gives an error or a warning for what the manual forbids of "
                          "functions, variables and exceptions.",
                          hip_manual("HIP C++ language extensions, HIP qualifiers") +
                              hip_manual("Kernel language C++ support")),
                 from_level(Level::standard)) {
  expect_all_diagnosed(kMisusedQualifiers);
}

CONFORMANCE_TEST(
    Hipcc, RefusesForbiddenKernelParameters,
    promises("hipcc gives an error or a warning for a parameter that a kernel cannot have.",
             hip_manual("HIP C++ language extensions, __global__")),
    from_level(Level::standard)) {
  expect_all_diagnosed(kForbiddenParameters);
}

}  // namespace
}  // namespace hipcts
