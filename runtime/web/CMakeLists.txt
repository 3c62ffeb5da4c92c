find_package(nlohmann_json REQUIRED)
find_package(re2 REQUIRED)
# Only the header: the package's target would link OpenSSL, which every command would then load at its start.
find_path(HTTPLIB_FOLDER httplib.h REQUIRED)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(entries "")
foreach(page_file IN LISTS page_files)
  get_filename_component(name "${page_file}" NAME)
  file(READ "${page_file}" text)
  string(APPEND entries "{\"/${name}\", R\"page(${text})page\"sv},\n")
endforeach()
file(CONFIGURE OUTPUT page_files.inc CONTENT "@entries@" @ONLY)

add_layer(web USES serve HIDES nlohmann_json::nlohmann_json re2::re2)
target_include_directories(web PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(web SYSTEM PRIVATE "${HTTPLIB_FOLDER}")
# The sockets take its time, and it is slow to optimise.
set_source_files_properties(http_server.cpp PROPERTIES COMPILE_OPTIONS -O1)
