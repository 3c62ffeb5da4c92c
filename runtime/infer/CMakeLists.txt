add_layer(infer USES io HIDES syntax)
