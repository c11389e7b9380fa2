// Which of HIP's headers a hipRTC source has by itself, and which it may include.
#include "tests/building/toolchain.h"
#include "tests/rtc/program.h"

namespace hipcts {
namespace {

struct RtcHeader {
  RowName name;
  const char* file;
  const char* expression;  // of `word`
  unsigned (*want)(unsigned);
  Level level = Level::exhaustive;
};

// Those that the list of changes of HIP 6.1 names.
const RtcHeader kRtcHeaders[]{
    {"DriverTypes", "driver_types.h",
     "word + HIP_AD_FORMAT_UNSIGNED_INT32 + int(hipResourceTypeLinear)",
     [](unsigned word) { return word + 5; }, Level::standard},
    {"LibraryTypes", "library_types.h", "word + (hipDataType(HIP_R_32F) != HIP_R_64F)",
     [](unsigned word) { return word + 1; }},
    {"MathFunctions", "math_functions.h", "min(word, 1000U)",
     [](unsigned word) { return std::min(word, 1000U); }},
    {"MathConstants", "hip_math_constants.h",
     "word + unsigned(100 * HIP_PI_F) + unsigned(10 * HIP_SQRT_TWO)",
     [](unsigned word) { return word + 328; }},
    {"ChannelDescriptor", "channel_descriptor.h",
     "word + hipChannelFormatDesc{8, 16, 0, 0, hipChannelFormatKindFloat}.y",
     [](unsigned word) { return word + 16; }},
    {"DeviceFunctions", "device_functions.h", "__byte_perm(word, 0, 0x4441)",
     [](unsigned word) { return word >> 8 & 255; }},
    {"Complex", "hip_complex.h",
     "unsigned(hipCimagf(hipCmulf(make_hipFloatComplex(word % 64, 1), make_hipFloatComplex(2, "
     "3))))",
     [](unsigned word) { return word % 64 * 3 + 2; }, Level::standard},
    {"SurfaceTypes", "surface_types.h", "word + sizeof(hipSurfaceObject_t)",
     [](unsigned word) { return word + 8; }},
    {"TextureTypes", "texture_types.h", "word + sizeof(hipTextureObject_t) + hipAddressModeClamp",
     [](unsigned word) { return word + 9; }}};

void require_rtc_headers() {
  require_amd("HIP's headers in hipRTC");
  require_capability(runtime_version() >= Version{6, 1}, "HIP 6.1, for its headers in hipRTC");
}

void expect_header_works(const RtcHeader& header, const std::string& start,
                         const Program::Strings& options) {
  const Program program(start + map_kernel(header.expression));
  count_values_checked(1);
  if (program.try_compile(options) != HIPRTC_SUCCESS) {
    fail(fmt::format("{}: {}", header.file, first_complaint(program.log())));
    return;
  }
  expect_maps(load_code(program.code().data()), "map", header.want);
}

const Citation kRtcHeaderSupport =
    hip_manual("Programming for HIP runtime compiler (RTC), HIP header support");

CONFORMANCE_TABLE(RtcHeaders) {
  for (const RtcHeader& header : kRtcHeaders) {
    add_test(
        "RtcSource", "Has" + header.name,
        {covers("hiprtcCompileProgram"),
         promises(
             fmt::format("From HIP 6.1, a hipRTC source has what {} declares, without an #include.",
                         header.file),
             kRtcHeaderSupport),
         from_row(header.name), from_level(header.level)},
        [&header] {
          require_rtc_headers();
          expect_header_works(header, "", {});
        });
    add_test("RtcSource", "MayInclude" + header.name,
             {covers("hiprtcCompileProgram"),
              promises(fmt::format("From HIP 6.1, a hipRTC source may include the installed {}.",
                                   header.file),
                       kRtcHeaderSupport),
              from_row(header.name), from_level(Level::exhaustive)},
             [&header] {
               require_rtc_headers();
               require_capability(
                   runtime_version() >= Version{header_version().major, header_version().minor},
                   "a runtime as new as the installed headers");
               const std::string folder = "-I" + installation().include.string();
               expect_header_works(header, fmt::format("#include <hip/{}>\n", header.file),
                                   {folder.c_str()});
             });
  }
}

}  // namespace
}  // namespace hipcts
