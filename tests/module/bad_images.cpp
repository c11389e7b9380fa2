#include <elf.h>

#include "common/harness.h"
#include "common/platform/errors.h"
#include "tests/module/samples.h"

namespace hipcts {
namespace {

std::string code_object() { return read_file(code_object_path("samples")); }

std::string cut_before_section_table() {
  const std::string image = code_object();
  Elf64_Ehdr header{};
  std::memcpy(&header, image.data(), sizeof header);
  return image.substr(0, std::min<std::size_t>(header.e_shoff, image.size()) / 2);
}

// So far off that reading it cannot go unnoticed.
std::string with_section_table_past_the_end() {
  std::string image = code_object();
  const Elf64_Off offset = Elf64_Off{1} << 47;
  std::memcpy(&image[offsetof(Elf64_Ehdr, e_shoff)], &offset, sizeof offset);
  return image;
}

std::string cut_bundle() { return read_file(bundle_path(kSamples)).substr(0, 300); }

std::string with_wrong_magic() { return code_object().replace(1, 3, "FLE"); }

std::string text() { return std::string(1000, 'x'); }

std::string foreign_bundle() { return read_file(bundle_path("module/samples.foreign")); }

std::string foreign_code_object() {
  return read_file(device_code_file("modules/module/samples.foreign.co", kSamples));
}

void expect_refused(hipError_t result, const Errors& allowed, std::string_view call) {
  expect_error(result, allowed, call);
  expect_samples_run(Module(kSamples));
}

void expect_file_refused(const std::string& image, const Errors& allowed) {
  const TemporaryFile file(image);
  hipModule_t module = nullptr;
  expect_refused(hipModuleLoad(&module, file.path()), allowed, "hipModuleLoad");
}

CONFORMANCE_TABLE(BadImage) {
  struct Row {
    RowName name;
    const char* what;
    std::string (*make)();
    // An image in memory comes without a size, so a loader cannot know that it was cut.
    bool needs_size = false;
  };
  const Row rows[] = {
      {.name = "Text", .what = "plain text", .make = text},
      {.name = "WrongMagic",
       .what = "a code object with a wrong ELF magic number",
       .make = with_wrong_magic},
      {.name = "ForeignBundle", .what = "a bundle for another GPU", .make = foreign_bundle},
      {.name = "ForeignCodeObject",
       .what = "a code object for another GPU",
       .make = foreign_code_object},
      {.name = "CutBundle", .what = "a truncated bundle", .make = cut_bundle, .needs_size = true},
      {.name = "CutCodeObject",
       .what = "a truncated code object",
       .make = cut_before_section_table,
       .needs_size = true},
      {.name = "SectionTablePastTheEnd",
       .what = "a code object whose section table is past its end",
       .make = with_section_table_past_the_end,
       .needs_size = true}};

  // A loader that trusts its input may damage the process without crashing it.
  for (const Row& row : rows) {
    add_test(
        "BadImageFile", fmt::format("Refuses{}", row.name),
        {covers("hipModuleLoad"),
         promises(fmt::format("hipModuleLoad refuses {}, and a good module still loads.", row.what),
                  hip_api("hipModuleLoad") +
                      hip_manual("HIP error codes, hipErrorInvalidKernelFile") +
                      cuda_api("cuModuleLoad")),
         from_row(row.name), fresh_process(), from_level(Level::standard)},
        [row] {
          select_test_device();
          expect_file_refused(row.make(), errors::unusable_image());
        });
    if (row.needs_size) continue;
    add_test("BadImageData", fmt::format("Refuses{}", row.name),
             {covers("hipModuleLoadData"),
              promises(fmt::format("hipModuleLoadData refuses {}, and a good module still loads.",
                                   row.what),
                       hip_api("hipModuleLoad") + cuda_api("cuModuleLoadData")),
              from_row(row.name), fresh_process(), from_level(Level::standard)},
             [row] {
               select_test_device();
               const std::string image = row.make();
               hipModule_t module = nullptr;
               expect_refused(hipModuleLoadData(&module, image.c_str()), errors::unusable_image(),
                              "hipModuleLoadData");
             });
  }
}

CONFORMANCE_TEST(
    BadImageFile, RefusesAnEmptyFile, covers("hipModuleLoad"),
    promises("hipModuleLoad refuses an empty file, from HIP 7 with hipErrorInvalidImage.",
             hip_api("hipModuleLoad") + hip_manual("HIP API 7.0 changes"))) {
  expect_file_refused("", errors::empty_module_file());
}

CONFORMANCE_TEST(
    BadImageFile, ReportsAMissingFile, covers("hipModuleLoad"),
    promises("hipModuleLoad returns hipErrorFileNotFound for a path that does not exist.",
             hip_api("hipModuleLoad"))) {
  hipModule_t module = nullptr;
  expect_refused(hipModuleLoad(&module, suite_file("no such module").c_str()),
                 {hipErrorFileNotFound}, "hipModuleLoad");
}

}  // namespace
}  // namespace hipcts
