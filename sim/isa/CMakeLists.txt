# All of the run time goes here: one lane's arithmetic, and the loops over lanes and instructions.
set(hot_sources
    dispatch/work_group.cpp
    semantics/arithmetic.cpp
    semantics/comparison.cpp
    semantics/conversion.cpp
    semantics/division.cpp
    semantics/floats.cpp
    semantics/integer.cpp
    units/memory_access.cpp
    units/vector_step.cpp)

# Most of the time to compile these goes into the headers that they share.
set(decoding_sources
    decode/code_cache.cpp
    decode/decoder.cpp
    decode/dialect.cpp
    decode/disassembler.cpp
    decode/faulty_instruction.cpp
    decode/operand.cpp
    decode/syntax.cpp
    semantics/operation.cpp
    units/control.cpp
    units/dpp.cpp
    units/image_memory.cpp
    units/lane_moves.cpp
    units/scalar_alu.cpp
    units/scalar_load.cpp
    units/special_registers.cpp
    units/vector_alu.cpp
    units/vector_memory.cpp)
set(dispatching_sources dispatch/kernel.cpp dispatch/scheduler.cpp shader_engine.cpp
                        state/memory_port.cpp units/float_mode.cpp)

add_library(hipsim_isa STATIC ${hot_sources} ${decoding_sources} ${dispatching_sources}
                              semantics/atomic.cpp semantics/fp8.cpp semantics/packed.cpp
                              semantics/scalar.cpp)
target_link_libraries(hipsim_isa PUBLIC hipsim_machine PRIVATE ${CMAKE_DL_LIBS})
# No contraction: a multiply and an add must round twice, as they do on the GPU.
target_compile_options(hipsim_isa PRIVATE -O1 -ffp-contract=off -fno-math-errno -fno-trapping-math)
set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS "-O2;-ftree-vectorize")

set_source_files_properties(${decoding_sources} PROPERTIES UNITY_GROUP decoding)
set_source_files_properties(${dispatching_sources} PROPERTIES UNITY_GROUP dispatching)
set_target_properties(hipsim_isa PROPERTIES UNITY_BUILD_MODE GROUP)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(hipsim_isa PROPERTIES UNITY_BUILD ON)
endif()
