#include "common/hip/hipcc.h"
#include "tests/building/program.h"

namespace hipcts {
namespace {

struct CmakeProject {
  RowName name;
  const char* promise;
  const char* file;
  const char* text;  // of CMakeLists.txt
  Command (*options)();
  Level level = Level::exhaustive;
};

constexpr const char* kDeviceTargetProject = R"(
  project(program LANGUAGES CXX)
  find_package(hip REQUIRED)
  add_executable(program ${SOURCE})
  set_source_files_properties(${SOURCE} PROPERTIES LANGUAGE CXX)
  target_link_libraries(program PRIVATE hip::device))";

Command with_cxx_compiler(const std::string& compiler) {
  return {"-DCMAKE_CXX_COMPILER=" + compiler, "-DGPU_TARGETS=" + device_architecture()};
}

const CmakeProject kCmakeProjects[]{
    {.name = "BuildsHostCodeWithHipHost",
     .promise = "The target hip::host of find_package(hip) lets g++ build a caller of the API.",
     .file = "api_only.cpp",
     .text = R"(
  project(program LANGUAGES CXX)
  find_package(hip REQUIRED)
  add_executable(program ${SOURCE})
  target_link_libraries(program PRIVATE hip::host))",
     .options = [] { return with_cxx_compiler(require_tool("g++")); },
     .level = Level::standard},
    {.name = "BuildsKernelsWithHipDevice",
     .promise = "The target hip::device lets HIP's clang++ build kernels for GPU_TARGETS.",
     .file = "one_unit.hip",
     .text = kDeviceTargetProject,
     .options = [] { return with_cxx_compiler(installation().clang); }},
    {.name = "BuildsKernelsWithTheHipLanguage",
     .promise = "CMake's language HIP builds kernels for CMAKE_HIP_ARCHITECTURES.",
     .file = "one_unit.hip",
     .text = R"(
  project(program LANGUAGES HIP)
  add_executable(program ${SOURCE}))",
     .options = [] {
       return Command{"-DCMAKE_HIP_COMPILER=" + installation().clang.string(),
                      "-DCMAKE_HIP_ARCHITECTURES=" + device_architecture()};
     }}};

void expect_project_builds(const CmakeProject& project) {
  const std::string root = installation().root;
  const std::string cmake = require_tool("cmake");
  const bool has_ninja = is_in_path("ninja");
  if (!has_ninja) require_tool("make");

  const BuildFolder folder;
  folder.write("CMakeLists.txt",
               fmt::format("cmake_minimum_required(VERSION 3.21){}\n"
                           "target_include_directories(program PRIVATE ${{INCLUDE}})\n"
                           "target_compile_options(program PRIVATE ${{FLAGS}})\n",
                           project.text));
  const std::string build = folder.path("build");
  const bool has_kernels = std::string_view(project.file).ends_with(".hip");
  folder.run(Command{cmake, "-S", folder.path(), "-B", build, "-G",
                     has_ninja ? "Ninja" : "Unix Makefiles", "-DCMAKE_PREFIX_PATH=" + root,
                     "-DSOURCE=" + program_source(project.file),
                     "-DINCLUDE=" + program_include_folder(),
                     "-DFLAGS=" + (has_kernels ? code_object_flag() : "")} +
             project.options());
  folder.run({cmake, "--build", build});
  expect_checks_hold(build + "/program");
}

CONFORMANCE_TABLE(CmakeProjects) {
  for (const CmakeProject& project : kCmakeProjects) {
    add_test("CMake", project.name,
             {promises(project.promise, document("ROCm's documentation, Using CMake")),
              from_row(project.name), from_level(project.level), slow(3)},
             [&project] { expect_project_builds(project); });
  }
}

}  // namespace
}  // namespace hipcts
