add_layer(session USES process check infer)
