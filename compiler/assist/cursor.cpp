#include "compiler/assist/cursor.h"

#include <fmt/core.h>

#include <ranges>

#include "compiler/assist/declared_symbols.h"

namespace bwchain::assist {
namespace {

using enum TokenKind;

/// Names that lead to one another are followed no further.
constexpr int most_steps = 4;
constexpr std::size_t most_tables = 32;

/// What follows each `from` and `join` of the select that `tokens` start in, and not of those inside it.
std::vector<Tokens> tables_selected(Tokens tokens) {
  std::vector<Tokens> tables;
  int depth = 0;
  for (std::size_t index = 0; index < tokens.size() && depth >= 0 && tables.size() < most_tables; ++index) {
    const Token& token = tokens[index];
    depth += token.is(OPEN_PAREN, OPEN_BRACKET) - token.is(CLOSE_PAREN, CLOSE_BRACKET);
    if (depth == 0 && token.is(UNION)) break;
    if (depth == 0 && token.is(FROM, JOIN)) tables.push_back(tokens.subspan(index + 1));
  }
  return tables;
}

/// What follows the path or the subquery at the front.
Tokens behind_table(Tokens tokens) {
  if (tokens.empty() || !tokens[0].is(OPEN_PAREN)) return tokens.subspan(leading_path(tokens).size());
  std::size_t size = 1;
  for (int depth = 1; size < tokens.size() && depth > 0; ++size)
    depth += tokens[size].is(OPEN_PAREN) - tokens[size].is(CLOSE_PAREN);
  return tokens.subspan(size);
}

Symbol variable(const Token& name, Tokens declaration, std::string meaning) {
  return {.kind = Symbol::Kind::variable,
          .name = name_of(name),
          .form = std::string(span_of(declaration).text()),
          .meaning = std::move(meaning),
          .span = name.span};
}

Symbols column_names(Tokens select) {
  Symbols names;
  for (std::size_t index = 1; index + 1 < select.size() && !select[index].is(FROM); ++index) {
    if (!select[index].is(AS) || !select[index + 1].is_name()) continue;
    names.push_back(variable(select[index + 1], select.subspan(index, 2), "A column of the select."));
    names.back().kind = Symbol::Kind::field;
  }
  return names;
}

}  // namespace

std::optional<Cursor> Cursor::at(const Catalog& catalog, const Outline& outline, std::size_t offset) {
  const auto covers = [&](const auto& part) { return part.span.begin <= offset && offset < part.span.end; };
  std::vector<const Entry*> path;
  for (const std::vector<Entry>* block = &outline.entries();; block = &path.back()->body) {
    const auto entry = std::ranges::find_if(*block, covers);
    if (entry == block->end()) return std::nullopt;
    path.push_back(&*entry);
    const auto token = std::ranges::find_if(entry->head, covers);
    if (token != entry->head.end()) return Cursor(catalog, outline, std::move(path), token - entry->head.begin());
  }
}

Cursor::Cursor(const Catalog& catalog, const Outline& outline, std::vector<const Entry*> path, std::size_t index)
    : catalog_(&catalog), path_(std::move(path)), index_(index) {
  if (outermost()[0].is(TRANSFORMATION) && parent()) add_transformation_names();
  const std::vector<Entry>* block = &outline.entries();
  for (const Entry* step : path_) {
    const bool sees_earlier = step != &outermost() || !step->is_declaration();
    for (const Entry* earlier = block->data(); sees_earlier && earlier != step; ++earlier) {
      if ((*earlier)[0].is(LET, VAR)) add_local(*earlier);
    }
    if (step != &entry() ? (*step)[0].is(FOR) : index_ == 1 && (*step)[0].is(LET, VAR, FOR)) add_local(*step);
    if ((*step)[0].is(FUNCTION)) {
      for (Symbol& parameter : parameter_symbols(*step)) locals_.push_back({.symbol = std::move(parameter)});
    }
    block = &step->body;
  }
  add_select_names();
}

void Cursor::add_local(const Entry& entry) {
  if (!entry[1].is_name()) return;
  locals_.push_back({.symbol = variable(entry[1], entry.head, entry.comment()),
                     .value = behind(entry.head, entry[0].is(FOR) ? IN : ASSIGN),
                     .table = has_members(entry) ? &entry : nullptr});
}

void Cursor::add_transformation_names() {
  const Tokens source = outermost().head.subspan(1);
  const Tokens target = behind(source, ARROW);
  const auto add = [&](std::string_view name, Tokens object, std::string_view meaning) {
    locals_.push_back({.symbol = {.kind = Symbol::Kind::variable,
                                  .name = std::string(name),
                                  .form = std::string(name),
                                  .meaning = fmt::format("{} of `{}`.", meaning, path_name(object))},
                       .value = leading_path(object)});
  };
  const Entry& line = *path_[1];
  if (line[0].is(START, END, EXPERT) && line[1].is(ROUTINE)) {
    add("package", line[0].is(END) ? target : source, "This package's rows");
    add("groups", source, "This package's semantic groups");
  } else {
    add("source", source, "The record");
    add("result", target, "What the rules above have assigned to the fields");
  }
}

/// A subquery also sees the tables of the selects around it.
void Cursor::add_select_names() {
  const Tokens head = entry().head;
  int closed = 0;
  bool is_found = false;
  for (std::size_t index = index_; index-- > 0 && select_tables_.size() < most_tables;) {
    if (head[index].is(CLOSE_PAREN, CLOSE_BRACKET)) ++closed;
    if (head[index].is(OPEN_PAREN, OPEN_BRACKET) && closed-- == 0) {
      closed = 0;
      is_found = false;
    }
    if (closed > 0 || !head[index].is(SELECT) || std::exchange(is_found, true)) continue;
    for (const Tokens table : tables_selected(head.subspan(index))) {
      select_tables_.push_back(table);
      const Tokens rest = behind_table(table);
      if (rest.size() < 2 || !rest[0].is(AS) || !rest[1].is_name()) continue;
      locals_.push_back(
          {.symbol = variable(rest[1], table.first(table.size() - rest.size() + 2), "A table of the select."),
           .value = table});
    }
    for (Symbol& column : column_names(head.subspan(index))) {
      if (column.span.begin <= token().span.begin) locals_.push_back({.symbol = std::move(column)});
    }
  }
}

bool Cursor::is_in_routine() const { return parent() && outermost()[0].is(FUNCTION, TRANSFORMATION); }

Symbols Cursor::locals() const {
  Symbols symbols;
  for (const Local& local : locals_ | std::views::reverse) symbols.push_back(local.symbol);
  return symbols;
}

Symbols Cursor::open_fields() const {
  Symbols fields;
  for (const Tokens table : select_tables_) fields += row_of(table);
  const Entry& line = entry();
  const Tokens earlier = line.head.first(index_);
  const bool is_command = line[0].is_name() && line[1].is_name() && !line.is_declaration();
  if (is_command && std::ranges::any_of(earlier, [](const Token& token) { return token.is(WHERE, BY); })) {
    fields += row_of(line.head.subspan(1));
  }
  if (!parent()) return fields;
  const Entry& owner = outermost();
  if (name_of((*parent())[0]) == "update") fields += target_fields();
  if (owner[0].is(DTP)) fields += catalog_->package_of(path_name(behind(owner.head, COLON)));
  if (owner[0].is(TRANSFORMATION) && !(*path_[1])[1].is(ROUTINE))
    fields += catalog_->package_of(path_name(owner.head.subspan(1)));
  if (owner[0].is(DATASOURCE) && line.is_setting()) fields += field_symbols(owner, name_of(owner[1]));
  return fields;
}

Symbols Cursor::row_of(Tokens tokens, int depth) const {
  if (tokens.empty() || depth > most_steps) return {};
  if (tokens[0].is(OPEN_PAREN)) return row_of(tokens.subspan(1), depth + 1);
  if (tokens[0].is(SELECT)) return columns_of(tokens, depth);
  const std::string name = path_name(tokens);
  if (name == "required" && tokens.size() > 1 && tokens[1].is(OPEN_PAREN)) return row_of(tokens.subspan(2), depth + 1);
  for (const Local& local : locals_ | std::views::reverse) {
    if (local.symbol.name != name) continue;
    if (local.table) return field_symbols(*local.table, name);
    if (!local.symbol.span.file) return catalog_->package_of(path_name(local.value));
    if (!local.value.empty() && path_name(local.value) != name) return row_of(local.value, depth + 1);
  }
  // An extractor names the tables of its system with no qualifier.
  const std::string in_system = name_of(outermost()[1]) + "." + name;
  return catalog_->fields_of(outermost()[0].is(SYSTEM) && catalog_->object(in_system) ? in_system : name);
}

Symbols Cursor::columns_of(Tokens select, int depth) const {
  Symbols columns = column_names(select);
  for (const Tokens table : tables_selected(select)) columns += row_of(table, depth + 2);
  return columns;
}

Symbols Cursor::members_of(Tokens qualifier) const {
  if (qualifier.empty()) return {};
  if (!qualifier.back().is_name()) return row_of(qualifier);
  const std::string last = name_of(qualifier.back());
  const bool is_single = qualifier.size() == 1;
  Symbols members;
  const auto is_named = [&](Tokens table) { return path_name(table) == last; };
  if (is_single &&
      (std::ranges::contains(locals(), last, &Symbol::name) || std::ranges::any_of(select_tables_, is_named))) {
    members = row_of(qualifier);
  }
  const Symbols siblings = qualifier.size() < 3 ? open_fields() : row_of(qualifier.first(qualifier.size() - 2));
  const auto field = std::ranges::find(siblings, last, &Symbol::name);
  if (field != siblings.end() && !field->characteristic.empty()) members += catalog_->fields_of(field->characteristic);
  return std::move(members) + catalog_->tables_of(path_name(qualifier));
}

Symbols Cursor::target_fields() const {
  if (!parent()) return {};
  const Entry& owner = *parent();
  const bool is_result = owner[0].is(TRANSFORMATION, GROUP) || name_of(owner[0]) == "emit";
  return is_result ? catalog_->package_of(path_name(behind(outermost().head, ARROW))) : row_of(owner.head.subspan(1));
}

}  // namespace bwchain::assist
