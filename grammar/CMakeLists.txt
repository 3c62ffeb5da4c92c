find_program(ANTLR_GENERATOR antlr4 REQUIRED)
find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR_RUNTIME libantlr4-runtime.a REQUIRED)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
add_custom_command(
  OUTPUT "${generated}/BwChainLexer.cpp" "${generated}/BwChainLexer.h" "${generated}/BwChainParser.cpp"
         "${generated}/BwChainParser.h" "${generated}/BwChainParserVisitor.h"
         "${generated}/BwChainParserBaseVisitor.h" "${generated}/TokenKind.h"
  COMMAND "${ANTLR_GENERATOR}" -Dlanguage=Cpp -Werror -no-listener -visitor -package bwchain -o "${generated}"
          BwChainLexer.g4 BwChainParser.g4
  COMMAND "${CMAKE_COMMAND}" "-Dgenerated=${generated}" -P token_kinds.cmake
  DEPENDS BwChainLexer.g4 BwChainParser.g4 token_kinds.cmake
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMENT "Generating the lexer and the parser"
  VERBATIM)

add_custom_command(
  OUTPUT "${generated}/AbapLexer.cpp" "${generated}/AbapLexer.h" "${generated}/AbapParser.cpp" "${generated}/AbapParser.h"
  COMMAND "${ANTLR_GENERATOR}" -Dlanguage=Cpp -Werror -no-listener -package bwchain -o "${generated}" Abap.g4
  DEPENDS Abap.g4
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  COMMENT "Generating the lexer and the parser for ABAP"
  VERBATIM)

add_library(grammar STATIC "${generated}/BwChainLexer.cpp" "${generated}/BwChainParser.cpp" "${generated}/AbapLexer.cpp"
                           "${generated}/AbapParser.cpp")
# Its time goes to ANTLR's runtime, and it is slow to optimise.
set_source_files_properties("${generated}/AbapParser.cpp" PROPERTIES COMPILE_OPTIONS -O0)
target_include_directories(grammar SYSTEM PUBLIC "${generated}" "${ANTLR_INCLUDE_DIR}")
target_compile_definitions(grammar PUBLIC ANTLR4CPP_STATIC)
target_link_libraries(grammar PUBLIC "${ANTLR_RUNTIME}" Threads::Threads)
