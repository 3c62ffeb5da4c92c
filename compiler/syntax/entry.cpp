#include "compiler/syntax/entry.h"

#include <BwChainParser.h>

#include <algorithm>

#include "compiler/syntax/literals.h"
#include "compiler/syntax/tree_reader.h"

namespace bwchain::syntax {
namespace {

/// Throws a Mismatch at the first error. ANTLR knows only what the last rule wanted; to name every token that would
/// have fitted, this remembers the choices that were passed over since the last token.
class StopAtMismatch : public antlr4::DefaultErrorStrategy {
 public:
  void sync(antlr4::Parser* parser) override {
    if (const std::size_t index = parser->getTokenStream()->index(); index != index_) {
      index_ = index;
      states_.clear();
    }
    states_.push_back(parser->getState());
  }

  antlr4::Token* recoverInline(antlr4::Parser* parser) override { throw at_current_token(parser); }

  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override {
    const std::size_t index = error.getOffendingToken()->getTokenIndex();
    const auto* undecided = dynamic_cast<const antlr4::NoViableAltException*>(&error);
    if (!undecided || index == parser->getTokenStream()->index()) throw at_current_token(parser);

    Mismatch ahead{.index = index};
    for (const auto& way : undecided->getDeadEndConfigs()->configs) add_next_tokens(parser, way->state, ahead);
    throw std::move(ahead);
  }

 private:
  Mismatch at_current_token(antlr4::Parser* parser) {
    sync(parser);
    Mismatch mismatch{.index = index_};
    for (const std::size_t state : states_) add_next_tokens(parser, parser->getATN().states[state], mismatch);
    return mismatch;
  }

  static void add_next_tokens(antlr4::Parser* parser, antlr4::atn::ATNState* state, Mismatch& mismatch) {
    for (const ssize_t type : parser->getATN().nextTokens(state).toList()) {
      if (type > 0) mismatch.expected.insert(static_cast<TokenKind>(type));
    }
  }

  std::size_t index_ = 0;
  std::vector<std::size_t> states_;
};

/// The parser needs only the kinds; a token's index leads back to its span.
std::vector<std::unique_ptr<antlr4::Token>> antlr_tokens(Tokens tokens) {
  std::vector<std::unique_ptr<antlr4::Token>> converted;
  converted.reserve(tokens.size());
  for (const Token& token : tokens) {
    const auto type = token.is(TokenKind::END_OF_FILE) ? antlr4::Token::EOF : static_cast<std::size_t>(token.kind);
    converted.push_back(std::make_unique<antlr4::CommonToken>(type));
  }
  return converted;
}

}  // namespace

const Token& TreeReader::token(const antlr4::Token* parsed) const { return tokens[parsed->getTokenIndex()]; }

Span TreeReader::span(const Rule* rule) const {
  Span whole = token(rule->start).span;
  whole.end = token(rule->stop).span.end;
  return whole;
}

Span TreeReader::header_span(const Rule* rule) const {
  const Token* last = &token(rule->start);
  Span header = last->span;
  while (last != &token(rule->stop) && !last[1].is(TokenKind::OPEN_BRACE)) ++last;
  header.end = last->span.end;
  return header;
}

ast::Name TreeReader::name(const Rule* rule) const { return read_name(span(rule)); }

std::optional<Mismatch> parse_entry(Tokens entry, ast::Script& script, SyntaxErrors& errors) {
  antlr4::ListTokenSource source(antlr_tokens(entry));
  antlr4::BufferedTokenStream stream(&source);
  BwChainParser parser(&stream);
  parser.removeErrorListeners();
  parser.setErrorHandler(std::make_shared<StopAtMismatch>());
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(antlr4::atn::PredictionMode::SLL);

  try {
    BwChainParser::EntryContext* tree = parser.entry();
    TreeReader reader{.tokens = entry, .errors = errors};
    if (tree->declaration()) script.declarations.push_back(read_declaration(reader, tree->declaration()));
    if (tree->statement()) script.statements.push_back(read_statement(reader, tree->statement()));
  } catch (const Mismatch& mismatch) {
    return mismatch;
  } catch (const Descent::TooDeep& refusal) {
    errors.report_depth(refusal.span, deepest_tree, "operators and blocks");
  }
  return std::nullopt;
}

}  // namespace bwchain::syntax
