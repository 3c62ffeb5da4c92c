add_library(file_trace MODULE file_trace.cpp)
target_link_libraries(file_trace PRIVATE bwchain_options)
# Fortified headers define some of the functions that it replaces.
target_compile_options(file_trace PRIVATE -U_FORTIFY_SOURCE)

file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.py)
foreach(program IN LISTS programs)
  string(REGEX REPLACE "_test\\.py$" "" name "${program}")
  add_test(NAME warehouse/${name} COMMAND "${PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/${program}" $<TARGET_FILE:bwchain>
                                          $<TARGET_FILE:file_trace>)
endforeach()
