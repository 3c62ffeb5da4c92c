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
