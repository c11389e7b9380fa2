#pragma once

#include "sim/queue/queue.h"

namespace hipsim {

// The packet processor of a copy engine, for SDMA 4 to 6.
void process_sdma_packets(Queue& queue);

}  // namespace hipsim
