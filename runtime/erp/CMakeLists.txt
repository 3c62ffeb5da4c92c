add_layer(erp USES store)
