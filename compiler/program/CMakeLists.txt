add_layer(program USES source primitives)
