# The tables that bfloat16 shares with half, for a build without that area.
target_sources(hipcts PRIVATE half/shared_functions.cpp half/shared_lanes.cpp half/shared_operators.cpp)
