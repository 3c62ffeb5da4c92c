find_package(utf8proc REQUIRED)
add_subdirectory("${PROJECT_SOURCE_DIR}/grammar" "${PROJECT_BINARY_DIR}/grammar")

add_layer(syntax USES source HIDES grammar utf8proc::utf8proc)
