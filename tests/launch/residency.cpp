#include "tests/launch/residency.h"

#include <elf.h>

#include "common/harness.h"

namespace hipcts {
namespace {

constexpr int kSimds = 4;
constexpr int kSgprUnit = 16;
// The driver always installs a trap handler, whose registers no descriptor counts.
constexpr int kTrapHandlerSgprs = 16;
constexpr std::size_t kKiB = 1024;

struct Family {
  std::vector<std::string_view> architectures;
  Multiprocessor has;
};

// The unit of shared memory is from each ISA manual, under LDS allocation. From RDNA 2 on it is
// twice the 512 bytes in which a kernel descriptor counts.
// clang-format off
const Family kFamilies[] = {
    //                                              wave waves VGPRs unit code SGPRs shared    unit
    {{"gfx900", "gfx902", "gfx906", "gfx908", "gfx90c"}, {64, 10, 256,  4,  4, 800, 64 * kKiB,  512}},
    {{"gfx90a", "gfx942"},                               {64, 8,  512,  8,  8, 800, 64 * kKiB,  512}},
    {{"gfx950"},                                         {64, 8,  512,  8,  8, 800, 160 * kKiB, 1280}},
    {{"gfx1010", "gfx1011", "gfx1012"},                  {32, 20, 1024, 8,  8, 0,   128 * kKiB, 512}},
    {{"gfx1030", "gfx1031", "gfx1032", "gfx1034", "gfx1035", "gfx1036",
      "gfx1102", "gfx1103", "gfx1150", "gfx1152"},       {32, 16, 1024, 16, 8, 0,   128 * kKiB, 1024}},
    {{"gfx1100", "gfx1101", "gfx1151", "gfx1200", "gfx1201"},
                                                         {32, 16, 1536, 24, 8, 0,   128 * kKiB, 1024}}};
// clang-format on

template <typename T>
T whole_units(T amount, T unit) {
  return (amount + unit - 1) / unit * unit;
}

template <typename T>
T object_at(const std::string& image, std::size_t offset) {
  T value{};
  image.copy(reinterpret_cast<char*>(&value), sizeof value, offset);
  return value;
}

std::size_t file_offset_of(const std::string& image, std::string_view symbol_name) {
  const auto file = object_at<Elf64_Ehdr>(image, 0);
  const auto section = [&](std::size_t index) {
    return object_at<Elf64_Shdr>(image, file.e_shoff + index * file.e_shentsize);
  };
  for (std::size_t index = 0; index < file.e_shnum; ++index) {
    const Elf64_Shdr table = section(index);
    if (table.sh_type != SHT_DYNSYM) continue;
    for (std::size_t at = 0; at < table.sh_size; at += sizeof(Elf64_Sym)) {
      const auto symbol = object_at<Elf64_Sym>(image, table.sh_offset + at);
      if (&image.at(section(table.sh_link).sh_offset + symbol.st_name) != symbol_name) continue;
      const Elf64_Shdr home = section(symbol.st_shndx);
      return symbol.st_value - home.sh_addr + home.sh_offset;
    }
  }
  throw HarnessError(fmt::format("the code object has no symbol {}", symbol_name));
}

}  // namespace

const Multiprocessor& multiprocessor() {
  require_amd("the registers and compute units of AMD's manuals");
  const std::string architecture = device_architecture();
  for (const Family& family : kFamilies) {
    if (std::ranges::count(family.architectures, architecture) != 0) return family.has;
  }
  throw Skip(fmt::format("the suite does not know the registers of {}", architecture));
}

RegisterUse register_use(const std::string& code_object, std::string_view kernel) {
  constexpr std::size_t kResourcesOffset = 48;  // COMPUTE_PGM_RSRC1
  const auto resources = object_at<std::uint32_t>(
      code_object, file_offset_of(code_object, fmt::format("{}.kd", kernel)) + kResourcesOffset);
  const int vgpr_blocks = static_cast<int>(resources & 0x3f) + 1;
  const int sgpr_blocks = static_cast<int>(resources >> 6 & 0xf) + 1;
  const Multiprocessor& has = multiprocessor();
  return {.vgprs = whole_units(vgpr_blocks * has.vgpr_encoding, has.vgpr_unit),
          .sgprs = whole_units(sgpr_blocks * 8, kSgprUnit) + kTrapHandlerSgprs};
}

int most_resident_blocks(const RegisterUse& use, int threads, std::size_t shared_bytes) {
  const Multiprocessor& has = multiprocessor();
  int waves = std::min(has.waves_per_simd, has.vgprs_per_simd / use.vgprs);
  if (has.sgprs_per_simd != 0) waves = std::min(waves, has.sgprs_per_simd / use.sgprs);
  const int blocks = kSimds * waves * has.wave_size / whole_units(threads, has.wave_size);
  if (shared_bytes == 0) return blocks;
  return std::min<int>(blocks, has.shared_bytes / whole_units(shared_bytes, has.shared_unit));
}

}  // namespace hipcts
