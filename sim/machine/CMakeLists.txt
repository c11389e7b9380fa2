add_library(hipsim_machine STATIC
  architecture.cpp gap.cpp log.cpp machine.cpp planted_fault.cpp settings.cpp)
target_link_libraries(hipsim_machine PUBLIC fmt::fmt Threads::Threads)
