#pragma once

#include "sim/isa/decode/syntax.h"
#include "sim/isa/state/memory_port.h"

namespace hipsim {

// Of a load or a store.
CachePolicy take_cache_policy(Syntax& syntax);

// On an atomic, one of the bits asks for the old value instead.
void take_atomic_policy(Syntax& syntax, Transfer& transfer);

}  // namespace hipsim
