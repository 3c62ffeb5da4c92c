add_layer(storage USES table)
