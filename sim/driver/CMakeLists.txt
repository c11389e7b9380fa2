find_path(LIBDRM_INCLUDE_DIR amdgpu_drm.h PATH_SUFFIXES libdrm REQUIRED)
# linux/kfd_ioctl.h includes drm/drm.h, which some distributions have only as part of libdrm.
file(GENERATE OUTPUT include/drm/drm.h CONTENT "#include <drm.h>\n")

add_library(hipsim_driver STATIC
  device.cpp dma_buffers.cpp dma_descriptor.cpp driver.cpp events.cpp memory_file.cpp
  memory_manager.cpp page_table.cpp queue_table.cpp shared_ranges.cpp storage.cpp topology.cpp)
target_include_directories(hipsim_driver SYSTEM PUBLIC
  "${LIBDRM_INCLUDE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}/include")
target_link_libraries(hipsim_driver PUBLIC hipsim_isa hipsim_queue)
