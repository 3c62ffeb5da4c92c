#include "compiler/check/abap/lines.h"

#include <ranges>

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/exceptions.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/lookups.h"

namespace bwchain::abap {
namespace {

using Order = DataType::Order;

template <typename... Operands>
Node on(const Lines& lines, Op op, Type type, Operands... operands) {
  return make(op, type, {}, lines.variable, std::move(operands)...);
}

Node with_values(Node node, std::vector<Node> values) {
  std::ranges::move(values, std::back_inserter(node.in));
  return node;
}

/// `moved` gives the new value of each line number that is kept for the table; a loop's cursor is told apart.
void follow(Lowering& lowering, const Lines& lines,
            const std::function<Node(const Node& number, bool is_cursor)>& moved) {
  Node steps = lowering.block([&] {
    for (const Lowering::Loop& loop : lowering.loops) {
      if (!loop.lines || loop.lines->variable.index != lines.variable.index) continue;
      lowering.set(loop.cursor, moved(loop.cursor, true));
      lowering.set(loop.current, moved(loop.current, false));
    }
    for (const auto& [name, symbol] : lowering.field_symbols) {
      std::int64_t which = 0;
      for (const Target& target : lowering.hindsight.targets[name]) {
        Node points_there = equal(symbol.which, integer(++which));
        if (target.is_line && target.root == lines.name)
          lowering.when(std::move(points_there),
                        [&] { lowering.set(symbol.line_number, moved(symbol.line_number, false)); });
      }
    }
  });
  if (!steps.in.empty()) lowering.emit(statement(Op::bookkeeping, 0, std::move(steps)));
}

void lose_track(Lowering& lowering, const Lines& lines) {
  follow(lowering, lines, [](const Node& number, bool is_cursor) { return is_cursor ? number : integer(0); });
}

/// A new line of a package belongs to the record that its RECORD was copied from, or else to the one being walked.
std::vector<Node> values_of_line(Lowering& lowering, const Lines& lines, const Data& line) {
  const DataType& type = lines.line();
  std::vector<Node> values = leaves_after_move(lowering, line, type, type.leaves);
  for (Node& value : values) value = lowering.now(std::move(value));
  if (!type.tie()) return values;
  Node& tie = values.back();
  const auto otherwise = [&](Node other) { tie = lowering.now(choice(is_zero(tie), std::move(other), tie)); };
  if (lowering.hindsight.copies_record && !lowering.hindsight.computes_record) otherwise(values[values.size() - 2]);
  for (const Lowering::Loop& loop : lowering.loops) {
    if (loop.lines && loop.lines->line().tie()) otherwise(loop.tie);
  }
  return values;
}

void write_line(Lowering& lowering, const Lines& lines, const Node& number, const Data& line, Writes writes) {
  const Schema& schema = *lines.variable.schema;
  for (const auto& [leaf, value] : writes) {
    if (lines.type->order != Order::standard && std::ranges::contains(lines.type->key, leaf))
      lowering.require(equal(line.read(leaf), value), "move_to_lit_notallowed_nodata",
                       "the key of a line in a sorted or hashed table cannot be changed");
  }
  // Each text that is set gives the line a new record.
  if (std::ranges::count_if(writes, [&](const auto& write) { return schema[write.first].type.is_text(); }) > 1) {
    std::vector<Node> values;
    values.reserve(schema.size());
    for (std::size_t i = 0; i < schema.size(); ++i) values.push_back(line.read(i));
    for (auto& [leaf, value] : writes) values[leaf] = std::move(value);
    return lowering.emit(with_values(on(lines, Op::replace_line, {}, number), std::move(values)));
  }
  const Node row = lowering.scope.variable(lowering.scope.new_row(&schema));
  std::vector<Node> steps;
  for (auto& [leaf, value] : writes) steps.push_back(set_field(row, schema[leaf], std::move(value)));
  lowering.emit(statement(Op::with_line, row.index, lines.variable, number, sequence(std::move(steps))));
}

std::vector<ir::SortField> key_order(const Lines& lines) {
  std::vector<ir::SortField> order;
  order.reserve(lines.type->key.size());
  for (const std::uint32_t leaf : lines.type->key) order.push_back({leaf});
  return order;
}

}  // namespace

Lines new_lines(Lowering& lowering, const DataType* type, const std::string& name) {
  Scope& scope = lowering.scope;
  const Node table = scope.variable(scope.new_table(lowering.schema_of(*type->line)));
  Node start = statement(lowering.keeps && !name.empty() ? Op::keep_table : Op::new_table, table.index);
  if (start.op == Op::keep_table) start.constant = Datum::of_number(lowering.keeps(name));
  lowering.at_start([&] { lowering.emit(start); });
  return {table, type, name};
}

Data table_data(Lines lines, Span span) {
  Data data{.type = lines.type, .span = span};
  if (!lines.name.empty()) data.targets.emplace_back(boolean(true), Target{lines.name});
  data.lines = std::move(lines);
  return data;
}

Node line_count(const Lines& lines, Span span) { return make(Op::count, int_type, span, lines.variable); }

Node last_line(const Lines& lines) {
  Node count = line_count(lines);
  count.index = 1;
  return count;
}

Node has_line(const Lines& lines, Node number) { return on(lines, Op::has_line, bool_type, std::move(number)); }

Data line_at(Lowering& lowering, const Lines& lines, Node number) {
  Node row = on(lines, Op::line, {}, number);
  row.schema = lines.variable.schema;
  row.span = lowering.place;
  Data line{
      .type = &lines.line(), .leaves = lines.line().leaves, .span = lowering.place, .read = [row](std::size_t leaf) {
        return field_of(row, (*row.schema)[leaf]);
      }};
  line.write = [&lowering, lines, number, line](Writes writes) {
    write_line(lowering, lines, number, line, std::move(writes));
  };
  if (!lines.name.empty()) line.targets.emplace_back(boolean(true), Target{lines.name, true});
  line.line_number = std::move(number);
  return line;
}

void for_each_line(Lowering& lowering, const Lines& lines, const std::function<void(const Data& line)>& body) {
  const Node cursor = lowering.variable(int_type);
  const Node number = lowering.scope.variable(lowering.scope.new_variable(ir::Variable::Role::value, int_type));
  lowering.set(cursor, integer(0));
  Node next = lowering.captured([&] {
    lowering.set(cursor, plus(cursor, integer(1)));
    return choice(has_line(lines, cursor), cursor, integer(0));
  });
  lowering.loops.push_back(
      {.lines = lines, .cursor = cursor, .current = lowering.variable(int_type), .tie = integer(0)});
  Node each = lowering.block([&] { body(line_at(lowering, lines, number)); });
  lowering.loops.pop_back();
  Node scan = statement(Op::scan, number.index, lines.variable, std::move(next), std::move(each));
  scan.span = lowering.place;
  lowering.emit(std::move(scan));
}

void append_line(Lowering& lowering, const Lines& lines, const Data& line) {
  Node node = append(lines.variable, values_of_line(lowering, lines, line));
  node.span = lowering.place;
  lowering.emit(std::move(node));
}

void insert_line(Lowering& lowering, const Lines& lines, const Node& number, const Data& line) {
  const Node place = lowering.now(number);
  lowering.emit(with_values(on(lines, Op::insert_line, {}, place), values_of_line(lowering, lines, line)));
  follow(lowering, lines,
         [&](const Node& other, bool) { return choice(less(other, place), other, plus(other, integer(1))); });
}

Node insert_by_key(Lowering& lowering, const Lines& lines, const Data& given) {
  const Order order = lines.type->order;
  if (order == Order::standard) {
    append_line(lowering, lines, given);
    return lowering.now(last_line(lines));
  }
  const Data line = snapshot(lowering, given);
  const Node found = lowering.now(search(lowering, lines, key_of(lowering, lines, line),
                                         order == Order::sorted ? ir::Search::binary : ir::Search::linear));
  const Node place = lowering.variable(int_type);
  lowering.set(place, integer(0));
  lowering.when(lines.type->is_unique ? less(found, integer(1)) : boolean(true), [&] {
    lowering.set(place,
                 order == Order::sorted ? invoke(lowering, "abs", {found}) : plus(line_count(lines), integer(1)));
    insert_line(lowering, lines, place, line);
  });
  return lowering.now(place);
}

void remove_line(Lowering& lowering, const Lines& lines, Node number) {
  const Node place = lowering.now(std::move(number));
  lowering.emit(on(lines, Op::remove_line, {}, place));
  follow(lowering, lines, [&](const Node& other, bool is_cursor) {
    const Node moved = choice(less(other, place), other, minus(other, integer(1)));
    return is_cursor ? moved : choice(equal(other, place), integer(0), moved);
  });
}

void remove_lines_where(Lowering& lowering, const Lines& lines,
                        const std::function<Node(const Data& line)>& condition) {
  for_each_line(lowering, lines, [&](const Data& line) {
    lowering.when(condition(line), [&] { remove_line(lowering, lines, line.line_number); });
  });
}

void remove_all_lines(Lowering& lowering, const Lines& lines) {
  lowering.emit(on(lines, Op::truncate, {}, integer(0)));
  lose_track(lowering, lines);
}

void reorder(Lowering& lowering, const Lines& lines, Op op, std::vector<ir::SortField> order) {
  Node node = on(lines, op, {});
  node.order = std::move(order);
  node.span = lowering.place;
  lowering.emit(std::move(node));
  lose_track(lowering, lines);
}

void restore_order(Lowering& lowering, const Lines& lines) {
  if (lines.type->order == Order::sorted) reorder(lowering, lines, Op::sort, key_order(lines));
  if (!lines.type->is_unique) return;
  const Node before = lowering.now(line_count(lines));
  lowering.emit(
      statement(Op::bookkeeping, 0, lowering.block([&] { reorder(lowering, lines, Op::dedupe, key_order(lines)); })));
  lowering.require(equal(before, line_count(lines)), "itab_duplicate_key", "two lines have the same unique key");
}

Key key_of(Lowering& lowering, const Lines& lines, const Data& line) {
  const std::span<const Leaf> leaves = lines.line().leaves;
  const std::set<std::string> written = lowering.written;
  const std::vector<Node> values = leaves_after_move(lowering, line, lines.line(), leaves);
  lowering.written = written;
  Key key;
  for (const std::uint32_t leaf : lines.type->key)
    key.emplace_back(leaf, Value{values[leaf], leaves[leaf].scalar, &leaves[leaf]});
  return key;
}

Node search(Lowering& lowering, const Lines& lines, Key key, ir::Search kind, Node from) {
  Node node = on(lines, Op::search, int_type, std::move(from));
  node.index = std::to_underlying(kind);
  node.span = lowering.place;
  Access wanted{.method = Access::Method::by_fields};
  std::vector<Type> types;
  for (auto& [place, value] : key) {
    const Leaf& leaf = lines.line().leaves[place];
    wanted.fields.push_back(place);
    types.push_back(leaf.held);
    const Value fitted = lowering.now(moved(lowering, std::move(value), leaf.scalar));
    node.in.push_back(lowering.captured([&] { return held_in(lowering, fitted, leaf.held); }));
  }
  // Searches by the same fields share an index.
  const Access*& shared = lowering.searches[{lines.variable.schema, wanted.fields}];
  node.access = shared = shared ? shared : access(lowering.scope, std::move(wanted), types);
  // No line has a key that its field cannot hold.
  return make(Op::attempt, int_type, {}, std::move(node), integer(kind == ir::Search::linear ? 0 : -1));
}

Data component_of(Lowering& lowering, const Data& whole, std::string_view path, Span span) {
  Data data = whole;
  for (const auto piece : std::views::split(path, '-')) {
    const std::string_view name(piece);
    if (name.empty() || name == "table_line") continue;
    const DataType::Component* const component = data.type->component(name);
    if (!component) {
      throw Refusal(
          lowering.script.report(span, mistakes::abap_wrong, fmt::format("there is no component `{}` here", name))
              .suggest(name, data.type->component_names()));
    }
    data = data.part(*component);
  }
  data.span = span;
  return data;
}

std::vector<std::uint32_t> leaves_named(Lowering& lowering, const DataType& line, const Term& name) {
  if (name.kind != Term::Kind::name || !name.parts.empty())
    lowering.refuse_construct(name.span, "a part of a component in this place",
                              "give that part a component of its own");
  const Data part = component_of(lowering, {.type = &line, .leaves = line.leaves}, name.text, name.span);
  std::vector<std::uint32_t> places;
  for (const Leaf& leaf : part.leaves) {
    if (!leaf.hidden) places.push_back(static_cast<std::uint32_t>(&leaf - line.leaves.data()));
  }
  return places;
}

}  // namespace bwchain::abap
