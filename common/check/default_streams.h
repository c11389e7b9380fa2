#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <string_view>

namespace hipcts {

// The stream in which a copy or memset does its work.
enum class StreamChoice {
  null_stream,          // hipMemcpy
  per_thread,           // hipMemcpy_spt
  given,                // hipMemcpyAsync
  given_or_per_thread,  // hipMemcpyAsync_spt, for which null means the per-thread stream
};

// The stream of a call that is given a null one, or none.
hipStream_t default_stream_of(StreamChoice issue);

// Calls `check` for each stream that such a call can use, with the argument that selects it.
void for_each_stream(StreamChoice issue,
                     const std::function<void(hipStream_t stream, hipStream_t argument)>& check);

// `call` does its work in the per-thread stream, and so does not wait for other blocking streams.
void expect_avoids_the_null_stream(std::string_view name, const std::function<hipError_t()>& call);

}  // namespace hipcts
