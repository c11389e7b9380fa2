#include "common/hip/any_stream.h"

#include <utility>

#include "common/platform/undeclared.h"
#include "common/program/registry.h"

namespace hipcts {

hipStream_t legacy_stream() {
#ifdef hipStreamLegacy
  require_runtime_for("hipStreamLegacy", 6, 2);
  return hipStreamLegacy;
#else
  end_test_for_undeclared("hipStreamLegacy", Platforms::amd, 6, 2);
#endif
}

AnyStream::AnyStream(Kind kind) : kind_(kind) {
  if (kind == Kind::blocking) handle_ = created_.emplace(hipStreamDefault);
  if (kind == Kind::non_blocking) handle_ = created_.emplace(hipStreamNonBlocking);
  if (kind == Kind::per_thread) handle_ = hipStreamPerThread;
  if (kind == Kind::legacy) handle_ = legacy_stream();
}

void add_test_per_stream_kind(const std::string& suite, const std::string& name,
                              const Trait& covered, const Trait& promise,
                              const std::function<void(const AnyStream&)>& body,
                              std::source_location where) {
  using Kind = AnyStream::Kind;
  for (const auto& [kind, suffix] : {std::pair{Kind::blocking, "InBlockingStream"},
                                     {Kind::non_blocking, "InNonBlockingStream"},
                                     {Kind::null, "InNullStream"},
                                     {Kind::per_thread, "InPerThreadStream"},
                                     {Kind::legacy, "InLegacyStream"}}) {
    const Level level = kind == Kind::blocking ? Level::smoke : Level::standard;
    add_test(
        suite, name + suffix, {covered, promise, from_level(level)},
        [body, kind = kind] { body(AnyStream(kind)); }, where);
  }
}

}  // namespace hipcts
