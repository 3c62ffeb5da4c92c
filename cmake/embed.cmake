# Writes NAME.inc for a target's sources to include. It has an initializer `{"path", "text"},` for each file that
# matches one of the globs, with the path counted from the folder.
function(embed_files target name folder)
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE globs)
  file(GLOB paths CONFIGURE_DEPENDS RELATIVE "${folder}" ${globs})
  set(entries "")
  foreach(path IN LISTS paths)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${path}")
    file(READ "${folder}/${path}" text)
    string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "@entries@" @ONLY)
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
