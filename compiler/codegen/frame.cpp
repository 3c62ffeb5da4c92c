#include "compiler/codegen/frame.h"

#include "compiler/codegen/arithmetic.h"
#include "compiler/program/operations.h"

namespace bwchain::codegen {
namespace {

using ir::Node;
using ir::Op;
using Returns = Code::Returns;

/// Runs `body` as the whole of a function, which returns false after a fault.
void write_function(Emitter& code, const Emitter::Steps& body) {
  const Word tables_in_use = code.context + offsetof(KernelContext, tables_in_use);
  const Word tables_before = tables_in_use.load(8);
  code.guarded(body, [&](Word site) {
    (code.context + offsetof(KernelContext, fault_site)).store(site);
    tables_in_use.store(tables_before);
    code.finish(false);
  });
  tables_in_use.store(tables_before);
  code.finish(true);
}

void write_subroutine(Emitter& code, const ir::Function& function) {
  code.place = {.span = function.span};
  write_function(code, [&] {
    const Word data = code.parameter(1);
    code.service(offsetof(KernelServices, poll), Returns::nothing, {code.context, code.parameter(2)});
    std::vector<Value> arguments;
    arguments.reserve(function.parameter_count);
    for (std::uint32_t i = 0; i < function.parameter_count; ++i) {
      arguments.push_back(code.load_datum(datum_at(data, i), function.variables[ir::first_parameter + i].type));
    }
    code.store_datum(data, Frame(code, function, nullptr, code.parameter(2)).run_function(arguments));
  });
}

std::string subroutine(Unit& unit, const ir::Function& function) {
  const auto [known, is_new] = unit.subroutines.emplace(&function, fmt::format("function.{}", unit.subroutines.size()));
  if (is_new) {
    unit.unwritten.emplace_back([code = std::make_shared<Emitter>(unit, known->second, false), &function] {
      write_subroutine(*code, function);
    });
  }
  return known->second;
}

}  // namespace

Frame::Frame(Emitter& code, const ir::Function& function, const Frame* caller, Word call_depth)
    : code_(code),
      function_(function),
      caller_(caller),
      call_depth_(call_depth),
      has_tables_(ir::contains(function.body, [](const Node& node) { return node.op == Op::new_table; })),
      variables_(function.variables.size()),
      labels_(function.label_count) {}

void Frame::run_kernel() {
  variables_[ir::package_variable].table = code_.context + offsetof(KernelContext, package);
  variables_[ir::result_variable].table = code_.context + offsetof(KernelContext, result);
  run(function_.body);
}

Value Frame::run_function(std::span<const Value> arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) variables_[ir::first_parameter + i].value = arguments[i];
  return outliving_tables(run(function_.body));
}

Value Frame::run(const Node& node) {
  const Site outer = code_.place;
  code_.place.node = &node;
  if (node.span.file && !caller_) code_.place.span = node.span;
  if (node.op == Op::rule) code_.place.rule = node.constant.text();
  Value value = code_.is_reached() ? dispatch(node) : Value{};
  code_.place = outer;
  // Code that nothing reaches still needs a value to go on with.
  return node.type != Type{} && !code_.is_reached() ? code_.constant({}, node.type) : value;
}

std::vector<Value> Frame::run_all(std::span<const Node> nodes) {
  std::vector<Value> values;
  values.reserve(nodes.size());
  for (const Node& node : nodes) values.push_back(run(node));
  return values;
}

Value Frame::dispatch(const Node& node) {
  switch (node.op) {
    case Op::constant: return code_.constant(node.constant, node.type);
    case Op::variable: {
      const Binding& variable = variables_[node.index];
      if (function_.variables[node.index].role != ir::Variable::Role::changeable) return variable.value;
      // A routine that only ever fails has never set its result.
      return variable.slot ? code_.get(*variable.slot) : code_.constant({}, node.type);
    }
    case Op::input:
      return code_.load_datum(datum_at((code_.context + offsetof(KernelContext, inputs)).load_pointer(), node.index),
                              node.type);
    case Op::now:
      return {node.type,
              (code_.context + (node.type == date_type ? offsetof(KernelContext, today) : offsetof(KernelContext, now)))
                  .load(8)};
    case Op::field: return read_field(code_, *node.in[0].schema, node.field(), row(node.in[0]));
    case Op::convert: return conversion(node);
    case Op::convert_key: return convert_key(code_, run(node.in[0]), node.type);
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::whole_quotient:
    case Op::remainder: {
      const std::vector<Value> operands = run_all(node.in);
      return calculate(code_, node.op, operands[0], operands[1], node.type);
    }
    case Op::equal:
    case Op::less: {
      const std::vector<Value> operands = run_all(node.in);
      return {bool_type, (node.op == Op::equal ? is_equal : is_less)(code_, operands[0], operands[1])};
    }
    case Op::negation: return {bool_type, ~run(node.in[0]).first};
    case Op::call: return call(node);
    case Op::native: return code_.native(*node.native, run_all(node.in), node.type);
    case Op::attempt: return attempt(node);
    case Op::sequence: return node.in.empty() ? Value{} : run_all(node.in).back();
    case Op::choice:
      return code_.choose(
          run(node.in[0]).first, node.type, [&] { return run(node.in[1]); }, [&] { return run(node.in[2]); });
    case Op::rule: return run(node.in[0]);
    case Op::let: let(node); break;
    case Op::overwrite:
    case Op::assign: assign(node); break;
    case Op::block: {
      const Label after = labels_[node.index] = code_.label();
      run(node.in[0]);
      code_.enter(after);
      break;
    }
    case Op::leave: code_.jump(labels_[node.index]); break;
    case Op::loop: {
      const Label again = code_.label();
      code_.enter(again);
      code_.poll();
      run(node.in[0]);
      code_.jump(again);
      break;
    }
    case Op::temporary: temporary(node); break;
    case Op::fail:
    case Op::abort:
    case Op::warn: message(node); break;
    case Op::abap:
    case Op::bookkeeping: run_all(node.in); break;
    default: return node.op < Op::abap ? table_operation(node) : line_operation(node);
  }
  return {};
}

Value Frame::conversion(const Node& node) {
  const Node& from = node.in[0];
  if (from.op != Op::divide || !can_divide_into(from.in[0].type, from.in[1].type, node.type))
    return convert(code_, run(from), node.type);
  const std::vector<Value> operands = run_all(from.in);
  return divide_into(code_, operands[0], operands[1], node.type);
}

Value Frame::attempt(const Node& node) {
  if (node.type == Type{}) {
    code_.guarded([&] { run(node.in[0]); }, [&](Word) { run(node.in[1]); });
    return {};
  }
  const Emitter::Slot result = code_.slot(node.type);
  code_.guarded([&] { code_.put(result, run(node.in[0])); }, [&](Word) { code_.put(result, run(node.in[1])); });
  return code_.get(result);
}

void Frame::let(const Node& node) {
  const Node& value = node.in[0];
  switch (function_.variables[node.index].role) {
    case ir::Variable::Role::table: variables_[node.index] = variables_[value.index]; break;
    case ir::Variable::Role::row: variables_[node.index] = {.row = row(value)}; break;
    default: variables_[node.index].value = run(value);
  }
}

/// A text may lie in a local table that is emptied while the value is still needed.
Value Frame::outliving_tables(Value value) {
  if (!has_tables_ || !value.type.is_text() || value.known_text) return value;
  return code_.native(operations::copy, {&value, 1}, value.type);
}

void Frame::assign(const Node& node) {
  const Value value = node.op == Op::overwrite ? run(node.in[0]) : outliving_tables(run(node.in[0]));
  std::optional<Emitter::Slot>& slot = variables_[node.index].slot;
  if (!slot) slot = code_.slot(value.type);
  code_.put(*slot, value);
}

void Frame::temporary(const Node& node) {
  const bool may_make_text = ir::contains(node.in[0], [](const Node& part) {
    return part.op == Op::call || part.op == Op::native ||
           (part.op == Op::convert && (part.type.is_text() || part.in[0].type.is_text()));
  });
  if (!may_make_text) {
    run(node.in[0]);
    return;
  }
  const Word window = (code_.context + offsetof(KernelContext, scratch)).load_pointer();
  const Word mark = (window + offsetof(Arena::Window, cursor)).load_pointer();
  const Word end = (window + offsetof(Arena::Window, end)).load_pointer();
  run(node.in[0]);
  code_.when(
      ~(window + offsetof(Arena::Window, end)).load_pointer().is(end),
      [&] { code_.service(offsetof(KernelServices, rewind), Returns::nothing, {code_.context, mark}); }, true);
  (window + offsetof(Arena::Window, cursor)).store(mark);
}

void Frame::message(const Node& node) {
  const Value text = run(node.in[0]);
  if (node.op == Op::fail) {
    code_.native(operations::fail, {text});
    return code_.fault();
  }
  const std::size_t service = node.op == Op::abort ? offsetof(KernelServices, abort) : offsetof(KernelServices, warn);
  code_.service(service, Returns::nothing, {code_.context, code_.site(), text.first, text.second});
}

bool Frame::should_inline(const ir::Function& callee) const {
  constexpr std::size_t most_nodes = 400;
  constexpr std::size_t most_levels = 4;
  // Past this many sites a kernel is large, and more copies of functions would only make it slow to compile.
  constexpr std::size_t most_sites = 600;
  std::size_t levels = 0;
  for (const Frame* frame = this; frame; frame = frame->caller_, ++levels) {
    if (&frame->function_ == &callee) return false;
  }
  std::size_t nodes = 0;
  ir::walk(callee.body, [&](const Node&) { ++nodes; });
  return nodes <= most_nodes && levels <= most_levels && code_.unit.sites.size() <= most_sites;
}

Value Frame::call(const Node& node) {
  const ir::Function& callee = *node.function;
  const std::vector<Value> arguments = run_all(node.in);
  if (should_inline(callee)) return Frame(code_, callee, this, call_depth_).run_function(arguments);

  const Word function = code_.symbol(subroutine(code_.unit, callee));
  const Word data = code_.local(std::max<std::size_t>(arguments.size(), 1) * sizeof(Datum));
  for (std::size_t i = 0; i < arguments.size(); ++i) code_.store_datum(datum_at(data, i), arguments[i]);
  code_.when(
      ~code_.call(function, Returns::truth, {code_.context, data, call_depth_ + 1}), [&] { code_.fault(); }, true);
  return code_.load_datum(data, node.type);
}

void write_kernel(Unit& unit, const ir::Function& kernel, const std::string& name) {
  Emitter code(unit, name, true);
  code.place = {.span = kernel.span};
  write_function(code, [&] { Frame(code, kernel, nullptr, code.number(0)).run_kernel(); });
  for (; !unit.unwritten.empty(); unit.unwritten.pop_front()) unit.unwritten.front()();
}

}  // namespace bwchain::codegen
