#pragma once

#include "common/platform/platform.h"
#include "common/program/outcome.h"
#include "common/program/promise.h"

// For promises that only HIP 7's list of changes makes.
namespace hipcts {

inline Citation hip_7_changes() { return hip_manual("HIP API 7.0 changes"); }

inline void require_hip_7() {
  if (header_version() < Version{7} || runtime_version() < Version{7}) {
    throw Skip("HIP promises this from 7.0");
  }
}

}  // namespace hipcts
