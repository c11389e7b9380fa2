#pragma once

#include "common/program/promise.h"

namespace hipcts {

inline Citation spt_stream_calls() {
  return document(
      "no document; the headers call the _spt functions where the default stream is per-thread");
}

}  // namespace hipcts
