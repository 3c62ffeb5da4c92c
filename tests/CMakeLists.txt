find_package(Catch2 3 REQUIRED)
find_package(rapidcheck REQUIRED)

# tests/unit/LAYER holds the unit and property tests of that layer.
file(GLOB layers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/unit" unit/*)
foreach(layer IN LISTS layers)
  file(GLOB sources CONFIGURE_DEPENDS unit/${layer}/*.cpp)
  add_executable(${layer}_test ${sources})
  target_link_libraries(${layer}_test PRIVATE ${layer} Catch2::Catch2WithMain rapidcheck)
  target_compile_options(${layer}_test PRIVATE -O0)
  add_test(NAME unit/${layer} COMMAND ${layer}_test --rng-seed 1)
  set_tests_properties(unit/${layer} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endforeach()

# Scripts carry their own tests.
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" scripts/*.chain)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "\\.chain$" "" name "${script}")
  add_test(NAME ${name} COMMAND bwchain test "tests/${script}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
add_test(NAME examples COMMAND bwchain test examples WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# Each Python test is a program that is given the executable.
find_program(PYTHON python REQUIRED)
function(add_python_test program)
  string(REGEX REPLACE "(_test)?\\.py$" "" name "${program}")
  add_test(NAME ${name} COMMAND "${PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/${program}" $<TARGET_FILE:bwchain> ${ARGN}
           WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()

add_python_test(histories.py --seeds 0:60)
file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.py cli/*_test.py)
foreach(program IN LISTS programs)
  add_python_test(${program})
endforeach()

add_subdirectory(warehouse)
add_subdirectory(serve)
add_subdirectory(fuzz)
