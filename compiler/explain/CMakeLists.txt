add_layer(explain USES program HIDES check jit)
