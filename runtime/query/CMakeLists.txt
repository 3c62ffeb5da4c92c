add_layer(query USES erp jit)
