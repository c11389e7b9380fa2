# The tables that bfloat16 shares with half, for a build without that area.
target_sources(hipcts PRIVATE half/conversion_families.cpp half/operation_families.cpp)
