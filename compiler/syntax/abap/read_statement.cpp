#include <AbapParser.h>

#include <map>

#include "compiler/source/characters.h"
#include "compiler/syntax/abap/sentences.h"
#include "compiler/syntax/abap/terms.h"

namespace bwchain::abap {
namespace {

using Kind = Term::Kind;
using Tree = antlr4::tree::ParseTree;

/// Later phases recurse into a row of operators.
constexpr std::size_t deepest_term = 300;

struct TooDeep : std::exception {};

std::size_t depth_of(const Term& term) {
  std::size_t depth = 0;
  for (const Term& part : term.parts) depth = std::max(depth, depth_of(part));
  return depth + 1;
}

std::string operator_name(const std::string& sign) {
  static const std::map<std::string, std::string> synonyms{{"eq", "="}, {"ne", "<>"}, {"><", "<>"},
                                                           {"lt", "<"}, {"le", "<="}, {"=<", "<="},
                                                           {"gt", ">"}, {"ge", ">="}, {"=>", ">="}};
  return synonyms.contains(sign) ? synonyms.at(sign) : sign;
}

class Reader {
 public:
  explicit Reader(const Sentence& sentence) : sentence_(sentence) {}

  /// Adds the keywords and operands of a tree.
  void read(Tree* tree, std::vector<Term>& terms) {
    if (auto* const leaf = dynamic_cast<antlr4::tree::TerminalNode*>(tree))
      return read_token(*leaf->getSymbol(), terms);
    auto& rule = dynamic_cast<antlr4::ParserRuleContext&>(*tree);
    if (rule.getRuleIndex() == AbapParser::RuleName) return terms.push_back(name_term(span_of(rule)));
    std::vector<Term> parts;
    for (Tree* child : rule.children) read(child, parts);
    if (std::optional<Term> term = combined(rule, parts)) return terms.push_back(std::move(*term));
    std::ranges::move(parts, std::back_inserter(terms));
  }

 private:
  Span span_of(const antlr4::ParserRuleContext& rule) const {
    return joined(sentence_.tokens[rule.start->getTokenIndex()].span,
                  sentence_.tokens[rule.stop->getTokenIndex()].span);
  }
  static Span joined(Span first, Span last) { return {first.file, first.begin, last.end}; }

  void read_token(const antlr4::Token& token, std::vector<Term>& terms) const {
    if (token.getType() == antlr4::Token::EOF) return;
    const Span span = sentence_.tokens[token.getTokenIndex()].span;
    const std::string text = lower_case(span.text());
    switch (token.getType()) {
      case AbapParser::NUMBER: return terms.push_back({Kind::number, text, span});
      case AbapParser::TEXT:
      case AbapParser::STRING: return terms.push_back(literal_term(span));
      case AbapParser::TEMPLATE:
      case AbapParser::TEMPLATE_BEGIN:
      case AbapParser::TEMPLATE_MIDDLE:
      case AbapParser::TEMPLATE_END: return terms.push_back(template_part(span));
      case AbapParser::CALL_OPEN:
      case AbapParser::INDEX_OPEN: return terms.push_back(name_term({span.file, span.begin, span.end - 1}));
      default:
        if (text != "(" && text != ")" && text != "," && text != "&") terms.push_back({Kind::keyword, text, span});
    }
  }

  static Term operation(std::string sign, Span span, std::vector<Term> operands) {
    return {Kind::operation, std::move(sign), span, std::move(operands)};
  }

  static Term unary(std::string sign, Span span, Term operand) {
    std::vector<Term> operands;
    operands.push_back(std::move(operand));
    return operation(std::move(sign), span, std::move(operands));
  }

  /// `and`, `or` and `&&` keep all their operands side by side.
  static Term folded(std::vector<Term>& parts) {
    Term left = std::move(parts.front());
    for (std::size_t i = 1; i < parts.size(); i += 2) {
      const std::string& sign = parts[i].text;
      const Span span = joined(left.span, parts[i + 1].span);
      if (i == 1 || (sign != "and" && sign != "or" && sign != "&&")) left = unary(sign, span, std::move(left));
      left.span = span;
      left.parts.push_back(std::move(parts[i + 1]));
      if ((i % deepest_term == 1 || i + 2 == parts.size()) && depth_of(left) > deepest_term) throw TooDeep();
    }
    return left;
  }

  static Term compared(std::vector<Term>& parts, Span span) {
    if (parts.size() == 1) return std::move(parts.front());
    const bool is_negated = Terms(parts).has("not");
    std::erase_if(parts, [](const Term& part) {
      return part.kind == Kind::keyword && (part.text == "not" || part.text == "is");
    });
    std::string sign = operator_name(parts[1].text);
    std::erase_if(parts, [](const Term& part) { return part.kind == Kind::keyword; });
    Term test = operation(std::move(sign), span, std::move(parts));
    return is_negated ? unary("not", span, std::move(test)) : test;
  }

  static Term with_signs(std::vector<Term>& parts, Span span) {
    Term value = std::move(parts.back());
    parts.pop_back();
    if (value.span.end != span.end) {
      value.is_bracketed = true;
      if (parts.empty()) value.span = span;
    }
    if (parts.empty()) return value;
    return unary(std::ranges::count(parts, "-", &Term::text) % 2 == 1 ? "negative" : "positive", span,
                 std::move(value));
  }

  /// The first part gives the text.
  static Term headed(Kind kind, Span span, std::vector<Term>& parts) {
    std::string text = std::move(parts.front().text);
    parts.erase(parts.begin());
    return {kind, std::move(text), span, std::move(parts)};
  }

  /// In `xsdbool( a = b )`, what looks like a named argument is a comparison.
  static Term with_condition(Term call) {
    if ((call.text != "xsdbool" && call.text != "boolc") || call.parts.size() != 1) return call;
    if (Term& pair = call.parts.front(); pair.kind == Kind::pair) {
      pair.parts.insert(pair.parts.begin(), pair_name(pair));
      pair.kind = Kind::operation;
      pair.text = "=";
    }
    return call;
  }

  std::optional<Term> combined(const antlr4::ParserRuleContext& rule, std::vector<Term>& parts) const {
    if (rule.children.empty() || rule.getRuleIndex() == AbapParser::RuleEntry) return std::nullopt;
    const Span span = span_of(rule);
    switch (rule.getRuleIndex()) {
      case AbapParser::RuleExpression:
      case AbapParser::RuleConjunction:
      case AbapParser::RuleConcatenation:
      case AbapParser::RuleSum:
      case AbapParser::RuleProduct:
      case AbapParser::RulePower: return folded(parts);
      case AbapParser::RuleNegation:
        return parts.size() == 1 ? std::move(parts[0]) : unary("not", span, std::move(parts[1]));
      case AbapParser::RuleComparison: return compared(parts, span);
      case AbapParser::RuleSigned: return with_signs(parts, span);
      case AbapParser::RulePair: parts.erase(parts.begin() + 1); return headed(Kind::pair, span, parts);
      case AbapParser::RuleInvocation: return with_condition(headed(Kind::call, span, parts));
      case AbapParser::RuleConstructor: return headed(Kind::constructor, span, parts);
      case AbapParser::RuleList:
      case AbapParser::RuleRow: return Term{Kind::list, "", span, std::move(parts)};
      case AbapParser::RuleAtom:
        for (std::size_t i = 1; i < parts.size(); ++i) parts.front().text += parts[i].text;
        parts.front().span = span;
        return std::move(parts.front());
      case AbapParser::RuleTemplate: return Term{Kind::template_, "", span, std::move(parts)};
      case AbapParser::RuleEmbedded: return Term{Kind::embedded, "", span, std::move(parts)};
      case AbapParser::RuleTableLine: {
        std::string components = parts.back().text.substr(1);
        parts.pop_back();
        return Term{Kind::line, std::move(components), span, std::move(parts)};
      }
      default: return std::nullopt;
    }
  }

  const Sentence& sentence_;
};

class FirstMismatch : public antlr4::DefaultErrorStrategy {
 public:
  void sync(antlr4::Parser* /*parser*/) override {}
  antlr4::Token* recoverInline(antlr4::Parser* parser) override { stop_at(*parser->getCurrentToken()); }
  void reportError(antlr4::Parser* /*parser*/, const antlr4::RecognitionException& error) override {
    stop_at(*error.getOffendingToken());
  }

  struct Found : std::exception {
    explicit Found(std::size_t index) : token(index) {}
    std::size_t token;
  };

 private:
  [[noreturn]] static void stop_at(const antlr4::Token& token) { throw Found(token.getTokenIndex()); }
};

}  // namespace

std::optional<Statement> read_statement(const Sentence& sentence, syntax::SyntaxErrors& errors) {
  std::vector<std::unique_ptr<antlr4::Token>> tokens;
  tokens.reserve(sentence.tokens.size());
  for (const Token& token : sentence.tokens) tokens.push_back(std::make_unique<antlr4::CommonToken>(token.kind));
  tokens.push_back(std::make_unique<antlr4::CommonToken>(antlr4::Token::EOF));
  antlr4::ListTokenSource source(std::move(tokens));
  antlr4::BufferedTokenStream stream(&source);
  AbapParser parser(&stream);
  parser.removeErrorListeners();
  parser.setErrorHandler(std::make_shared<FirstMismatch>());

  Statement statement{.verb = "call", .span = sentence.span()};
  try {
    Reader(sentence).read(parser.entry(), statement.words);
  } catch (const FirstMismatch::Found& mismatch) {
    report_outside_subset(sentence, mismatch.token, errors);
    return std::nullopt;
  } catch (const TooDeep&) {
    errors.report(statement.span, syntax::too_deep, deepest_term, "operators");
    return std::nullopt;
  }
  const auto verb = std::ranges::find(statement.words, Kind::keyword, &Term::kind);
  if (verb == statement.words.end()) return statement;
  statement.verb = verb->text;
  statement.words.erase(verb);
  return statement;
}

}  // namespace bwchain::abap
