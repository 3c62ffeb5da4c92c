#include <BwChainParser.h>

#include <charconv>
#include <map>

#include "compiler/syntax/comments.h"
#include "compiler/syntax/literals.h"
#include "compiler/syntax/tree_reader.h"

namespace bwchain::syntax {
namespace {

using Grammar = BwChainParser;
using Kind = ast::Declaration::Kind;

constexpr Mistake malformed_size{"malformed-size", "a size is a whole number of at most nine digits"};

const std::map<TokenKind, Kind> kind_by_keyword{
    {TokenKind::IMPORT, Kind::import},
    {TokenKind::WAREHOUSE, Kind::warehouse},
    {TokenKind::PARAMETER, Kind::parameter},
    {TokenKind::CONST, Kind::constant},
    {TokenKind::FUNCTION, Kind::function},
    {TokenKind::CHARACTERISTIC, Kind::characteristic},
    {TokenKind::KEYFIGURE, Kind::keyfigure},
    {TokenKind::DATASOURCE, Kind::datasource},
    {TokenKind::DATASTORE, Kind::datastore},
    {TokenKind::CUBE, Kind::cube},
    {TokenKind::INFOSOURCE, Kind::infosource},
    {TokenKind::VIRTUAL, Kind::virtual_},
    {TokenKind::OPENHUB, Kind::openhub},
    {TokenKind::TABLE, Kind::table},
    {TokenKind::EXTRACTOR, Kind::extractor},
    {TokenKind::SYSTEM, Kind::system},
    {TokenKind::VIEW, Kind::view},
    {TokenKind::DTP, Kind::dtp},
    {TokenKind::TRANSFORMATION, Kind::transformation},
    {TokenKind::CHAIN, Kind::chain},
    {TokenKind::TEST, Kind::test},
};

/// Null if `rule` has no such part.
template <typename Part>
Part* part(Rule* rule) {
  return rule->getRuleContext<Part>(0);
}

int read_size(Span number, SyntaxErrors& errors) {
  const std::string_view digits = number.text();
  int size = 0;
  if (digits.size() > 9 || std::from_chars(digits.begin(), digits.end(), size).ptr != digits.end()) {
    errors.report(number, malformed_size);
  }
  return size;
}

/// A `field`, or a key figure, which has the same parts.
ast::Field read_field(TreeReader& reader, Rule* rule) {
  ast::Field field{.span = reader.span(rule),
                   .name = reader.name(part<Grammar::NameContext>(rule)),
                   .key = rule->getToken(Grammar::KEY, 0) != nullptr,
                   .modifiers = read_expressions(reader, rule->getRuleContexts<Grammar::ModifierContext>())};
  if (Rule* type = part<Grammar::ScalarTypeContext>(rule)) field.type = read_type(reader, type);
  return field;
}

std::vector<ast::Field> read_fields(TreeReader& reader, Rule* rule) {
  std::vector<ast::Field> fields;
  for (Rule* field : rule->getRuleContexts<Grammar::FieldContext>()) fields.push_back(read_field(reader, field));
  return fields;
}

std::optional<ast::Expression> read_value(TreeReader& reader, Rule* rule) {
  if (Rule* text = part<Grammar::TextContext>(rule)) {
    return read_text(reader.span(text), Placeholders::as_written, reader.errors);
  }
  if (Rule* path = part<Grammar::PathContext>(rule)) return read_expression(reader, path);
  if (Rule* query = part<Grammar::QueryContext>(rule)) return read_query(reader, query);
  return read_optional(reader, part<Grammar::ExpressionContext>(rule));
}

}  // namespace

ast::Type read_type(TreeReader& reader, Rule* rule) {
  if (rule->getRuleIndex() == Grammar::RuleType) rule = part<Rule>(rule);
  ast::Type type{.span = reader.span(rule),
                 .name = read_name(reader.token(rule->start).span),
                 .alpha = rule->getToken(Grammar::ALPHA, 0) != nullptr,
                 .fields = read_fields(reader, rule)};
  for (antlr4::tree::TerminalNode* size : rule->getTokens(Grammar::NUMBER)) {
    type.sizes.push_back(read_size(reader.token(size->getSymbol()).span, reader.errors));
  }
  return type;
}

/// All declarations, and the parts of a system, are made of the same few parts, and each has some of them.
ast::Declaration read_declaration(TreeReader& reader, Rule* declaration) {
  const Token& keyword = reader.token(declaration->start);
  ast::Declaration result{.kind = kind_by_keyword.at(keyword.kind),
                          .span = reader.header_span(declaration),
                          .comment = comment_above(keyword.span),
                          .value = read_value(reader, declaration)};
  if (Rule* name = part<Grammar::NameContext>(declaration)) result.name = reader.name(name);
  if (Rule* type = part<Grammar::ScalarTypeContext>(declaration)) result.type = read_type(reader, type);
  if (auto* route = part<Grammar::RouteContext>(declaration)) result.route = read_expressions(reader, route->path());
  if (Rule* block = part<Grammar::BlockContext>(declaration)) result.body = read_block(reader, block);

  Rule* members = part<Grammar::MembersContext>(declaration);
  if (!members) members = declaration;
  result.fields = read_fields(reader, members);
  result.settings = read_expressions(reader, members->getRuleContexts<Grammar::SettingContext>());
  if (result.kind == Kind::keyfigure) result.fields.push_back(read_field(reader, declaration));

  for (auto* parameter : declaration->getRuleContexts<Grammar::ParameterContext>()) {
    result.parameters.push_back({.name = reader.name(parameter->name()),
                                 .type = read_type(reader, parameter->type()),
                                 .default_value = read_optional(reader, parameter->expression())});
  }
  for (Rule* member : declaration->getRuleContexts<Grammar::SystemPartContext>()) {
    result.members.push_back(read_declaration(reader, member));
  }
  return result;
}

}  // namespace bwchain::syntax
