add_layer(store USES storage)
