find_package(SQLite3 REQUIRED)

add_layer(disk USES storage io HIDES SQLite3::SQLite3)
