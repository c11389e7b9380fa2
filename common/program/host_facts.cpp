#include "common/program/host_facts.h"

#include <elf.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glob.h>
#include <link.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string_view>

namespace hipcts {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRocrLibrary = "libhsa-runtime64.so.";
constexpr std::array kLibraryPrefixes{"libamd", "libhip",  "libhsa",  "libroc",
                                      "libdrm", "libcuda", "libnvrtc"};
constexpr std::array kSettingPrefixes{"HIP_", "HSA_",  "GPU_",    "ROCR_",      "AMD_",
                                      "ROC_", "CUDA_", "HIPRTC_", "DEBUG_CLR_", "DEBUG_HIP_"};

template <typename Prefixes>
bool starts_with_any(std::string_view text, const Prefixes& prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [text](const char* prefix) { return text.starts_with(prefix); });
}

std::string first_line(const fs::path& file) {
  std::string line;
  std::ifstream stream(file);
  std::getline(stream, line);
  return line;
}

std::string hexadecimal(const unsigned char* bytes, std::size_t count) {
  return fmt::format("{:02x}", fmt::join(bytes, bytes + count, ""));
}

std::string build_id(const dl_phdr_info& library) {
  for (int i = 0; i < library.dlpi_phnum; ++i) {
    const auto& segment = library.dlpi_phdr[i];
    if (segment.p_type != PT_NOTE) continue;
    const std::size_t alignment = segment.p_align == 8 ? 8 : 4;
    const auto padded = [alignment](std::size_t size) {
      return (size + alignment - 1) & -alignment;
    };
    const auto* notes = reinterpret_cast<const unsigned char*>(library.dlpi_addr + segment.p_vaddr);
    for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
      ElfW(Nhdr) note;
      std::memcpy(&note, notes + at, sizeof note);
      const std::size_t contents = padded(at + sizeof note + note.n_namesz);
      if (note.n_type == NT_GNU_BUILD_ID) return hexadecimal(notes + contents, note.n_descsz);
      at = padded(contents + note.n_descsz);
    }
  }
  return "";
}

// Shows a change by accident, not one by design.
std::string digest_of(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string block(1 << 16, '\0');
  std::size_t digest = 0;
  while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
    digest =
        digest * 31 + std::hash<std::string_view>()({block.data(), block.data() + file.gcount()});
  }
  return fmt::format("{:016x}", digest);
}

// Such a library can replace any part of the stack, whatever its name.
bool is_preloaded(const fs::path& library) {
  const char* variable = std::getenv("LD_PRELOAD");
  std::stringstream list;
  list << (variable == nullptr ? "" : variable) << ' '
       << std::ifstream("/etc/ld.so.preload").rdbuf();
  std::string text = list.str();
  std::ranges::replace(text, ':', ' ');
  std::istringstream entries(text);
  for (std::string entry; entries >> entry;) {
    if (fs::path(entry).filename() == library.filename()) return true;
  }
  return false;
}

int add_library(dl_phdr_info* library, std::size_t /*size*/, void* fields_pointer) {
  auto& fields = *static_cast<Fields*>(fields_pointer);
  std::error_code gone;
  fs::path path = fs::canonical(library->dlpi_name, gone);
  if (gone) path = library->dlpi_name;
  const std::string name = path.filename();
  if (starts_with_any(name, kLibraryPrefixes) || is_preloaded(library->dlpi_name)) {
    const std::string id = build_id(*library);
    fields.emplace_back("library." + path.string(), id.empty() ? digest_of(path) : id);
  }
  if (name.starts_with(kRocrLibrary)) fields.emplace_back("rocr", name.substr(kRocrLibrary.size()));
  return 0;
}

// Named without the card's number, so that machines with the same parts compare equal.
void add_firmware(Fields& fields) {
  glob_t files{};
  glob("/sys/bus/pci/drivers/amdgpu/*/{fw_version/*,vbios_version}", GLOB_BRACE, nullptr, &files);
  for (std::size_t i = 0; i < files.gl_pathc; ++i) {
    const fs::path file = files.gl_pathv[i];
    const Fields::value_type field{"firmware." + file.filename().string(), first_line(file)};
    const bool is_new = std::find(fields.begin(), fields.end(), field) == fields.end();
    if (is_new && !field.second.empty()) fields.push_back(field);
  }
  globfree(&files);
}

}  // namespace

Fields describe_stack(const Fixture& fixture) {
  const DeviceFacts device = fixture.probe();
  utsname system{};
  uname(&system);
  // Only an amdgpu built outside the kernel's tree has a version of its own.
  std::string amdgpu = first_line("/sys/module/amdgpu/version");
  const std::string checksum = first_line("/sys/module/amdgpu/srcversion");
  amdgpu += amdgpu.empty() || checksum.empty() ? checksum : " " + checksum;

  Fields fields{{"platform", device.platform},
                {"hip_version", device.hip_version},
                {"header_version", device.header_version},
                {"compiler", device.compiler},
                {"device_flags", device.device_flags},
                {"arch", device.arch},
                {"target", device.target},
                {"device", device.device},
                {"device_count", std::to_string(device.device_count)},
                {"kernel", std::string(system.release) + " " + system.version},
                {"amdgpu", amdgpu}};
  dl_iterate_phdr(add_library, &fields);
  add_firmware(fields);
  return fields;
}

void add_environment(Fields& fields) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string setting = *entry;
    const auto equals = setting.find('=');
    if (starts_with_any(setting, kSettingPrefixes)) {
      fields.emplace_back("environment." + setting.substr(0, equals), setting.substr(equals + 1));
    }
  }
}

Fields describe_suite(const Fixture& fixture) {
  // By content alone and in any order, so that a moved package is still the same.
  std::size_t device_code = 0;
  std::error_code no_folder;
  for (const auto& file :
       fs::recursive_directory_iterator(fixture.folder_of_device_code, no_folder)) {
    if (!file.is_regular_file()) continue;
    device_code += std::hash<std::string>()(file.path().filename().string() + digest_of(file));
  }
  return {{"program", digest_of("/proc/self/exe")},
          {"modules", fmt::format("{:016x}", device_code)}};
}

}  // namespace hipcts
