#include "kernels/launch/witness_kernels.h"
