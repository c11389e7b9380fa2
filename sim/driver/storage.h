#pragma once

#include "sim/driver/device.h"
#include "sim/driver/kfd.h"
#include "sim/driver/memory_manager.h"

namespace hipsim {

// AMD Infinity Storage: moves bytes between a file and device memory. Every file counts as lying on
// a disk that the GPU can reach over PCIe.
void transfer_file(StorageArgs& args, const Devices& devices, MemoryManager& memory);

}  // namespace hipsim
