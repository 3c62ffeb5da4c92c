find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(EDIT_LIBRARY edit REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(bwchain ${sources})
target_link_libraries(bwchain PRIVATE assist session web infer explain "${EDIT_LIBRARY}" CLI11::CLI11
                                      nlohmann_json::nlohmann_json)
embed_files(bwchain starter_files "${PROJECT_SOURCE_DIR}/examples/starter" .gitignore README.md *.chain data/*.csv)
embed_files(bwchain completion_scripts "${CMAKE_CURRENT_SOURCE_DIR}/completion" bwchain.*)
target_compile_definitions(bwchain PRIVATE BWCHAIN_VERSION="${PROJECT_VERSION}")
target_link_options(bwchain PRIVATE LINKER:--gc-sections LINKER:--as-needed)
# They only parse the command line, and are slow to optimise.
set_source_files_properties(arguments.cpp command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
