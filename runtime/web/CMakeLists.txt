find_package(nlohmann_json REQUIRED)
find_package(re2 REQUIRED)
# Only the header: the package's target would link OpenSSL, which every command would then load at its start.
find_path(HTTPLIB_FOLDER httplib.h REQUIRED)

add_layer(web USES serve HIDES nlohmann_json::nlohmann_json re2::re2)
embed_files(web page_files "${CMAKE_CURRENT_SOURCE_DIR}/page" *)
target_include_directories(web SYSTEM PRIVATE "${HTTPLIB_FOLDER}")
# The sockets take its time, and it is slow to optimise.
set_source_files_properties(http_server.cpp PROPERTIES COMPILE_OPTIONS -O1)
