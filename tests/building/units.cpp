// Programs of two units, each joined in several ways.
#include "tests/building/program.h"

namespace hipcts {
namespace {

const Command kRdc{"-fgpu-rdc"};

// The steps of which the ways are made.
class TwoUnits : public BuildFolder {
 public:
  TwoUnits(const char* file, const Command& flags)
      : source_(program_source(file)),
        hipcc_(hipcc_for_programs() + Command{offload_arch()} + flags) {}

  Command first_source() const { return fewer_headers() + Command{source_}; }
  Command second_source() const { return first_source() + Command{"-DSECOND_UNIT", "-fPIC"}; }
  std::string first() const { return hipcc("first.o", first_source() + Command{"-fPIC", "-c"}); }
  std::string second() const { return hipcc("second.o", second_source() + Command{"-c"}); }

  std::string hipcc(const std::string& output, const Command& arguments) const {
    return make(output, hipcc_ + arguments);
  }

  // Some releases of hipcc take a library that is named by its path for a source.
  Command library(const std::string& name) const {
    return {"-L" + path(), "-Wl,-rpath," + path(), "-l" + name};
  }

 private:
  std::string source_;
  Command hipcc_;
};

std::string link_objects(const TwoUnits& units) {
  return units.hipcc("program", {units.first(), units.second()});
}

std::string link_objects_in_reverse(const TwoUnits& units) {
  return units.hipcc("program", {units.second(), units.first()});
}

std::string link_with_shared_library(const TwoUnits& units) {
  units.hipcc("libsecond.so", {"-shared", units.second()});
  return units.hipcc("program", Command{units.first()} + units.library("second"));
}

std::string link_both_into_shared_library(const TwoUnits& units) {
  units.hipcc("libboth.so", {"-shared", units.first(), units.second()});
  return units.hipcc("program", Command{"--hip-link"} + units.library("both"));
}

std::string link_with_archive(const TwoUnits& units) {
  const std::string archive = units.path("libsecond.a");
  units.run({require_tool("ar"), "rcsD", archive, units.second()});
  return units.hipcc("program", {units.first(), archive});
}

std::string link_emitted_library_with_gxx(const TwoUnits& units) {
  const std::string gxx = require_tool("g++");
  const std::string library =
      units.hipcc("libsecond.a", units.second_source() + Command{"--emit-static-lib"});
  return units.make("program", Command{gxx, units.first(), library} + runtime_link_flags());
}

struct UnitsWay {
  RowName name;
  const char* manner;
  std::string (*build)(const TwoUnits&);
  Command flags{};
  Level level = Level::standard;
};

struct UnitsProgram {
  const char* suite;
  const char* file;
  const char* promise;
  Citation written_in;
  void (*require)() = [] {};
  std::vector<UnitsWay> ways;
};

const UnitsProgram kUnitsPrograms[]{
    {.suite = "SeparateUnits",
     .file = "separate_units.hip",
     .promise = "Units launch each other's kernels, share templates, and keep what is static apart",
     .written_in =
         clang_hip_support("Compilation Modes") + hip_manual("HIP compilers, Static libraries"),
     .ways =
         {{"WorkAsObjects", "as objects", link_objects, {}, Level::exhaustive},
          {"WorkAsRelocatableObjects", "with -fgpu-rdc", link_objects, kRdc},
          {"WorkWithASharedLibrary", "with one in a shared library", link_with_shared_library},
          {"WorkWithAnEmittedStaticLibrary",
           "with one from --emit-static-lib, linked by g++",
           link_emitted_library_with_gxx,
           {},
           Level::exhaustive},
          {"WorkWithARelocatableSharedLibrary", "with -fgpu-rdc, and one in a shared library",
           link_with_shared_library, kRdc, Level::exhaustive},
          {"WorkWithAnArchive", "with one in an archive", link_with_archive, {}, Level::exhaustive},
          {"WorkInReverseOrder",
           "linked in reverse",
           link_objects_in_reverse,
           {},
           Level::exhaustive},
          {"WorkAtO0", "at -O0", link_objects, {"-O0"}, Level::exhaustive},
          {"WorkAsRelocatableObjectsAtO0",
           "with -fgpu-rdc at -O0",
           link_objects,
           {"-fgpu-rdc", "-O0"},
           Level::exhaustive}}},
    {.suite = "LinkedUnits",
     .file = "linked_units.hip",
     .promise = "With -fgpu-rdc, device code uses the functions and variables of another unit",
     .written_in =
         clang_hip_support("Compilation Modes") + hip_manual("HIP compilers, Static libraries"),
     .ways = {{"WorkAsObjects", "as objects", link_objects, kRdc, Level::exhaustive},
              {"WorkWithAnArchive", "with that in an archive", link_with_archive, kRdc},
              {"WorkInASharedLibrary", "with both in a shared library",
               link_both_into_shared_library, kRdc, Level::exhaustive},
              {"WorkInReverseOrder", "linked in reverse", link_objects_in_reverse, kRdc,
               Level::exhaustive},
              {"WorkAtO0", "at -O0", link_objects, {"-fgpu-rdc", "-O0"}, Level::exhaustive},
              {"WorkWithDebugInformation",
               "with -g",
               link_objects,
               {"-fgpu-rdc", "-g"},
               Level::exhaustive},
              {"WorkBesideAnotherArchitecture",
               "with a second architecture",
               link_objects,
               {"-fgpu-rdc", "--offload-arch=gfx906"},
               Level::exhaustive}}},
    {.suite = "InlineVariables",
     .file = "inline_variables.hip",
     .promise = "With -fgpu-rdc, an inline variable or a variable template is one in all units",
     .written_in = hip_manual("Kernel language C++ support, C++17 support") +
                   document("C++17, One-definition rule"),
     .ways = {{"AreOneInObjects", "as objects", link_objects, kRdc},
              {"AreOneInASharedLibrary", "in a shared library", link_both_into_shared_library, kRdc,
               Level::exhaustive},
              {"AreOneAtO0", "at -O0", link_objects, {"-fgpu-rdc", "-O0"}, Level::exhaustive}}},
    {.suite = "ManagedVariablesOfUnits",
     .file = "managed_variables.hip",
     .promise = "The managed variables of several units have the linkage that they declare",
     .written_in = hip_manual("HIP C++ language extensions, __managed__") +
                   clang_hip_support("Compilation Modes"),
     .require = require_managed_memory,
     .ways = {{"WorkAsRelocatableObjects", "with -fgpu-rdc", link_objects, kRdc},
              {"WorkWithASharedLibrary",
               "with one in a shared library",
               link_with_shared_library,
               {},
               Level::exhaustive},
              {"WorkAsObjects", "as objects", link_objects, {}, Level::exhaustive}}}};

CONFORMANCE_TABLE(ProgramsOfTwoUnits) {
  for (const UnitsProgram& program : kUnitsPrograms) {
    for (const UnitsWay& way : program.ways) {
      add_test(program.suite, way.name,
               {promises(fmt::format("{}: {}.", program.promise, way.manner), program.written_in),
                from_row(way.name), from_level(way.level)},
               [&program, &way] {
                 program.require();
                 expect_checks_hold(way.build(TwoUnits(program.file, way.flags)));
               });
    }
  }
}

CONFORMANCE_TEST(LinkedUnits, NeedNoFlagButRdc,
                 promises("hipcc -fgpu-rdc finds its linker for device code by itself.",
                          hip_manual("HIP compilers, Static libraries")),
                 from_level(Level::standard)) {
  const BuildFolder folder;
  expect_checks_hold(folder.make(
      "program", Command{"hipcc", offload_arch(), "-fgpu-rdc", "-I" + program_include_folder(),
                         program_source("one_unit.hip")} +
                     fewer_headers()));
}

CONFORMANCE_TEST(StaticVariable, IsASymbolWithRdc,
                 promises("With -fgpu-rdc, the host can set a static variable that a kernel reads.",
                          hip_manual("HIP C++ language extensions, Memory space qualifiers")),
                 from_level(Level::standard)) {
  const BuildFolder folder;
  const Command flags{offload_arch(), "-fgpu-rdc", program_source("static_symbol.hip")};
  expect_checks_hold(folder.make("program", hipcc_for_programs() + fewer_headers() + flags));
}

CONFORMANCE_TEST(LinkedUnits, AreRefusedWithoutRdc,
                 promises("Without -fgpu-rdc, a kernel cannot call a function of another unit.",
                          clang_hip_support("Compilation Modes")),
                 from_level(Level::standard)) {
  const BuildFolder folder;
  const ChildRun run =
      folder.try_run(hipcc_for_programs() + fewer_headers() +
                     Command{offload_arch(), "-c", program_source("linked_units.hip"), "-o",
                             folder.path("first.o")});
  count_values_checked(1);
  if (run.status == 0)
    fail("a unit with undefined device functions compiles");
  else if (first_complaint(run.output).find("undefined") == std::string::npos)
    fail("it is refused for another reason: " + run.output);
}

void expect_works_with_host_compiler(const Command& compiler) {
  const BuildFolder folder;
  const std::string source = program_source("host_compiler.hip");
  const std::string first =
      folder.make("first.o", compiler + installation().host_flags +
                                 Command{"-O2", "-I" + program_include_folder(), "-c", source});
  const std::string second =
      folder.make("second.o", hipcc_for_programs() +
                                  Command{offload_arch(), "-DSECOND_UNIT", "-fPIC", "-c", source});
  expect_checks_hold(
      folder.make("program", Command{compiler.front(), first, second} + runtime_link_flags()));
}

CONFORMANCE_TEST(
    HostCompiler, AgreesWithHipccInCxx,
    promises(
        "An object of g++ links with one of hipcc, and both lay out and pass HIP's types alike.",
        hip_manual("Frequently asked questions, Can I link HIP device code with host code compiled "
                   "with another compiler")),
    from_level(Level::standard)) {
  require_amd("linking with hipcc's objects");
  expect_works_with_host_compiler({require_tool("g++"), "-x", "c++", "-std=c++17"});
}

CONFORMANCE_TEST(
    HostCompiler, AgreesWithHipccInC,
    promises(
        "A C program of gcc links with an object of hipcc, and both lay out HIP's types alike.",
        hip_manual(
            "Frequently asked questions, Can HIP applications be compiled with a C compiler")),
    from_level(Level::exhaustive)) {
  require_amd("linking with hipcc's objects");
  expect_works_with_host_compiler({require_tool("gcc"), "-x", "c"});
}

}  // namespace
}  // namespace hipcts
