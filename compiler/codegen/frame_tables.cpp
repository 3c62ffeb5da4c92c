#include "compiler/codegen/frame.h"
#include "compiler/program/objects.h"
#include "compiler/program/values.h"

namespace bwchain::codegen {
namespace {

using ir::Node;
using ir::Op;
using Returns = Code::Returns;

Word count_of(Word table) { return (table + offsetof(TableView, count)).load(8); }

/// Whether a key is a constant, or a field of the row in a variable, converted or not.
bool depends_only_on(const Node& key, std::uint32_t row_variable) {
  if (key.op == Op::convert || key.op == Op::convert_key) return depends_only_on(key.in[0], row_variable);
  return key.op == Op::constant || key.op == Op::now ||
         (key.op == Op::field && ir::is_variable(key.in[0], row_variable));
}

bool is_same(const Node& left, const Node& right) {
  return left.op == right.op && left.type == right.type && left.index == right.index && left.access == right.access &&
         (left.op != Op::constant || compare(left.constant, right.constant, left.type) == 0) &&
         std::ranges::equal(left.in, right.in, is_same);
}

}  // namespace

Word Frame::table(const Node& node) { return variables_[node.index].table.load_pointer(); }

Word Frame::address_of_row(Word table, Word index) {
  return (table + offsetof(TableView, rows)).load_pointer() + index * sizeof(Row);
}

RowValue Frame::row(const Node& node) {
  if (!code_.is_reached()) return missing_row(code_, node.schema);
  switch (node.op) {
    case Op::variable: {
      const Binding& variable = variables_[node.index];
      return variable.record_moves ? load_row(code_, address_of_row(variable.table, variable.index)) : variable.row;
    }
    case Op::sequence: run_all(std::span(node.in).first(node.in.size() - 1)); return row(node.in.back());
    case Op::find:
    case Op::find_local: {
      const Node* const outer = std::exchange(code_.place.node, &node);
      const RowValue found = find(node);
      code_.place.node = outer;
      return found;
    }
    case Op::row_at: return load_row(code_, address_of_row(table(node.in[0]), run(node.in[1]).first));
    case Op::line: return line(node);
    case Op::source_of:
      return load_row(code_, (code_.context + offsetof(KernelContext, source_records)).load_pointer() +
                                 row(node.in[0]).number * sizeof(Row));
    default: return missing_row(code_, node.schema);
  }
}

void Frame::with_key(const Schema& schema, std::span<const Node> nodes,
                     const std::function<void(const Value&, Word)>& use, const Emitter::Steps& misfit) {
  code_.guarded(
      [&] {
        const std::vector<Value> values = run_all(nodes);
        const bool has_date = values.size() > schema.keys().size();
        use(encode_key(code_, schema, values), has_date ? values.back().first : code_.number(0));
      },
      [&](Word) { misfit(); });
}

RowValue Frame::find(const Node& node) {
  for (const LookedUp& known : looked_up_) {
    if (!is_same(*known.find, node)) continue;
    const Word answer = address_of_row(known.answers, variables_[known.row_variable].index);
    return found_row(code_, code_.select(answer.load_pointer().is_null(), code_.null(), answer), *node.schema);
  }
  const Word found = code_.local_like(code_.null());
  found.store(code_.null());
  if (node.op == Op::find) {
    with_key(node.access->key, node.in, [&](const Value& key, Word date) {
      found.store(code_.service(offsetof(KernelServices, find), Returns::pointer,
                                {code_.context, code_.site(), key.first, key.second, date}));
    });
  } else {
    with_key(*node.schema, std::span(node.in).subspan(1), [&](const Value& key, Word) {
      const Word rows = table(node.in[0]);
      const Word index = code_.service(offsetof(KernelServices, find_local), Returns::integer,
                                       {code_.context, code_.site(), rows, key.first, key.second});
      found.store(code_.select(index.is_less(0), code_.null(), address_of_row(rows, index)));
    });
  }
  return found_row(code_, found.load_pointer(), *node.schema);
}

void Frame::walk(std::uint32_t variable, Word table, Word index, const Node& body) {
  const bool record_moves = ir::contains(body, [](const Node& part) {
    return part.op == Op::set_field && (part.field().type.is_text() || !part.field().is_stored());
  });
  variables_[variable] = {.row = load_row(code_, address_of_row(table, index)),
                          .table = table,
                          .index = index,
                          .record_moves = record_moves};
  run(body);
}

void Frame::count_up(Word first, Word last, const std::function<void(Word)>& body) {
  const Word next = code_.local_like(first);
  next.store(first);
  const Label again = code_.label();
  code_.enter(again);
  const Word index = next.load(8);
  code_.when(index.is_less(last), [&] {
    next.store(index + 1);
    body(index);
    code_.jump(again);
  });
}

/// A lookup has no effect and never fails, so those on a row's own fields can be done for all rows at once, where
/// their waits for memory overlap.
void Frame::look_ahead(const Node& loop, Word rows, Word last) {
  const Node& body = loop.in[3];
  if (ir::contains(
          body, [&](const Node& part) { return part.op == Op::set_field && part.in[0].schema == loop.in[0].schema; }))
    return;
  ir::walk(body, [&](const Node& find) {
    const Table* table = find.op == Op::find ? find.access->table : nullptr;
    if (!table || !table->object || !table->object->is_stored()) return;
    if (!std::ranges::all_of(find.in, [&](const Node& key) { return depends_only_on(key, loop.index); })) return;
    if (std::ranges::any_of(looked_up_, [&](const LookedUp& known) { return is_same(*known.find, find); })) return;

    const Word holder = code_.local_like(code_.null(), code_.null());
    const Word answers =
        code_.service(offsetof(KernelServices, new_table), Returns::pointer, {code_.context, holder.load_pointer()});
    holder.store(answers);
    const auto queue = [&](Word key, Word size, Word date) {
      code_.service(offsetof(KernelServices, queue_key), Returns::nothing, {answers, key, size, date});
    };
    count_up(code_.number(0), last, [&](Word index) {
      variables_[loop.index] = {.row = load_row(code_, address_of_row(rows, index))};
      with_key(
          find.access->key, find.in, [&](const Value& key, Word date) { queue(key.first, key.second, date); },
          [&] { queue(code_.null(), code_.number(-1), code_.number(0)); });
    });
    const Node* const outer = std::exchange(code_.place.node, &find);
    code_.service(offsetof(KernelServices, operate), Returns::integer,
                  {code_.context, code_.site(), answers, code_.number(0)});
    code_.place.node = outer;
    looked_up_.push_back({&find, loop.index, answers});
  });
}

void Frame::for_rows(const Node& node) {
  code_.poll();
  const Word rows = table(node.in[0]);
  const Word first = run(node.in[1]).first;
  const Word last = run(node.in[2]).first;
  const std::size_t outer_lookups = looked_up_.size();
  if (loop_depth_++ == 0 && !caller_ && first.known() == 0) look_ahead(node, rows, last);
  count_up(first, last, [&](Word index) { walk(node.index, rows, index, node.in[3]); });
  --loop_depth_;
  looked_up_.resize(outer_lookups);
}

void Frame::guard(const Node& node) {
  const RowValue blamed = row(node.in[0]);
  code_.guarded([&] { run(node.in[1]); },
                [&](Word site) {
                  code_.service(offsetof(KernelServices, reject), Returns::nothing,
                                {code_.context, site, blamed.number, blamed.origin});
                });
}

void Frame::new_table(std::uint32_t variable) {
  Word& holder = variables_[variable].table;
  if (!holder) holder = code_.local_like(code_.null(), code_.null());
  holder.store(
      code_.service(offsetof(KernelServices, new_table), Returns::pointer, {code_.context, holder.load_pointer()}));
}

void Frame::set_field(const Node& node) {
  const Value value = run(node.in[1]);
  const Field& field = node.field();
  const Binding& walker = variables_[node.in[0].index];
  if (field.place == Place::row_mode) {
    (address_of_row(walker.table, walker.index) + offsetof(Row, mode)).store(1, value.first);
  } else if (field.place == Place::row_request) {
    (address_of_row(walker.table, walker.index) + offsetof(Row, request)).store(value.first);
  } else if (field.place == Place::row_number) {
    (address_of_row(walker.table, walker.index) + offsetof(Row, number)).store(4, value.first);
  } else if (field.type.is_text()) {
    code_.service(offsetof(KernelServices, set_text), Returns::nothing,
                  {code_.context, code_.site(), walker.table, walker.index, value.first, value.second});
  } else {
    write_number(*node.in[0].schema, field, row(node.in[0]).record, value);
  }
  const Word changed = walker.table + offsetof(TableView, changed_fields);
  changed.store(changed.load(8) | code_.number(Int128{1} << (node.index % 64)));
}

void Frame::append(const Node& node) {
  const std::vector<Value> values = run_all(std::span(node.in).subspan(2));
  const RowValue made_from = row(node.in[1]);
  const Word origin =
      node.index == static_cast<std::uint32_t>(Row::Origin::record) ? made_from.origin : code_.number(node.index);
  append_row(code_, table(node.in[0]), *node.in[0].schema, values, made_from.number, origin);
}

void Frame::upsert(const Node& node) {
  const Schema& schema = *node.in[0].schema;
  const std::vector<Value> values = run_all(std::span(node.in).subspan(2));
  std::vector<Value> keys;
  for (const std::uint32_t key : schema.keys()) keys.push_back(values[key]);
  const Word rows = table(node.in[0]);
  Word index = count_of(rows) - 1;
  if (!keys.empty()) {
    const Value key = encode_key(code_, schema, keys);
    index = code_.service(offsetof(KernelServices, find_local), Returns::integer,
                          {code_.context, code_.site(), rows, key.first, key.second});
  }
  const auto add = [&] {
    append_row(code_, rows, schema, values, code_.number(0), code_.number(0));
    return Value{};
  };
  const auto update = [&] {
    walk(node.index, rows, index, node.in[1]);
    return Value{};
  };
  code_.choose(index.is_less(0), {}, add, update);
}

void Frame::read_matches(const Node& node) {
  with_key(node.access->key, std::span(node.in).subspan(2), [&](const Value& key, Word) {
    const Word local = node.access->table ? code_.null() : table(node.in[1]);
    code_.service(offsetof(KernelServices, read_matches), Returns::nothing,
                  {code_.context, code_.site(), table(node.in[0]), local, key.first, key.second});
  });
}

Value Frame::table_operation(const Node& node) {
  switch (node.op) {
    case Op::exists: return {bool_type, row(node.in[0]).exists};
    case Op::for_rows: for_rows(node); return {};
    case Op::guard: guard(node); return {};
    case Op::new_table: new_table(node.index); return {};
    case Op::set_field: set_field(node); return {};
    case Op::append: append(node); return {};
    case Op::upsert: upsert(node); return {};
    case Op::read_matches: read_matches(node); return {};
    case Op::drop: {
      const Binding& walker = variables_[node.in[0].index];
      (address_of_row(walker.table, walker.index) + offsetof(Row, dropped)).store(1, code_.number(1));
      return {};
    }
    default: break;
  }
  if (node.op == Op::count && !node.access) return code_.integer(count_of(table(node.in[0])));
  const Word operand = node.in.size() > 1 ? run(node.in[1]).first : code_.number(0);
  const Word rows = node.in.empty() ? code_.null() : table(node.in[0]);
  const Word result =
      code_.service(offsetof(KernelServices, operate), Returns::integer, {code_.context, code_.site(), rows, operand});
  return {node.type, result.resized(bits_of(node.type))};
}

}  // namespace bwchain::codegen
