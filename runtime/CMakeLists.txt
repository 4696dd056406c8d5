find_package(simdjson REQUIRED)
find_package(re2 REQUIRED)
find_package(utf8proc REQUIRED)
find_package(OpenSSL REQUIRED)

penstock_layer(runtime PUBLIC penstock_base PRIVATE simdjson::simdjson re2::re2 utf8proc::utf8proc OpenSSL::Crypto)

# Built-ins fill small structs a field at a time and pass them on. Copying those through vector registers
# makes each load wait until the stores have reached the cache, which costs more than most functions do.
file(GLOB_RECURSE builtin_sources builtins/*.cpp)
set_source_files_properties(${builtin_sources} json/containers.cpp PROPERTIES COMPILE_OPTIONS -mno-implicit-float)
