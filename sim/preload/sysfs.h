#pragma once

namespace hipsim {

// As open(), for a path under Topology::kRoot.
int open_topology_file(const char* path);

}  // namespace hipsim
