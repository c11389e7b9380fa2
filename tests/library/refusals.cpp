#include "common/check/bad_calls.h"
#include "tests/library/library.h"

namespace hipcts {
namespace {

// CUDA loads a library when it is first used, so either step may be the one that fails.
void expect_never_gives_a_kernel(hipError_t result, const Library& library, const char* call) {
  if (result == hipSuccess) {
    result = hipLibraryGetKernel(unread_output<hipKernel_t>(), library.get(), "add");
  }
  expect_error(result, errors::unusable_image(), fmt::format("{} or hipLibraryGetKernel", call));
  expect_add_runs(Library(kSamples).function("add"));
}

CONFORMANCE_TABLE(BadLibraryImage) {
  struct Row {
    RowName name;
    const char* what;
    std::string (*make)();
  };
  const Row rows[] = {{"Text", "plain text", [] { return std::string(1000, 'x'); }},
                      {"AForeignBundle", "a bundle for another GPU",
                       [] { return read_file(bundle_path("module/samples.foreign")); }}};
  for (const Row& row : rows) {
    const auto promise = [&](const char* call) {
      return promises(
          fmt::format("{} refuses {}, at the latest when a kernel is asked for.", call, row.what),
          hip_api(call) + cuda_api("cuLibraryLoadData"));
    };
    add_test("LibraryLoadData", "Refuses" + row.name,
             {covers("hipLibraryLoadData"), promise("hipLibraryLoadData"), from_row(row.name),
              from_level(Level::standard)},
             [row] {
               const std::string image = row.make();
               Library library;
               expect_never_gives_a_kernel(load_library_data(library.out(), image.c_str()), library,
                                           "hipLibraryLoadData");
             });
    add_test("LibraryLoadFromFile", "Refuses" + row.name,
             {covers("hipLibraryLoadFromFile"), promise("hipLibraryLoadFromFile"),
              from_row(row.name), from_level(Level::standard)},
             [row] {
               const TemporaryFile file(row.make());
               Library library;
               expect_never_gives_a_kernel(load_library_file(library.out(), file.path()), library,
                                           "hipLibraryLoadFromFile");
             });
  }
}

// For the sound arguments of a bad call. Never unloaded, as that would look at the last error.
hipLibrary_t spare_library() {
  static const hipLibrary_t library = Library(kSamples).release();
  return library;
}

hipKernel_t spare_kernel() {
  hipKernel_t kernel = nullptr;
  REQUIRE_HIP(hipLibraryGetKernel(&kernel, spare_library(), "add"));
  return kernel;
}

CONFORMANCE_TABLE(BadLibraryArguments) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_handle{hipErrorInvalidValue, hipErrorInvalidHandle};
  const Errors no_kernel{hipErrorInvalidValue, hipErrorNotFound};
  const auto library = unread_output<hipLibrary_t>;
  const auto kernel = unread_output<hipKernel_t>;
  add_bad_calls(
      "LibraryArguments",
      {{"hipLibraryLoadData", "NullOutput", invalid,
        [] { return load_library_data(nullptr, read_file(bundle_path(kSamples)).data()); }},
       {"hipLibraryLoadData", "NullImage", invalid,
        [=] { return load_library_data(library(), nullptr); }},
       {"hipLibraryLoadFromFile", "NullOutput", invalid,
        [] { return load_library_file(nullptr, bundle_path(kSamples).c_str()); }},
       {"hipLibraryLoadFromFile", "NullPath", invalid,
        [=] { return load_library_file(library(), nullptr); }},
       {"hipLibraryLoadFromFile", "AMissingFile",
        Errors{hipErrorInvalidValue, hipErrorFileNotFound},
        [=] { return load_library_file(library(), suite_file("no such library").c_str()); }},
       {"hipLibraryLoadFromFile", "APreservedBinary", invalid,
        [=] {
          hipLibraryOption option = hipLibraryBinaryIsPreserved;
          return load_library_file(library(), bundle_path(kSamples).c_str(), &option);
        }},
       {"hipLibraryUnload", "NullLibrary", invalid, [] { return hipLibraryUnload(nullptr); }},
       {"hipLibraryGetKernel", "NullOutput", invalid,
        [] { return hipLibraryGetKernel(nullptr, spare_library(), "add"); }},
       {"hipLibraryGetKernel", "NullLibrary", no_handle,
        [=] { return hipLibraryGetKernel(kernel(), nullptr, "add"); }},
       {"hipLibraryGetKernel", "NullName", invalid,
        [=] { return hipLibraryGetKernel(kernel(), spare_library(), nullptr); }},
       {"hipLibraryGetKernel", "AnUnknownName", no_kernel,
        [=] { return hipLibraryGetKernel(kernel(), spare_library(), "ad"); }},
       {"hipLibraryGetKernel", "AVariable", no_kernel,
        [=] { return hipLibraryGetKernel(kernel(), spare_library(), "counter"); }},
       {"hipLibraryGetKernelCount", "NullOutput", invalid,
        [] { return hipLibraryGetKernelCount(nullptr, spare_library()); }},
       {"hipLibraryGetKernelCount", "NullLibrary", no_handle,
        [] { return hipLibraryGetKernelCount(unread_output<unsigned>(), nullptr); }},
       {"hipLibraryEnumerateKernels", "NullOutput", invalid,
        [] { return hipLibraryEnumerateKernels(nullptr, 1, spare_library()); }},
       {"hipLibraryEnumerateKernels", "NullLibrary", no_handle,
        [=] { return hipLibraryEnumerateKernels(kernel(), 1, nullptr); }},
       {"hipKernelGetLibrary", "NullOutput", invalid,
        [] { return hipKernelGetLibrary(nullptr, spare_kernel()); }},
       {"hipKernelGetLibrary", "NullKernel", no_handle,
        [=] { return hipKernelGetLibrary(library(), nullptr); }},
       {"hipKernelGetName", "NullOutput", invalid,
        [] { return hipKernelGetName(nullptr, spare_kernel()); }},
       {"hipKernelGetName", "NullKernel", invalid,
        [] { return hipKernelGetName(unread_output<const char*>(), nullptr); }}});
}

}  // namespace
}  // namespace hipcts
