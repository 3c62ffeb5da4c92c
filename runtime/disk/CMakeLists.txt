add_layer(disk USES storage io)
