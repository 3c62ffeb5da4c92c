add_layer(process USES query io)
