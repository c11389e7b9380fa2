#pragma once

// HIP's host API, whole: a call of a function that these headers lack compiles, and ends the test.
#include <hip/hip_runtime_api.h>

#include "api/stand_ins.h"
