// The forms that device code can take, in a program and in a module.
#include "tests/building/program.h"

namespace hipcts {
namespace {

void require_release(Version first, std::string_view feature) {
  require_capability(std::min(header_version(), runtime_version()) >= first,
                     fmt::format("HIP {}.{}, for {}", first.major, first.minor, feature));
}

Command version_flags(int version, Version first) {
  require_release(first, fmt::format("code objects of version {}", version));
  return {offload_arch(), fmt::format("-mcode-object-version={}", version)};
}

Command compression_flags() {
  require_release({6, 2}, "compressed bundles");
  return {"--offload-compress"};
}

// From AMDGPUUsage's table of generic processors.
Command generic_flags() {
  constexpr std::pair<std::string_view, std::string_view> kFamilies[]{
      {"gfx9-generic", "gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c "},
      {"gfx9-4-generic", "gfx942 gfx950 "},
      {"gfx10-1-generic", "gfx1010 gfx1011 gfx1012 gfx1013 "},
      {"gfx10-3-generic", "gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 "},
      {"gfx11-generic", "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153 "},
      {"gfx12-generic", "gfx1200 gfx1201 "}};
  require_release({6, 4}, "generic targets");
  for (const auto& [family, members] : kFamilies) {
    if (members.find(device_architecture() + ' ') == std::string_view::npos) continue;
    return {fmt::format("--offload-arch={}", family), "-mcode-object-version=6"};
  }
  throw Skip("needs a generic target that has " + device_architecture());
}

Command among_other_architectures() {
  return {"--offload-arch=gfx1010", offload_arch(), "--offload-arch=gfx900"};
}

bool runs_with_xnack() {
  const std::string target = target_name(device_properties());
  require_capability(target.find(":xnack") != std::string::npos, "a device with the feature xnack");
  return target.find(":xnack+") != std::string::npos;
}

Command both_xnack_settings() {
  runs_with_xnack();
  return {offload_arch() + ":xnack+", offload_arch() + ":xnack-"};
}

Command rdna_flags(const char* flag) {
  require_capability(device_properties().warpSize == 32,
                     fmt::format("an RDNA device, for {}", flag));
  return {offload_arch(), flag};
}

Citation amdgpu_usage(std::string_view section) {
  return document(fmt::format("LLVM's User Guide for AMDGPU Backend, {}", section));
}

struct CodeForm {
  RowName name;
  const char* description;
  Command (*flags)();
  Citation written_in;
  Level program_level = Level::exhaustive;
  Level module_level = Level::standard;
};

const Citation kPortability =
    document("ROCm's compiler reference, Code portability and compression");

const CodeForm kCodeForms[]{
    {"Version4", "as a code object of version 4", [] { return version_flags(4, {}); },
     amdgpu_usage("ELF Code Object")},
    {"Version5", "as a code object of version 5", [] { return version_flags(5, {5, 3}); },
     amdgpu_usage("ELF Code Object")},
    {"Version6", "as a code object of version 6", [] { return version_flags(6, {6, 3}); },
     amdgpu_usage("ELF Code Object")},
    {"ACompressedBundle", "with --offload-compress",
     [] { return compression_flags() + Command{"--offload-arch=gfx900", offload_arch()}; },
     kPortability, Level::standard},
    {"AGenericTarget", "for its family's generic target", generic_flags, kPortability},
    {"ACompressedGenericTarget", "for a generic target, with --offload-compress",
     [] { return compression_flags() + generic_flags(); }, kPortability},
    {"SeveralArchitectures", "for several architectures", among_other_architectures,
     clang_hip_support("Compilation Modes"), Level::exhaustive, Level::exhaustive},
    {"TheWholeTargetId", "for the device's gcnArchName",
     [] { return Command{"--offload-arch=" + target_name(device_properties())}; },
     amdgpu_usage("Target ID")},
    {"BothXnackSettings", "for xnack+ and xnack-", both_xnack_settings, amdgpu_usage("Target ID"),
     Level::exhaustive, Level::exhaustive},
    {"CuMode", "with -mcumode", [] { return rdna_flags("-mcumode"); },
     amdgpu_usage("Target Features")},
    {"DebugInformation", "with -g -O0", [] { return Command{offload_arch(), "-g", "-O0"}; },
     hip_manual("Debugging with HIP")}};

std::string build_one_unit(const BuildFolder& folder, const Command& flags) {
  return folder.make("built", hipcc_for_programs() + fewer_headers() + flags +
                                  Command{program_source("one_unit.hip")});
}

int result_in_module(const Module& module, const char* kernel, int input) {
  const Buffer<int> result(1);
  launch(module.function(kernel), {1, 1}, result.data(), input);
  return result.read_one();
}

void expect_module_runs(const Command& flags) {
  const BuildFolder folder;
  const std::string file = build_one_unit(folder, flags + Command{"--genco"});
  const std::string image = read_file(file);
  Module from_file;
  if (EXPECT_HIP_SUCCESS(hipModuleLoad(from_file.out(), file.c_str()))) {
    expect_number("from the file", result_in_module(from_file, "sum_and_add", 10), 1045);
  }
  Module from_memory;
  if (EXPECT_HIP_SUCCESS(hipModuleLoadData(from_memory.out(), image.data()))) {
    expect_number("from memory", result_in_module(from_memory, "sum_and_add", 5), 1010);
  }
}

CONFORMANCE_TABLE(CodeForms) {
  for (const CodeForm& form : kCodeForms) {
    add_test(
        "BuiltProgram", "RunsFrom" + form.name,
        {promises(fmt::format("A program runs whose device code is built {}.", form.description),
                  form.written_in),
         from_row(form.name), from_level(form.program_level)},
        [&form] { expect_checks_hold(build_one_unit(BuildFolder(), form.flags())); });
    add_test(
        "BuiltModule", "RunsFrom" + form.name,
        {covers("hipModuleLoad", "hipModuleLoadData"),
         promises(fmt::format("A module loads and runs that is built {}.", form.description),
                  hip_manual("Kernel language C++ support, Kernel Compilation") + form.written_in),
         from_row(form.name), from_level(form.module_level)},
        [&form] { expect_module_runs(form.flags()); });
  }
}

CONFORMANCE_TEST(
    BuiltModule, GivesTheCodeForTheXnackSetting, covers("hipModuleLoad"),
    promises("Of code for xnack+ and for xnack-, the device gets that for its setting.",
             amdgpu_usage("Target ID")),
    from_level(Level::standard)) {
  const BuildFolder folder;
  const std::string file = build_one_unit(folder, both_xnack_settings() + Command{"--genco"});
  Module module;
  REQUIRE_HIP(hipModuleLoad(module.out(), file.c_str()));
  expect_number("__amdgcn_feature_xnack__", result_in_module(module, "tell_xnack", 0),
                runs_with_xnack() ? 1 : 0);
}

}  // namespace
}  // namespace hipcts
