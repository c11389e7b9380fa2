#include "kernels/launch/record_shape_kernels.h"
