#pragma once

// Everything that most tests need. It is precompiled, so keep the rarely used out of it.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

// For host compilers HIP defines this as nothing, which breaks libstdc++'s [[gnu::__noinline__]].
#undef __noinline__

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include "common/check/compare.h"
#include "common/check/device_function.h"
#include "common/hip/buffer.h"
#include "common/hip/device.h"
#include "common/hip/handles.h"
#include "common/hip/held_stream.h"
#include "common/hip/isolated.h"
#include "common/hip/launch.h"
#include "common/hip/module.h"
#include "common/hip/status.h"
#include "common/hip/threads.h"
#include "common/inputs/patterns.h"
#include "common/platform/hip_api.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"
#include "common/program/registry.h"
#include "common/program/settings.h"
