#pragma once

// How the run's device is joined to the host.
namespace hipcts {

// Whether the link carries add, exchange and compare-and-swap.
bool link_carries_atomics();

// Whether the device's threads may use atomics on coherent host memory among themselves.
bool has_atomics_on_host_memory();

// Skips the test where the runtime refuses kernels that may call on the host, as printf, assert and
// malloc do on AMD.
void require_hostcall();

// Whether the driver moves bytes between files and device memory (AMD Infinity Storage).
bool reaches_storage();

// Whether device memory is taken from the host's.
bool shares_host_memory();

}  // namespace hipcts
