#pragma once

#include "sim/isa/units/image_descriptors.h"

namespace hipsim {

// Does a sample or a gather for the wave's active lanes.
void sample_image(const ImageAccess& access, const Image& image, Wave& wave);

}  // namespace hipsim
