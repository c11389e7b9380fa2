hipcts_add_hip_program(hipcts-bench-bit-extract SOURCE bit_extract.hip OPTIONS -O3)
