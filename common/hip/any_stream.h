#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <optional>
#include <source_location>
#include <string>

#include "common/hip/handles.h"
#include "common/program/traits.h"

namespace hipcts {

// hipStreamLegacy. Skips the test where the headers lack it.
hipStream_t legacy_stream();

// One of the ways to name a stream in a call.
class AnyStream {
 public:
  enum class Kind { blocking, non_blocking, null, per_thread, legacy };

  // Skips the test if the headers have no such stream.
  explicit AnyStream(Kind kind);

  Kind kind() const { return kind_; }
  operator hipStream_t() const { return handle_; }

 private:
  Kind kind_;
  std::optional<Stream> created_;
  hipStream_t handle_ = nullptr;
};

// Adds <suite>.<name>In<Kind>Stream for each kind. The smoke level has the blocking stream only.
void add_test_per_stream_kind(const std::string& suite, const std::string& name,
                              const Trait& covered, const Trait& promise,
                              const std::function<void(const AnyStream&)>& body,
                              std::source_location where = std::source_location::current());

}  // namespace hipcts
