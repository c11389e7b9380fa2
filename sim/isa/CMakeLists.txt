# All of the run time goes here: one lane's arithmetic, and the loops over lanes and instructions.
set(hot_sources
    dispatch/work_group.cpp
    memory/direct_memory.cpp
    semantics/arithmetic.cpp
    semantics/comparison.cpp
    semantics/conversion.cpp
    semantics/division.cpp
    semantics/floats.cpp
    semantics/integer.cpp)
file(GLOB unit_sources CONFIGURE_DEPENDS units/*.cpp)
file(GLOB decoding_sources CONFIGURE_DEPENDS decode/*.cpp instruction/*.cpp)
set(dispatching_sources dispatch/code_cache.cpp dispatch/kernel.cpp dispatch/residency.cpp
                        dispatch/scheduler.cpp dispatch/shader_engine.cpp
                        memory/translations.cpp semantics/operation.cpp)
file(GLOB matrix_sources CONFIGURE_DEPENDS semantics/matrix_*.cpp)

# What --check and --strict add, and the text of reports.
file(GLOB scrutiny_sources CONFIGURE_DEPENDS check/*.cpp report/*.cpp)
add_library(hipsim_scrutiny OBJECT ${scrutiny_sources} memory/accesses_in_flight.cpp
            memory/caches.cpp memory/lane_bytes.cpp memory/ordering_trace.cpp memory/strict_memory.cpp)
target_link_libraries(hipsim_scrutiny PRIVATE hipsim_machine)

add_library(hipsim_isa STATIC ${hot_sources} ${unit_sources} ${decoding_sources}
            ${dispatching_sources} semantics/atomic.cpp semantics/float_format.cpp semantics/fp8.cpp
            semantics/ieee_extremes.cpp semantics/packed.cpp semantics/scalar.cpp
            semantics/texel_format.cpp ${matrix_sources} $<TARGET_OBJECTS:hipsim_scrutiny>)
target_link_libraries(hipsim_isa PUBLIC hipsim_machine PRIVATE ${CMAKE_DL_LIBS})
# No contraction: a multiply and an add must round twice, as they do on the GPU.
target_compile_options(hipsim_isa PRIVATE -O1 -ffp-contract=off -fno-math-errno -fno-trapping-math)
set_source_files_properties(${hot_sources} ${unit_sources}
                            PROPERTIES COMPILE_OPTIONS "-O2;-ftree-vectorize")

# Most of the time to compile these goes into the headers that they share.
set_source_files_properties(${decoding_sources} PROPERTIES UNITY_GROUP decoding)
set_source_files_properties(${dispatching_sources} PROPERTIES UNITY_GROUP dispatching)
set_source_files_properties(${matrix_sources} PROPERTIES UNITY_GROUP matrices)
set_target_properties(hipsim_isa PROPERTIES UNITY_BUILD_MODE GROUP)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipsim_isa hipsim_scrutiny PROPERTIES UNITY_BUILD ON)
endif()
