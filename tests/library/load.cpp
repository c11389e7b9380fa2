#include "tests/library/library.h"

namespace hipcts {
namespace {

CONFORMANCE_TABLE(LibraryLoad) {
  for (const bool bundle : {true, false}) {
    const std::string name = bundle ? "RunsABundle" : "RunsACodeObject";
    const char* const what = bundle ? "bundle" : "bare code object";
    const auto path = [bundle] {
      return bundle ? bundle_path(kSamples) : code_object_path("samples").string();
    };
    add_test("LibraryLoadData", name,
             {covers("hipLibraryLoadData", "hipLibraryGetKernel"),
              promises(fmt::format("hipLibraryLoadData loads a {}, whose kernels then run.", what),
                       hip_api("hipLibraryLoadData") + cuda_api("cuLibraryLoadData"))},
             [path] {
               const std::string image = read_file(path());
               Library library;
               REQUIRE_HIP(load_library_data(library.out(), image.data()));
               expect_add_runs(library.function("add"));
             });
    add_test(
        "LibraryLoadFromFile", name,
        {covers("hipLibraryLoadFromFile", "hipLibraryGetKernel"),
         promises(fmt::format("hipLibraryLoadFromFile loads a {}, whose kernels then run.", what),
                  hip_api("hipLibraryLoadFromFile") + cuda_api("cuLibraryLoadFromFile"))},
        [path] {
          Library library;
          REQUIRE_HIP(load_library_file(library.out(), path().c_str()));
          expect_add_runs(library.function("add"));
        });
  }
}

CONFORMANCE_TEST(LibraryLoadData, KeepsItsOwnCopyOfTheImage, covers("hipLibraryLoadData"),
                 promises("Without hipLibraryBinaryIsPreserved, the caller may reuse the image's "
                          "memory once hipLibraryLoadData returns.",
                          hip_api("hipLibraryOption") + cuda_api("cudaLibraryOption")),
                 from_level(Level::standard)) {
  std::string image = read_file(bundle_path(kSamples));
  Library library;
  REQUIRE_HIP(load_library_data(library.out(), image.data()));
  std::ranges::fill(image, '\0');
  expect_add_runs(library.function("add"));
}

CONFORMANCE_TEST(LibraryLoadData, TakesAPreservedImage, covers("hipLibraryLoadData"),
                 promises("hipLibraryLoadData with hipLibraryBinaryIsPreserved loads a library "
                          "whose kernels run.",
                          hip_api("hipLibraryLoadData") + cuda_api("cudaLibraryOption")),
                 from_level(Level::standard)) {
  const std::string image = read_file(bundle_path(kSamples));
  hipLibraryOption option = hipLibraryBinaryIsPreserved;
  Library library;
  REQUIRE_HIP(load_library_data(library.out(), image.data(), &option));
  expect_add_runs(library.function("add"));
}

// A template, so that a call that does not compile fails this test alone.
template <typename Null>
void expect_loads_with(Null null) {
  const std::string path = bundle_path(kSamples);
  const std::string image = read_file(path);
  Library library;
  hipLibrary_t* const out = library.out();
  if constexpr (requires { hipLibraryLoadData(out, "", null, null, 0, null, null, 0); }) {
    REQUIRE_HIP(hipLibraryLoadData(out, image.data(), null, null, 0, null, null, 0));
    expect_add_runs(library.function("add"));
  } else {
    fail("hipLibraryLoadData with nullptr for its options does not compile");
  }
  library.reset();
  if constexpr (requires { hipLibraryLoadFromFile(out, "", null, null, 0, null, null, 0); }) {
    REQUIRE_HIP(hipLibraryLoadFromFile(out, path.c_str(), null, null, 0, null, null, 0));
    expect_add_runs(library.function("add"));
  } else {
    fail("hipLibraryLoadFromFile with nullptr for its options does not compile");
  }
}

CONFORMANCE_TEST(LibraryLoad, TakesNullptrForNoOptions,
                 covers("hipLibraryLoadData", "hipLibraryLoadFromFile"),
                 promises("The calls that load a library take nullptr for each empty list of "
                          "options, as their declarations allow.",
                          hip_api("hipLibraryLoadData") + hip_api("hipLibraryLoadFromFile")),
                 from_level(Level::standard)) {
  expect_loads_with(nullptr);
}

CONFORMANCE_TEST(LibraryLoad, GivesEachLibraryItsOwnVariables, covers("hipLibraryLoadFromFile"),
                 promises("The kernels of a library share its variables, and those of another "
                          "library from the same file do not.",
                          hip_api("hipLibraryLoadFromFile") + cuda_api("cuLibraryGetGlobal")),
                 from_level(Level::standard)) {
  const Library first(kSamples);
  const Library second(kSamples);
  for (const Library* library : {&first, &second, &first}) {
    launch(library->function("count_launch"), {1, 1});
  }
  expect_values<int>("launches counted", {launches_counted(first), launches_counted(second)},
                     {2, 1});
}

CONFORMANCE_TEST(
    LibraryUnload, LeavesAnotherCopyWorking, covers("hipLibraryUnload"),
    promises("Unloading a library does not affect another that was loaded from the same file.",
             hip_api("hipLibraryUnload"))) {
  Library first(kSamples);
  const Library second(kSamples);
  expect_add_runs(first.function("add"));
  const hipFunction_t add = second.function("add");
  REQUIRE_HIP(hipLibraryUnload(first.release()));
  expect_add_runs(add);
}

// A new library often lands where the last one was, so stale handles or data would show.
CONFORMANCE_TEST(LibraryUnload, MakesRoomForAFreshCopy, covers("hipLibraryUnload"),
                 promises("A library that is loaded again after hipLibraryUnload starts with its "
                          "initial values, and owns its kernels.",
                          hip_api("hipLibraryUnload") + hip_api("hipKernelGetLibrary")),
                 from_level(Level::standard)) {
  for (int round = 0; round < by_level(2, 6, 500); ++round) {
    Library library(kSamples);
    const hipKernel_t kernel = library.kernel("count_launch");
    launch(as_function(kernel), {1, 1});
    expect_number("launches counted", launches_counted(library), 1);
    hipLibrary_t owner = nullptr;
    REQUIRE_HIP(hipKernelGetLibrary(&owner, kernel));
    expect_address("the kernel's library", owner, library.get());
    REQUIRE_HIP(hipLibraryUnload(library.release()));
  }
}

}  // namespace
}  // namespace hipcts
