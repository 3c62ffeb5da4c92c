#include "compiler/check/abap/declarations.h"

#include <ranges>

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/dictionary.h"
#include "compiler/check/abap/exceptions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"

namespace bwchain::abap {
namespace {

using Shape = DataType::Shape;
using Order = DataType::Order;

constexpr std::size_t most_leaves = 5'000;

std::string id_at(Span span) { return fmt::format("{} {}", span.file->name(), span.begin); }

/// By leaf, what VALUE gives it.
using Starts = std::vector<std::pair<std::size_t, const Term*>>;

struct Declaration {
  const DataType* type = nullptr;
  Starts starts;
  bool has_header_line = false;
};

int size_in(Lowering& lowering, const Term& term, int least, int most) {
  const Node size = lowering.captured([&] { return integer_of(lowering, value_of(lowering, term)); });
  if (size.op != Op::constant || size.constant.number < least || size.constant.number > most)
    lowering.refuse(term.span, "this must be a constant from {} to {}", least, most);
  return static_cast<int>(size.constant.number);
}

const DataType* referred_type(Lowering& lowering, const Terms& terms, const Term& name) {
  if (!terms.has("like")) return type_named(lowering, name);
  const std::string root = name.text.substr(0, name.text.find('-'));
  // LIKE does not read a field symbol, and may also name a field of the dictionary.
  if (const auto symbol = lowering.field_symbols.find(root);
      symbol != lowering.field_symbols.end() && symbol->second.type) {
    const DataType* const type = symbol->second.type;
    const Data part = component_of(lowering, {.type = type, .leaves = type->leaves},
                                   std::string_view(name.text).substr(root.size()), name.span);
    return type_like(lowering, part.type, part.leaves, name.span);
  }
  if (!is_known(lowering, root)) return type_named(lowering, name);
  Data data;
  const bool wants_body = terms.has("line") && !terms.has("header");
  lowering.block(
      [&] { data = wants_body ? table_data(lines_of(lowering, name), name.span) : data_of(lowering, name); });
  return type_like(lowering, data.type, data.leaves, name.span);
}

const DataType* table_type(Lowering& lowering, const Terms& terms, const DataType* line) {
  DataType table = *lowering.table_of(line);
  table.order = terms.has("sorted") ? Order::sorted : terms.has("hashed") ? Order::hashed : Order::standard;
  table.is_unique = terms.has("unique");
  if (table.is_unique ? table.order == Order::standard : table.order == Order::hashed)
    lowering.refuse(lowering.place, "the key of a hashed table is UNIQUE, and that of a standard table is not");
  if (terms.has("key") && !terms.has("default")) table.key.clear();
  for (const Term& name : terms.from("key").operands())
    std::ranges::copy(leaves_named(lowering, *line, name), std::back_inserter(table.key));
  return lowering.keep(std::move(table));
}

const DataType* sized(Lowering& lowering, const Statement& statement, const Term* type_name) {
  const Terms terms = statement.terms();
  const Term& name = terms.subject();
  const Term* const length = terms.has("length") ? terms.after("length") : name.argument("length");
  const Term* const decimals = terms.after("decimals");
  const DataType* const base =
      type_name ? referred_type(lowering, terms, *type_name) : lowering.elementary(flag_scalar);
  if (!length && !decimals) return base;
  const std::string letter = type_name ? type_name->text : "c";
  if ((letter != "c" && letter != "n" && letter != "p") || (decimals && letter != "p"))
    lowering.refuse(statement.span, "only the types c, n and p take a length, and only p decimals");
  Scalar scalar = base->leaves.front().scalar;
  if (length) scalar.length = size_in(lowering, *length, 1, letter == "c" ? 30'000 : letter == "n" ? max_digits : 16);
  if (decimals) scalar.decimals = size_in(lowering, *decimals, 0, 14);
  return lowering.elementary(scalar);
}

Declaration read_typing(Lowering& lowering, const Statement& statement) {
  const Terms terms = statement.terms();
  const Term* const value = terms.after("value");
  Declaration declaration{.has_header_line = terms.has("header")};
  const Term* const base = terms.has("of")     ? terms.after("of")
                           : terms.has("like") ? terms.after("like")
                                               : terms.after("type");
  if (terms.has("ref")) {
    if (!is_exception_class(terms.after("to")->text))
      lowering.refuse_construct(terms.after("to")->span, "an object or data reference",
                                "write it as a `function` of the script, or use a field symbol");
    declaration.type = lowering.keep({.shape = Shape::exception});
  } else if (terms.has("table")) {
    if (!base || terms.has("any") || terms.has("index"))
      lowering.refuse(statement.span, "this table needs a kind and a line type");
    declaration.type = table_type(lowering, terms, referred_type(lowering, terms, *base));
  } else if (terms.has("range")) {
    const DataType* const bound = referred_type(lowering, terms, *base);
    if (bound->shape != Shape::elementary) lowering.refuse(base->span, "a range is of an elementary type");
    declaration.type = lowering.table_of(range_line(lowering, bound->leaves.front().scalar, id_at(base->span)));
  } else if (terms.has("of")) {
    declaration.type = referred_type(lowering, terms, *base)->line;
    if (!declaration.type) lowering.refuse(base->span, "`{}` is not a table", base->span.text());
  } else {
    declaration.type = sized(lowering, statement, base);
  }
  if (terms.has("occurs")) declaration.type = lowering.table_of(declaration.type);
  if (declaration.has_header_line && !declaration.type->is_table())
    lowering.refuse(statement.span, "only a table has a header line");
  if (value && declaration.type->shape != Shape::elementary)
    lowering.refuse(value->span, "only an elementary field takes a VALUE");
  if (value && value->kind == Term::Kind::name) {
    lowering.block([&] {
      if (data_of(lowering, *value).write)
        lowering.refuse(value->span, "VALUE takes a literal or a constant; assign this instead");
    });
  }
  if (value) declaration.starts.emplace_back(0, value);
  return declaration;
}

Declaration read_declaration(Lowering& lowering, std::span<const Statement>& statements);

/// Its leaves lie in a record as those of any other structure do.
std::vector<Leaf> as_ordinary(std::span<const Leaf> leaves) {
  std::vector<Leaf> ordinary(leaves.begin(), leaves.end());
  for (Leaf& leaf : ordinary) leaf.place = Place::data;
  return ordinary;
}

Declaration read_structure(Lowering& lowering, const Statement& begin, std::span<const Statement>& statements) {
  const Nesting nesting(lowering.script, begin.span, 10);
  DataType type{.shape = Shape::structure};
  Starts starts;
  const auto add = [&](DataType::Component component, std::span<const Leaf> leaves, Span span) {
    if (component.type->shape > Shape::structure)
      lowering.refuse_construct(span, "a table or object inside a structure", "declare it beside the structure");
    if (std::ranges::contains(type.components, component.name, &DataType::Component::name))
      lowering.script.refuse(span, mistakes::declared_twice, component.name);
    lowering.script.require_at_most(most_leaves, type.leaves.size() + leaves.size(), span, "fields in a structure");
    type.add(std::move(component), as_ordinary(leaves));
  };
  while (!statements.empty() && is_declaration(statements.front()) && !statements.front().terms().has("end")) {
    const Statement& member = statements.front();
    const Term& name = member.terms().subject();
    if (member.verb == "include") {
      statements = statements.subspan(1);
      const DataType* const other = member.terms().has("structure") && is_known(lowering, name.text)
                                        ? data_of(lowering, name).type
                                        : type_named(lowering, name);
      for (const DataType::Component& part : other->components)
        add(part, std::span(other->leaves).subspan(part.first_leaf, part.type->leaves.size()), name.span);
      continue;
    }
    const Declaration own = read_declaration(lowering, statements);
    for (const auto& [leaf, value] : own.starts) starts.emplace_back(type.leaves.size() + leaf, value);
    add({name.text, own.type}, own.type->leaves, name.span);
  }
  const std::string& name = begin.terms().subject().text;
  if (statements.empty() || !statements.front().terms().has("end") ||
      statements.front().terms().subject().text != name || type.leaves.empty())
    lowering.refuse(begin.span, "this needs components, and then END OF {}", name);
  statements = statements.subspan(1);
  const DataType* const line = lowering.keep(std::move(type));
  if (begin.terms().has("occurs")) return {lowering.table_of(line), {}, true};
  return {line, std::move(starts)};
}

Declaration read_declaration(Lowering& lowering, std::span<const Statement>& statements) {
  const Statement& statement = statements.front();
  statements = statements.subspan(1);
  if (statement.terms().has("end") || statement.verb == "include")
    lowering.refuse(statement.span, "this belongs after a BEGIN OF");
  return statement.terms().has("begin") ? read_structure(lowering, statement, statements)
                                        : read_typing(lowering, statement);
}

std::vector<Node> start_values(Lowering& lowering, const Declaration& declaration) {
  std::vector<Node> values;
  values.reserve(declaration.type->leaves.size());
  for (const Leaf& leaf : declaration.type->leaves) values.push_back(initial_value(lowering, leaf).node);
  for (const auto& [leaf, term] : declaration.starts) {
    values[leaf] = lowering.captured(
        [&] { return leaf_after_move(lowering, declaration.type->leaves[leaf], value_of(lowering, *term)); });
  }
  return values;
}

void refuse_if_taken(Lowering& lowering, const Term& name) {
  const bool is_plain = name.text.find_first_of("-=~") == std::string::npos && !name.argument("offset") &&
                        name.kind != Term::Kind::table_body;
  if (!is_plain) lowering.refuse(name.span, "`{}` cannot be the name of something new", name.span.text());
  if (lowering.globals.erase(name.text) > 0 && !lowering.keeps) {
    lowering.data.erase(name.text);
    lowering.header_lines.erase(name.text);
    lowering.field_symbols.erase(name.text);
  }
  if (lowering.data.contains(name.text) || lowering.field_symbols.contains(name.text))
    lowering.script.refuse(name.span, mistakes::declared_twice, name.text);
}

/// A global field or structure is the one line of a kept table.
Data kept_data(Lowering& lowering, const DataType* type, const std::string& name, const std::vector<Node>& values) {
  const Lines lines = new_lines(lowering, lowering.table_of(type), name);
  lowering.at_start([&] {
    lowering.emit(
        statement(Op::bookkeeping, 0, check::when(is_zero(line_count(lines)), append(lines.variable, values))));
  });
  Data data = line_at(lowering, lines, integer(1));
  data.targets = {{boolean(true), Target{name}}};
  return data;
}

/// All routines must agree on how global data is held, whatever each of them does with it.
const DataType* held_plainly(Lowering& lowering, const DataType* type) {
  DataType plain = *type;
  if (plain.line) plain.line = held_plainly(lowering, plain.line);
  for (Leaf& leaf : plain.leaves) {
    if (!leaf.hidden && leaf.place != Place::row_mode && leaf.place != Place::row_request)
      leaf.held = leaf.scalar.plain();
  }
  return lowering.keep(std::move(plain));
}

Data make_data(Lowering& lowering, Declaration declaration, const std::string& name) {
  if (lowering.keeps) declaration.type = held_plainly(lowering, declaration.type);
  const DataType* const type = declaration.type;
  if (lowering.keeps && type->shape <= Shape::structure)
    return kept_data(lowering, type, name, start_values(lowering, declaration));
  const Data data = new_data(lowering, type, name);
  if (declaration.starts.empty()) return data;
  lowering.at_start([&] {
    const std::vector<Node> values = start_values(lowering, declaration);
    for (const std::size_t leaf : declaration.starts | std::views::keys) data.write({{leaf, values[leaf]}});
  });
  return data;
}

Data enter_data(Lowering& lowering, const Term& name, const Declaration& declaration) {
  refuse_if_taken(lowering, name);
  if (declaration.has_header_line) {
    Data header = make_data(lowering, {declaration.type->line}, name.text + " header");
    lowering.data[name.text + " header"] = lowering.header_lines[name.text] = header;
  }
  return lowering.data[name.text] = make_data(lowering, declaration, name.text);
}

void enter_constant(Lowering& lowering, const Term& name, const Declaration& declaration) {
  refuse_if_taken(lowering, name);
  const DataType* const type = declaration.type;
  const std::vector<Node> values = start_values(lowering, declaration);
  if (type->shape > Shape::structure) lowering.refuse(name.span, "a constant is a field or a structure");
  lowering.data[name.text] = {
      .type = type, .leaves = type->leaves, .read = [values](std::size_t leaf) { return values[leaf]; }};
}

bool is_generic(const Terms& terms) {
  constexpr std::string_view generic[] = {"any", "data", "simple", "clike", "csequence", "numeric", "c", "n", "p"};
  const Term* const name = terms.after("type");
  return (!terms.has("type") && !terms.has("like")) || (terms.has("table") && !terms.has("of")) ||
         (name && (name->text == "table" || std::ranges::contains(generic, name->text)));
}

}  // namespace

bool is_declaration(const Statement& statement) {
  constexpr std::string_view verbs[] = {"data",       "types",   "constants",     "statics",
                                        "class-data", "include", "field-symbols", "ranges"};
  return std::ranges::contains(verbs, statement.verb);
}

const DataType* type_like(Lowering& lowering, const DataType* type, std::span<const Leaf> leaves, Span place) {
  return type->shape == Shape::elementary ? lowering.elementary(leaves.front().scalar, id_at(place)) : type;
}

const DataType* type_named(Lowering& lowering, const Term& name) {
  Term root = name;
  root.text = name.text.substr(0, name.text.find('-'));
  if (root.text == "sy" || root.text == "syst") {
    root.text = "sy" + name.text.substr(root.text.size());
    return lowering.elementary(system_scalar(lowering, root), id_at(name.span));
  }
  if (!lowering.types.contains(root.text)) lowering.predeclare(root.text);
  const auto own = lowering.types.find(root.text);
  const DataType* const type =
      own != lowering.types.end() ? own->second : dictionary_type(lowering, root, id_at(name.span));
  if (root.text == "x" || root.text == "xstring" || root.text == "decfloat16")
    lowering.refuse_construct(name.span, fmt::format("the type {}", root.text),
                              "use c or string, or for numbers p or decfloat34");
  if (!type || !name.parts.empty()) {
    throw Refusal(
        lowering.script.report(name.span, mistakes::abap_wrong, fmt::format("there is no type `{}`", root.text))
            .suggest(root.text, names_of(lowering.types))
            .cure("declare it with TYPES, or as a characteristic, key figure or store of the script"));
  }
  const Data part = component_of(lowering, {.type = type, .leaves = type->leaves},
                                 std::string_view(name.text).substr(root.text.size()), name.span);
  return type_like(lowering, part.type, part.leaves, name.span);
}

Data declare_data(Lowering& lowering, const Term& name, const DataType* type, bool has_header_line) {
  Data data = enter_data(lowering, name, {type, {}, has_header_line});
  data.span = name.span;
  return data;
}

void declare_field_symbol(Lowering& lowering, const Term& name, const DataType* type) {
  refuse_if_taken(lowering, name);
  if (!name.text.starts_with('<')) lowering.refuse(name.span, "the name of a field symbol is in angle brackets");
  lowering.field_symbols[name.text] = {type, std::nullopt, lowering.variable(int_type), lowering.variable(int_type)};
}

void declare(Lowering& lowering, std::span<const Statement>& statements) {
  const Statement& statement = statements.front();
  const Terms terms = statement.terms();
  const Term& name = terms.subject();
  if (statement.verb == "field-symbols") {
    statements = statements.subspan(1);
    return declare_field_symbol(lowering, name, is_generic(terms) ? nullptr : read_typing(lowering, statement).type);
  }
  if (statement.verb == "ranges") {
    statements = statements.subspan(1);
    const Term like{.text = "like"};
    const DataType* const bound = referred_type(lowering, std::span(&like, 1), *terms.after("for"));
    if (bound->shape != Shape::elementary) lowering.refuse(statement.span, "a range is of an elementary type");
    enter_data(lowering, name,
               {lowering.table_of(range_line(lowering, bound->leaves.front().scalar, id_at(name.span))), {}, true});
    return;
  }
  const auto outer =
      statement.verb == "statics" ? std::exchange(lowering.keeps, lowering.keeps_static) : lowering.keeps;
  const Declaration declaration = read_declaration(lowering, statements);
  if (statement.verb == "types") {
    if (lowering.types.contains(name.text) && !lowering.globals.contains(name.text))
      lowering.script.refuse(name.span, mistakes::declared_twice, name.text);
    lowering.types[name.text] = declaration.type;
  } else if (statement.verb == "constants") {
    enter_constant(lowering, name, declaration);
  } else {
    enter_data(lowering, name, declaration);
  }
  lowering.keeps = outer;
}

}  // namespace bwchain::abap
