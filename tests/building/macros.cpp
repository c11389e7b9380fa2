// The macros that tell a program what it is compiled by and for.
#include <map>
#include <sstream>

#include "tests/building/program.h"

namespace hipcts {
namespace {

constexpr const char* kUndefined = "undefined";
constexpr const char* kDefined = "defined";  // as anything

class Macros {
 public:
  // As they are after hip_runtime.h.
  explicit Macros(const Command& compiler) {
    const BuildFolder folder;
    const std::string source = folder.write("unit.hip", "#include <hip/hip_runtime.h>\n");
    std::istringstream lines(folder.run(compiler + Command{"-w", "-E", "-dM", source}));
    for (std::string directive, name, value;
         lines >> directive >> name && std::getline(lines, value);) {
      values_[name] = value.substr(std::min<std::size_t>(1, value.size()));
    }
  }

  std::string operator[](const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? kUndefined : found->second;
  }

  void expect(const std::string& name, const std::string& want) const {
    const std::string got = (*this)[name];
    count_values_checked(1);
    if (want == kDefined ? got == kUndefined : got != want)
      fail(fmt::format("{}: got {}, want {}", name, got, want));
  }

  // Those with this prefix, and their values.
  std::map<std::string, std::string> starting_with(std::string_view prefix) const {
    auto found = values_;
    std::erase_if(found, [&](const auto& macro) { return !macro.first.starts_with(prefix); });
    return found;
  }

  // Clang documents each macro from some release on.
  bool is_of_clang(int first) const { return std::stoi((*this)["__clang_major__"]) >= first; }

 private:
  std::map<std::string, std::string> values_;
};

Macros device_macros(const std::string& target, const Command& flags = {}) {
  return Macros(Command{"hipcc", "--cuda-device-only", "--offload-arch=" + target} + flags);
}

const Citation kCompilerDefines = hip_manual("Porting CUDA code to HIP, Compiler Defines: Summary");
const Citation kAmdgpuMacros = document("Clang's AMDGPU Support, Predefined Macros");

struct PassMacro {
  const char* name;
  const char* for_device;
  const char* for_host;
  const char* under_gxx;
};

constexpr PassMacro kPassMacros[]{{"__HIP_PLATFORM_AMD__", kDefined, kDefined, kDefined},
                                  {"__HIP_PLATFORM_NVIDIA__", kUndefined, kUndefined, kUndefined},
                                  {"__HIPCC__", kDefined, kDefined, kUndefined},
                                  {"__HIP__", kDefined, kDefined, kUndefined},
                                  {"__HIP_DEVICE_COMPILE__", "1", kUndefined, kUndefined},
                                  {"__CLANG_RDC__", kUndefined, kUndefined, kUndefined},
                                  {"__CUDACC__", kUndefined, kUndefined, kUndefined},
                                  {"__NVCC__", kUndefined, kUndefined, kUndefined},
                                  {"__CUDA_ARCH__", kUndefined, kUndefined, kUndefined}};

void expect_pass_macros(const Macros& macros, const char* PassMacro::* column) {
  for (const PassMacro& macro : kPassMacros) macros.expect(macro.name, macro.*column);
}

void expect_no_device_features(const Macros& macros) {
  macros.expect("__HIP_ARCH_HAS_DOUBLES__", kDefined);
  for (const auto& [name, value] : macros.starting_with("__HIP_ARCH_HAS_")) {
    macros.expect(name, value.starts_with('(') ? "(0)" : "0");
  }
}

CONFORMANCE_TEST(Macros, TellTheDevicePass,
                 promises("The device's pass has the macros of HIP on AMD, and none of CUDA's.",
                          kCompilerDefines),
                 from_level(Level::standard)) {
  expect_pass_macros(device_macros(device_architecture()), &PassMacro::for_device);
}

CONFORMANCE_TEST(
    Macros, TellTheHostPass,
    promises("The host's pass lacks __HIP_DEVICE_COMPILE__, and has 0 for each feature.",
             kCompilerDefines),
    from_level(Level::standard)) {
  const Macros macros({"hipcc", offload_arch(), "--cuda-host-only"});
  expect_pass_macros(macros, &PassMacro::for_host);
  expect_no_device_features(macros);
}

CONFORMANCE_TEST(Macros, TellTheHostsCompiler,
                 promises("Under g++ there is no __HIPCC__, and 0 for each feature.",
                          kCompilerDefines),
                 from_level(Level::standard)) {
  const Command& flags = installation().host_flags;
  const Macros macros(Command{require_tool("g++"), "-x", "c++"} + flags);
  expect_pass_macros(macros, &PassMacro::under_gxx);
  expect_no_device_features(macros);
}

CONFORMANCE_TEST(Macros, TellTheTarget,
                 promises("The device's pass has macros for its architecture and target features.",
                          hip_manual("Kernel language C++ support, Architecture specific code") +
                              kAmdgpuMacros),
                 from_level(Level::standard)) {
  const std::string architecture = device_architecture();
  const std::string target = target_name(device_properties());
  const Macros macros = device_macros(target);
  macros.expect("__AMDGPU__", kDefined);
  macros.expect("__AMDGCN__", kDefined);
  macros.expect("__amdgcn_processor__", '"' + architecture + '"');
  macros.expect("__amdgcn_target_id__", '"' + target + '"');
  macros.expect("__" + architecture + "__", kDefined);
  for (const auto& [name, value] : macros.starting_with("__gfx")) {
    // HIP's headers have macros of their own that start so.
    const bool names_a_processor =
        name.find_first_not_of("0123456789abcdef_", 5) == std::string::npos;
    if (names_a_processor && name != "__" + architecture + "__") macros.expect(name, kUndefined);
  }
  for (const std::string feature : {"sramecc", "xnack"}) {
    const std::size_t at = target.find(feature);
    const char* const setting = at == std::string::npos              ? kUndefined
                                : target[at + feature.size()] == '+' ? "1"
                                                                     : "0";
    macros.expect("__amdgcn_feature_" + feature + "__", setting);
  }
  if (!macros.is_of_clang(17)) return;
  // The last two characters are the minor version and the stepping.
  macros.expect(fmt::format("__GFX{}__", architecture.substr(3, architecture.size() - 5)),
                kDefined);
  macros.expect("__AMDGCN_CUMODE__", device_properties().warpSize == 32 ? "0" : "1");
}

CONFORMANCE_TEST(Macros, TellTheOptions,
                 promises("Options for relocatable code, the default stream, CU mode and unsafe "
                          "atomics each set a macro.",
                          clang_hip_support("Predefined Macros") + kAmdgpuMacros),
                 from_level(Level::standard)) {
  const Macros macros = device_macros(
      device_architecture(),
      {"-fgpu-rdc", "-fgpu-default-stream=per-thread", "-mcumode", "-munsafe-fp-atomics"});
  macros.expect("__CLANG_RDC__", kDefined);
  macros.expect("HIP_API_PER_THREAD_DEFAULT_STREAM", kDefined);
  macros.expect("__AMDGCN_UNSAFE_FP_ATOMICS__", kDefined);
  if (macros.is_of_clang(17)) macros.expect("__AMDGCN_CUMODE__", "1");
}

CONFORMANCE_TEST(
    Macros, TellTheReleaseOfHipconfig,
    promises("HIP_VERSION_MAJOR, _MINOR and _PATCH are the version that hipconfig prints.",
             hip_manual("Porting CUDA code to HIP, Compilation")),
    from_level(Level::standard)) {
  const Macros macros({"hipcc", offload_arch(), "--cuda-host-only"});
  const std::string printed = hipconfig("--version");
  const std::string defined = fmt::format("{}.{}.{}", macros["HIP_VERSION_MAJOR"],
                                          macros["HIP_VERSION_MINOR"], macros["HIP_VERSION_PATCH"]);
  count_values_checked(1);
  if (printed.substr(0, printed.find('-')) != defined)
    fail(fmt::format("hipconfig prints {}, and the headers have {}", printed, defined));
}

}  // namespace
}  // namespace hipcts
