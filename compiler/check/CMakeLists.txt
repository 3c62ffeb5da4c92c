find_package(re2 REQUIRED)

add_layer(check USES program syntax HIDES re2::re2)
embed_files(check library_scripts "${PROJECT_SOURCE_DIR}/stdlib" *.chain)
