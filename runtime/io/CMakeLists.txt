find_package(simdutf REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8proc REQUIRED)
find_package(simdjson REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(libzip REQUIRED)
find_package(re2 REQUIRED)
find_package(AdbcDriverManager REQUIRED)

# The C library has an iconv too, but which encodings that knows differs from one machine to the next.
find_library(ICONV_LIBRARY iconv REQUIRED)

add_layer(io USES table
  HIDES hwy::hwy simdutf::simdutf ZLIB::ZLIB zstd::libzstd_shared nlohmann_json::nlohmann_json utf8proc::utf8proc
        ${ICONV_LIBRARY} simdjson::simdjson LibXml2::LibXml2 re2::re2 AdbcDriverManager::adbc_driver_manager_shared)

# What links Arrow is a module of its own, which parquet/codec.cpp loads on first use.
find_package(Parquet REQUIRED)
file(GLOB module_sources CONFIGURE_DEPENDS parquet/module/*.cpp)
add_library(bwchain_parquet MODULE ${module_sources})
target_link_libraries(bwchain_parquet PRIVATE bwchain_options Parquet::parquet_shared)
set_target_properties(bwchain_parquet PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib" CXX_VISIBILITY_PRESET hidden)

get_target_property(sources io SOURCES)
list(REMOVE_ITEM sources ${module_sources})
# No fuzz target reads these formats, and they are most of the layer's build time.
if(BWCHAIN_FUZZ)
  list(FILTER sources EXCLUDE REGEX "/io/(arrow|documents|parquet|sql)/")
else()
  add_dependencies(io bwchain_parquet)
endif()
set_target_properties(io PROPERTIES SOURCES "${sources}")
target_link_libraries(io PRIVATE ${CMAKE_DL_LIBS})

# libzip is not linked either, but loaded on first use.
set_source_files_properties(documents/xlsx/zip_archive.cpp PROPERTIES
  COMPILE_DEFINITIONS LIBZIP_SONAME="$<TARGET_SONAME_FILE_NAME:libzip::zip>")
