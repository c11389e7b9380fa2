#include "kernels/vector_types/every_header.h"

// Assignments have a file of their own, so that a clash there can't hide a wrong value here.
#define BESIDE "every_header"
#define ASSIGNS false
#include "kernels/vector_types/beside_headers.h"
