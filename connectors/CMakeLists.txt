find_library(ZLIB_NG_LIBRARY z-ng REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

# Everything but the modules, whose libraries only they may link.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/connectors/modules/")
add_library(penstock_connectors STATIC ${sources})
penstock_conventions(penstock_connectors)
target_link_libraries(penstock_connectors PUBLIC penstock fmt::fmt
                      PRIVATE ${ZLIB_NG_LIBRARY} ${ZSTD_LIBRARY} ${UTF8PROC_LIBRARY} ${CMAKE_DL_LIBS})

# Builds modules/<name>/ as penstock_<name>.so, beside the program; see module.h.
add_custom_target(penstock_modules)
function(penstock_module name)
  file(GLOB module_sources CONFIGURE_DEPENDS modules/${name}/*.cpp)
  add_library(penstock_${name} MODULE ${module_sources})
  penstock_conventions(penstock_${name})
  set_target_properties(penstock_${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_libraries(penstock_${name} PRIVATE ${ARGN})
  add_dependencies(penstock_modules penstock_${name})
  set_property(GLOBAL APPEND PROPERTY PENSTOCK_MODULES penstock_${name})
endfunction()

find_package(Parquet REQUIRED QUIET)
penstock_module(parquet Parquet::parquet_shared Threads::Threads)

find_package(OpenSSL REQUIRED)
penstock_module(http OpenSSL::SSL Threads::Threads)
target_compile_definitions(penstock_http PRIVATE CPPHTTPLIB_OPENSSL_SUPPORT CPPHTTPLIB_LISTEN_BACKLOG=1024
                                                 CPPHTTPLIB_RECV_BUFSIZ=size_t{262144})

set_source_files_properties(modules/http/module.cpp PROPERTIES COMPILE_OPTIONS -fno-access-control)

find_library(PQ_LIBRARY pq REQUIRED)
penstock_module(postgres ${PQ_LIBRARY})

find_library(RDKAFKA_LIBRARY rdkafka REQUIRED)
penstock_module(kafka ${RDKAFKA_LIBRARY})
