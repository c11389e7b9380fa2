hipcts_optimise(math/accuracy.cpp)
