#pragma once

#include <functional>
#include <source_location>
#include <string>
#include <vector>

#include "common/hip/status.h"
#include "common/program/traits.h"

namespace hipcts {

// A call with one bad argument, and the errors that the documents give for it.
struct BadCall {
  RowName function;  // "hipEventCreate"
  const char* flaw;  // "NullOutput"
  Errors allowed;
  std::function<hipError_t()> call;
};

// Adds <suite>.<Function>Refuses<Flaw> for each row: the call returns an allowed error, which
// becomes the thread's last error, and the device stays usable.
void add_bad_calls(const std::string& suite, const std::vector<BadCall>& rows,
                   std::source_location where = std::source_location::current());

// Like add_bad_calls, and each test skips on a device without images.
void add_bad_image_calls(const std::string& suite, std::vector<BadCall> rows,
                         std::source_location where = std::source_location::current());

// "EventCreate" for "hipEventCreate", and "EventRecordSpt" for "hipEventRecord_spt".
std::string test_name_for(std::string function);

// A page for the sound arguments of a bad call. Never freed, as that would wipe the last error.
void* spare_device_memory();

// Room for a call's output, where only the call's result matters.
template <typename T>
T* unread_output() {
  static thread_local T output{};
  return &output;
}

}  // namespace hipcts
