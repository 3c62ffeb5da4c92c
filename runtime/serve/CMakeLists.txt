add_layer(serve USES session)
