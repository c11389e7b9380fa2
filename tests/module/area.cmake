find_package(nlohmann_json 3.10 REQUIRED)
target_link_libraries(hipcts PRIVATE nlohmann_json::nlohmann_json)
