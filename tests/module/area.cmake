target_link_libraries(hipcts PRIVATE nlohmann_json::nlohmann_json)
