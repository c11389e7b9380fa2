hipcts_add_hip_program(hipcts-bench-bit-extract SOURCE bit_extract.hip OPTIONS -O3)
hipcts_add_hip_program(hipcts-bench-matrix-product SOURCE matrix_product.hip OPTIONS -O3)
hipcts_add_hip_program(hipcts-bench-option-prices SOURCE option_prices.hip OPTIONS -O3)
