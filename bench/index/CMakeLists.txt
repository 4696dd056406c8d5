find_package(simdjson REQUIRED)

add_executable(index_speed EXCLUDE_FROM_ALL index_speed.cpp)
penstock_conventions(index_speed)
target_link_libraries(index_speed PRIVATE simdjson::simdjson fmt::fmt)
