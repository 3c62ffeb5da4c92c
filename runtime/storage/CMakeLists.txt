find_package(SQLite3 REQUIRED)

add_layer(storage USES table HIDES SQLite3::SQLite3)
