add_library(hipsim_machine STATIC architecture.cpp gap.cpp planted_fault.cpp settings.cpp)
target_link_libraries(hipsim_machine PUBLIC fmt::fmt-header-only Threads::Threads)
target_compile_options(hipsim_machine PRIVATE -O0)
