#include "compiler/codegen/arithmetic.h"
#include "compiler/codegen/frame.h"

namespace bwchain::codegen {

using ir::Node;
using ir::Op;
using Returns = Code::Returns;

Word Frame::place_of_line(Word table, Word number) {
  const Word index = number - 1;
  const Word is_before_gap = index.is_less((table + offsetof(TableView, gap_start)).load(8));
  return code_.select(is_before_gap, index, index + (table + offsetof(TableView, gap_size)).load(8));
}

RowValue Frame::line(const Node& node) {
  const Word number = run(node.in[1]).first;
  const Word rows = table(node.in[0]);
  return load_row(code_, address_of_row(rows, place_of_line(rows, number)));
}

void Frame::scan(const Node& node) {
  const Label again = code_.label();
  code_.enter(again);
  code_.poll();
  const Value number = variables_[node.index].value = run(node.in[1]);
  code_.when(~number.first.is(0), [&] {
    run(node.in[2]);
    code_.jump(again);
  });
}

void Frame::put_line(const Node& node) {
  const std::vector<Value> values = run_all(std::span(node.in).subspan(1));
  const Word rows = table(node.in[0]);
  append_row(code_, rows, *node.in[0].schema, std::span(values).subspan(1), code_.number(0), code_.number(0));
  code_.service(offsetof(KernelServices, operate), Returns::integer,
                {code_.context, code_.site(), rows, values[0].first});
}

Value Frame::search(const Node& node) {
  const std::vector<Value> values = run_all(std::span(node.in).subspan(1));
  const Value key = encode_key(code_, node.access->key, std::span(values).subspan(1));
  return code_.integer(
      code_.service(offsetof(KernelServices, search), Returns::integer,
                    {code_.context, code_.site(), table(node.in[0]), values[0].first, key.first, key.second}));
}

Value Frame::reversed(const Node& node) {
  const Value value = run(node.in[0]);
  const Word mode = row(node.in[1]).mode;
  const Word is_reversal =
      mode.is(std::to_underlying(RecordMode::before)) | mode.is(std::to_underlying(RecordMode::reverse));
  return code_.choose(
      is_reversal, node.type,
      [&] { return calculate(code_, Op::subtract, code_.constant({}, node.type), value, node.type); },
      [&] { return value; });
}

Value Frame::line_operation(const Node& node) {
  switch (node.op) {
    case Op::reversed: return reversed(node);
    case Op::search: return search(node);
    case Op::has_line: {
      const Word number = run(node.in[1]).first;
      return {bool_type, (number - 1).is_below_unsigned((table(node.in[0]) + offsetof(TableView, count)).load(8))};
    }
    case Op::keep_table: {
      Word& holder = variables_[node.index].table = code_.local_like(code_.null());
      holder.store(code_.service(offsetof(KernelServices, kept_table), Returns::pointer,
                                 {code_.context, code_.number(node.constant.number)}));
      return {};
    }
    case Op::with_line: {
      const Word number = run(node.in[1]).first;
      walk(node.index, table(node.in[0]), place_of_line(table(node.in[0]), number), node.in[2]);
      return {};
    }
    case Op::scan: scan(node); return {};
    case Op::insert_line:
    case Op::replace_line: put_line(node); return {};
    default: return table_operation(node);
  }
}

}  // namespace bwchain::codegen
