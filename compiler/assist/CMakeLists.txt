add_layer(assist USES check grammar)
