hipcts_optimise(bit_ops/popcount.cpp)
