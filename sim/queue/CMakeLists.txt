find_path(HSA_INCLUDE_DIR hsa/amd_hsa_queue.h
  HINTS ${ROCM_PATH} ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES include REQUIRED)

add_library(hipsim_queue STATIC aql.cpp gpu_memory.cpp queue.cpp sdma.cpp thread.cpp watcher.cpp)
target_include_directories(hipsim_queue SYSTEM PUBLIC "${HSA_INCLUDE_DIR}")
target_link_libraries(hipsim_queue PUBLIC hipsim_machine)
