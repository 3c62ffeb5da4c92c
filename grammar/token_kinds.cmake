# Writes the lexer's token types as an enum, so that code can work on tokens without including ANTLR's headers.
file(READ "${generated}/BwChainLexer.tokens" tokens)
string(REGEX MATCHALL "[A-Z_]+=[0-9]+" kinds "${tokens}")
list(JOIN kinds ",\n  " kinds)
file(WRITE "${generated}/TokenKind.h"
     "#pragma once\n\nnamespace bwchain {\n\nenum class TokenKind {\n  END_OF_FILE=0,\n  ${kinds},\n};\n\n}\n")
