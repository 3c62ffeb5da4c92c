add_library(fuzz_driver_libfuzzer OBJECT drivers/libfuzzer.cpp)
target_link_libraries(fuzz_driver_libfuzzer PUBLIC bwchain_options fmt::fmt)
target_link_options(fuzz_driver_libfuzzer INTERFACE -fsanitize=fuzzer)

add_library(fuzz_driver_replay OBJECT drivers/replay.cpp)
target_link_libraries(fuzz_driver_replay PUBLIC bwchain_options fmt::fmt)
target_compile_options(fuzz_driver_replay PUBLIC -O0)

# Each NAME.cpp is a target, linked with the layers that it includes. The `fuzz` preset makes it a fuzzer; any other
# makes it a test of the inputs in the folder NAME.
file(GLOB targets CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
foreach(source IN LISTS targets)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REGEX MATCHALL "\"(compiler|runtime)/[a-z_]+" folders "${text}")
  list(TRANSFORM folders REPLACE "\"" "${PROJECT_SOURCE_DIR}/")
  foreach(folder IN LISTS folders)
    get_directory_property(layer DIRECTORY "${folder}" LAYER)
    target_link_libraries(fuzz_${name} PRIVATE ${layer})
  endforeach()

  if(BWCHAIN_FUZZ)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver_libfuzzer)
  else()
    target_link_libraries(fuzz_${name} PRIVATE fuzz_driver_replay)
    if(IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
      add_test(NAME fuzz/${name} COMMAND fuzz_${name} "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
    endif()
  endif()
endforeach()
