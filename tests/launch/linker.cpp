#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/files.h"
#include "tests/launch/platform.h"

// The runtime's linker takes SPIR-V only, which not every compiler can make. So these tests go as
// far as they can without a valid input.
namespace hipcts {
namespace {

hipError_t destroy_linker(LinkState linker) { return hipLinkDestroy(linker); }

struct Linker : Owned<LinkState, destroy_linker> {
  Linker() { REQUIRE_HIP(hipLinkCreate(0, nullptr, nullptr, out())); }

  hipError_t add_data(void* data, std::size_t size) const {
    return hipLinkAddData(get(), kSpirvInput, data, size, "input", 0, nullptr, nullptr);
  }

  hipError_t add_file(const char* path) const {
    return hipLinkAddFile(get(), kSpirvInput, path, 0, nullptr, nullptr);
  }

  hipError_t complete() const {
    return hipLinkComplete(get(), unread_output<void*>(), unread_output<std::size_t>());
  }
};

const Errors kUnusable{hipErrorInvalidValue, hipErrorInvalidConfiguration, hipErrorInvalidImage};

CONFORMANCE_TEST(Linker, EachOneIsItsOwn, covers("hipLinkCreate", "hipLinkDestroy"),
                 promises("Each hipLinkCreate gives a new link state, which hipLinkDestroy takes.",
                          hip_api("hipLinkCreate") + hip_api("hipLinkDestroy"))) {
  Linker first;
  const Linker second;
  EXPECT_NE(first.get(), nullptr);
  EXPECT_NE(first.get(), second.get());
  EXPECT_HIP_SUCCESS(hipLinkDestroy(first.release()));
}

CONFORMANCE_TEST(
    Linker, MakesNoBinaryOfText, covers("hipLinkAddData", "hipLinkAddFile", "hipLinkComplete"),
    promises("Text given as SPIR-V is refused, when it is added or by hipLinkComplete.",
             hip_api("hipLinkAddData") + hip_api("hipLinkAddFile") + hip_api("hipLinkComplete")),
    from_level(Level::standard)) {
  std::string text(100, 'x');
  const TemporaryFile file(text);
  for (const bool from_file : {false, true}) {
    const Linker linker;
    const hipError_t added =
        from_file ? linker.add_file(file.path()) : linker.add_data(text.data(), text.size());
    EXPECT_HIP_ERROR(added == hipSuccess ? linker.complete() : added, kUnusable);
  }
}

CONFORMANCE_TEST(Linker, RefusesInputsThatAreNotThere, covers("hipLinkAddData", "hipLinkAddFile"),
                 promises("hipLinkAddData refuses null data, and hipLinkAddFile a missing file.",
                          hip_api("hipLinkAddData") + hip_api("hipLinkAddFile"))) {
  const Linker linker;
  EXPECT_HIP_ERROR(linker.add_data(nullptr, 4), kUnusable);
  EXPECT_HIP_ERROR(linker.add_file("/no/such/file.spv"), kUnusable);
}

CONFORMANCE_TABLE(BadLinkerCalls) {
  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls("Linker",
                {{"hipLinkCreate", "NullOutput", invalid,
                  [] { return hipLinkCreate(0, nullptr, nullptr, nullptr); }},
                 {"hipLinkDestroy", "Null", invalid, [] { return destroy_linker(nullptr); }}});
}

}  // namespace
}  // namespace hipcts
