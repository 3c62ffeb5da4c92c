add_library(bwchain_options INTERFACE)
target_include_directories(bwchain_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(bwchain_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers -Werror)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(bwchain_options INTERFACE -march=x86-64-v2)
endif()

# Makes the sources of the current folder a library. USES names the layers and libraries that its headers expose,
# HIDES those that only its sources see.
function(add_layer name)
  cmake_parse_arguments(layer "" "" "USES;HIDES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  set_directory_properties(PROPERTIES LAYER ${name})
  target_link_libraries(${name} PUBLIC bwchain_options ${layer_USES} PRIVATE ${layer_HIDES})
endfunction()
