#include "kernels/vector_types/every_header.h"

#define BESIDE "every_header_assigning"
#define ASSIGNS true
#include "kernels/vector_types/beside_headers.h"
