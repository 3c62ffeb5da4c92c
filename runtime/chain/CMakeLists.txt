add_layer(chain USES storage)
