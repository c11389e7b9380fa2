#include "common/hip/files.h"
#include "tests/launch/platform.h"
#include "tests/lifetime/platform.h"
#include "tests/lifetime/rows.h"
#include "tests/rtc/program.h"

// Modules, libraries, hipRTC's programs, and linkers.
namespace hipcts::lifetime {
namespace {

void repeat_module(const std::function<void(hipModule_t*)>& load) {
  const Result result;
  expect_no_leak(kCostly, [&](unsigned n) {
    Module module;
    load(module.out());
    launch(module.function("add_to_total"), {1, 1}, result.data(), n);
    result.expect(n);
  });
}

void repeat_library(const std::function<void(LibraryHandle*)>& load) {
  const Result result;
  expect_no_leak(kCostly, [&](unsigned n) {
    LibraryHandle library{};
    KernelHandle kernel{};
    load(&library);
    REQUIRE_HIP(hipLibraryGetKernel(&kernel, library, "add_to_total"));
    launch(reinterpret_cast<hipFunction_t>(kernel), {1, 1}, result.data(), n);
    result.expect(n);
    REQUIRE_HIP(hipLibraryUnload(library));
  });
}

void repeat_rtc_linker(bool completes) {
  require_amd("hipRTC's linker");
  std::string bitcode = read_file(bundle_path("rtc/scale"));
  const auto cycle = [&](unsigned) {
    RtcLinkState linker{};
    REQUIRE_RTC(hiprtcLinkCreate(0, nullptr, nullptr, &linker));
    REQUIRE_RTC(hiprtcLinkAddData(linker, kBundledBitcodeInput, bitcode.data(), bitcode.size(),
                                  "scale", 0, nullptr, nullptr));
    void* code = nullptr;
    std::size_t size = 0;
    if (completes) REQUIRE_RTC(hiprtcLinkComplete(linker, &code, &size));
    REQUIRE_RTC(hiprtcLinkDestroy(linker));
  };
  completes ? expect_no_large_leak(cycle) : expect_no_leak(kCostly, cycle);
}

const std::vector<Row> kCodeRows{
    {"ModuleFromFile",
     {"hipModuleLoad", "hipModuleUnload"},
     [] {
       const std::string path = bundle_path(kTotalModule);
       repeat_module(
           [&](hipModule_t* module) { REQUIRE_HIP(hipModuleLoad(module, path.c_str())); });
     }},
    {"ModuleFromMemory",
     {"hipModuleLoadData", "hipModuleUnload"},
     [] {
       const std::string image = read_file(bundle_path(kTotalModule));
       repeat_module(
           [&](hipModule_t* module) { REQUIRE_HIP(hipModuleLoadData(module, image.data())); });
     }},
    {"ModuleVariable",
     {"hipModuleGetGlobal", "hipModuleUnload"},
     [] {
       const Result result;
       expect_no_leak(kCostly, [&](unsigned n) {
         const Module module(kTotalModule);
         hipDeviceptr_t total{};
         std::size_t size = 0;
         REQUIRE_HIP(hipModuleGetGlobal(&total, &size, module, "total"));
         result.expect_kernel_runs(n, nullptr, from_deviceptr(total));
       });
     }},
    {"ModuleLookups",
     {"hipModuleGetGlobal", "hipModuleGetFunction"},
     [] {
       const Module module(kTotalModule);
       expect_no_leak(kHostOnly, [&](unsigned) {
         hipDeviceptr_t total{};
         std::size_t size = 0;
         REQUIRE_HIP(hipModuleGetGlobal(&total, &size, module, "total"));
         module.function("add_to_total");
       });
     }},
    {"LibraryFromFile",
     {"hipLibraryLoadFromFile", "hipLibraryGetKernel", "hipLibraryUnload"},
     [] {
       const std::string path = bundle_path(kTotalModule);
       repeat_library([&](LibraryHandle* library) {
         REQUIRE_HIP(hipLibraryLoadFromFile(library, path.c_str(), kNoJitOptions, nullptr, 0,
                                            nullptr, nullptr, 0));
       });
     }},
    {"LibraryFromMemory",
     {"hipLibraryLoadData", "hipLibraryGetKernel", "hipLibraryUnload"},
     [] {
       const std::string image = read_file(bundle_path(kTotalModule));
       repeat_library([&](LibraryHandle* library) {
         REQUIRE_HIP(hipLibraryLoadData(library, image.data(), kNoJitOptions, nullptr, 0, nullptr,
                                        nullptr, 0));
       });
     }},
    {"Linker",
     {"hipLinkCreate", "hipLinkDestroy"},
     [] {
       expect_no_leak(kUsual, [](unsigned) {
         LinkState linker{};
         REQUIRE_HIP(hipLinkCreate(0, nullptr, nullptr, &linker));
         REQUIRE_HIP(hipLinkDestroy(linker));
       });
     }},
    {"RtcProgram",
     {"hiprtcCreateProgram", "hiprtcAddNameExpression", "hiprtcDestroyProgram"},
     [] {
       expect_no_leak(kCostly, [](unsigned) {
         const Program program(map_kernel("word"), "program.hip", {"empty.h"}, {"\n"});
         REQUIRE_RTC(hiprtcAddNameExpression(program, "map"));
       });
     }},
    {"CompiledRtcProgram",
     {"hiprtcCompileProgram", "hiprtcDestroyProgram"},
     [] {
       const auto code_that_adds = [](unsigned n) {
         return Program(map_kernel(fmt::format("word + {}", n))).compile().code();
       };
       expect_no_large_leak(code_that_adds);
       expect_maps(load_code(code_that_adds(1000).data()), "map",
                   [](unsigned word) { return word + 1000; });
     },
     Level::exhaustive},
    {"RtcLinker",
     {"hiprtcLinkCreate", "hiprtcLinkAddData", "hiprtcLinkDestroy"},
     [] { repeat_rtc_linker(false); }},
    {"CompletedRtcLinker",
     {"hiprtcLinkComplete", "hiprtcLinkDestroy"},
     [] { repeat_rtc_linker(true); },
     Level::exhaustive},
};

CONFORMANCE_TABLE(CodeLifetimes) { add_rows("CodeLifetime", kCodeRows); }

}  // namespace
}  // namespace hipcts::lifetime
