#pragma once

#include <optional>

#include "sim/isa/decode/syntax.h"
#include "sim/isa/instruction/vector.h"

namespace hipsim {

std::optional<Dpp> take_dpp(Syntax& syntax);

}  // namespace hipsim
