find_package(re2 REQUIRED)
find_package(utf8proc REQUIRED)
find_package(mimalloc REQUIRED)

add_layer(primitives USES fmt::fmt HIDES re2::re2 utf8proc::utf8proc mimalloc)
