find_package(LLVM 22.1 REQUIRED CONFIG)
llvm_map_components_to_libnames(llvm_libraries orcjit native instcombine scalaropts passes bitwriter)

add_layer(jit USES program HIDES ${llvm_libraries})
target_include_directories(jit SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
