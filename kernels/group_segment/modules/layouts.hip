#include "kernels/group_segment/layout_kernels.h"
