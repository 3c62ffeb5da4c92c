add_layer(process USES query disk chain)
