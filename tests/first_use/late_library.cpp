#include "common/check/usable.h"
#include "tests/first_use/untouched.h"

// Variables that arrive after the device has begun to work, as those of a plug-in do.
namespace hipcts::first_use {
namespace {

CONFORMANCE_TABLE(LateLibrary) {
  const char* const name = "KernelOfALateLibrary";
  for (const Kind& kind : kinds()) {
    if ((kind.features & kSymbol) == 0) continue;
    add_test("FirstUseOf" + kind.name, name,
             {covers(kind.covered), fresh_process(), from_level(level_of(kind, name)),
              promises(fmt::format("A kernel reads the initializer of {} whose library was loaded "
                                   "after other kernels had run.",
                                   kind.words),
                       kind.written_in)},
             [&kind] {
               select_test_device();
               expect_stream_works();
               const auto variable = kind.make();
               const Buffer<unsigned> seen(kWords);
               static_cast<const UntouchedVariable&>(*variable).load(seen.data());
               expect_values("the words of the first read", seen.read(), variable->contents);
             });
  }
}

}  // namespace
}  // namespace hipcts::first_use
