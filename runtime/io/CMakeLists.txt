add_layer(io USES table HIDES hwy::hwy)
