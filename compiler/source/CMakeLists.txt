add_layer(source USES fmt::fmt)
