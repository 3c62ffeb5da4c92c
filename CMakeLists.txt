cmake_minimum_required(VERSION 3.30)

# Before project(), or CMake takes the system's zlib and libxml2.
list(PREPEND CMAKE_PREFIX_PATH "$ENV{CONDA_PREFIX}")
project(bwchain VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_BUILD_RPATH "$ENV{CONDA_PREFIX}/lib")

include(cmake/layer.cmake)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

# Each layer includes only those above it.
add_subdirectory(stdlib)
add_subdirectory(compiler/source)
add_subdirectory(compiler/syntax)
add_subdirectory(compiler/program)
add_subdirectory(compiler/check)
add_subdirectory(compiler/codegen)
add_subdirectory(runtime/table)
add_subdirectory(runtime/io)
add_subdirectory(runtime/storage)
add_subdirectory(runtime/disk)
add_subdirectory(runtime/store)
add_subdirectory(runtime/erp)
add_subdirectory(runtime/query)
add_subdirectory(runtime/chain)
add_subdirectory(runtime/process)
add_subdirectory(runtime/session)
add_subdirectory(runtime/infer)
add_subdirectory(cli)

enable_testing()
add_subdirectory(tests)
