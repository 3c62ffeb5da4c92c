add_layer(query USES store jit)
