add_library(hipsim_machine STATIC
  allocations.cpp architecture.cpp code_objects.cpp gap.cpp interruption.cpp log.cpp machine.cpp
  planted_fault.cpp settings.cpp)
target_link_libraries(hipsim_machine PUBLIC fmt::fmt Threads::Threads)
