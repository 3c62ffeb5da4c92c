find_package(simdutf REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8proc REQUIRED)

# The C library has an iconv too, but which encodings that knows differs from one machine to the next.
find_library(ICONV_LIBRARY iconv REQUIRED)

add_layer(io USES table
  HIDES hwy::hwy simdutf::simdutf ZLIB::ZLIB zstd::libzstd_shared nlohmann_json::nlohmann_json utf8proc::utf8proc
        ${ICONV_LIBRARY})
