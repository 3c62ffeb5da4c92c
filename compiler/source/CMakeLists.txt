find_package(utf8proc REQUIRED)

add_layer(source USES fmt::fmt HIDES utf8proc::utf8proc)
