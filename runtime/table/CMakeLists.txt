add_layer(table USES program Threads::Threads HIDES hwy::hwy_contrib)
