#pragma once

namespace hipcts {

// For a function that the loaded runtime does not export, and that HIP has from release
// `major`.`minor`. An older runtime skips the test. Any other fails it.
[[noreturn]] void end_test_for_missing(const char* function, int major, int minor);

}  // namespace hipcts
