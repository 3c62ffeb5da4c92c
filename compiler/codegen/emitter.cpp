#include "compiler/codegen/emitter.h"

#include "compiler/program/operations.h"

namespace bwchain::codegen {
namespace {

constexpr std::size_t most_native_arguments = 8;
constexpr std::size_t text_size_offset = 8;

/// The same in every build of one source, and different for each overload.
std::string symbol_name(const Builtin& builtin) {
  std::string name = fmt::format("native.{}", builtin.name);
  for (const Builtin::Parameter& parameter : builtin.parameters) name += fmt::format(".{}", parameter.type);
  return name;
}

}  // namespace

Emitter::Emitter(Unit& unit, const std::string& name, bool is_kernel)
    : Code(unit.module, name, is_kernel ? 1 : 2, is_kernel ? 0 : 1, is_kernel),
      unit(unit),
      context(parameter(0)),
      native_arguments_(local(most_native_arguments * sizeof(Datum))) {}

Word Emitter::site() {
  const bool is_new = unit.sites.empty() || unit.sites.back().node != place.node ||
                      unit.sites.back().span.begin != place.span.begin || unit.sites.back().rule != place.rule;
  if (is_new) unit.sites.push_back(place);
  return number(unit.sites.size() - 1);
}

Value Emitter::constant(Datum datum, Type type) {
  if (type.is_text()) return {type, bytes(datum.text()), number(datum.text().size()), datum.text()};
  if (type == float_type) return {type, real(datum.real)};
  return {type, number(datum.number, bits_of(type)), type == decimal_type ? number(datum.scale) : Word()};
}

Value Emitter::text(Word start, Word size) { return {string_type, start, size}; }

void Emitter::store_datum(Word datum, const Value& value) {
  if (value.type.is_text()) {
    datum.store(value.first);
    (datum + text_size_offset).store(value.second);
  } else if (value.type == float_type) {
    datum.store(value.first);
  } else {
    datum.store(sizeof(Int128), value.first);
    if (value.type == decimal_type) (datum + offsetof(Datum, scale)).store(sizeof(Datum::scale), value.second);
  }
}

Value Emitter::load_datum(Word datum, Type type) {
  if (type.is_text()) {
    const Word size = (datum + text_size_offset).load(8);
    return {type, select(size.is(0), bytes(""), datum.load_pointer()), size};
  }
  if (type == float_type) return {type, datum.load_real()};
  const Word number = datum.load(bits_of(type) > 64 ? 16 : 8).resized(bits_of(type));
  return {type, number, type == decimal_type ? (datum + offsetof(Datum, scale)).load(sizeof(Datum::scale)) : Word()};
}

Emitter::Slot Emitter::slot(Type type) {
  const Value sample = constant({}, type);
  return {sample, local_like(sample.first), sample.second ? local_like(sample.second) : Word()};
}

void Emitter::put(const Slot& slot, const Value& value) {
  if (!is_reached()) return;
  slot.first.store(value.first);
  if (slot.second) slot.second.store(value.second);
}

Value Emitter::get(const Slot& slot) {
  return {slot.sample.type, load_like(slot.sample.first, slot.first),
          slot.second ? load_like(slot.sample.second, slot.second) : Word()};
}

void Emitter::when(Word condition, const Steps& then, bool is_rare) {
  if (const std::optional<Int128> known = condition.known()) {
    if (*known) then();
    return;
  }
  const Label body = label();
  const Label after = label();
  branch(condition, body, after, is_rare);
  enter(body);
  then();
  enter(after);
}

Value Emitter::choose(Word condition, Type type, const std::function<Value()>& then,
                      const std::function<Value()>& otherwise, bool is_rare) {
  if (const std::optional<Int128> known = condition.known()) return *known ? then() : otherwise();
  const bool has_value = type != Type{};
  const Slot result = has_value ? slot(type) : Slot{};
  const Label labels[] = {label(), label()};
  const Label after = label();
  branch(condition, labels[0], labels[1], is_rare);
  for (const std::size_t side : {0U, 1U}) {
    enter(labels[side]);
    const Value value = side == 0 ? then() : otherwise();
    if (has_value) put(result, value);
    jump(after);
  }
  enter(after);
  return has_value ? get(result) : Value{};
}

void Emitter::guarded(const Steps& body, const std::function<void(Word site)>& handler) {
  const Handler own{label(), local_like(number(0))};
  const Label after = label();
  handlers_.push_back(own);
  body();
  handlers_.pop_back();
  jump(after);
  enter(own.label);
  if (is_reached()) handler(own.site.load(8));
  enter(after);
}

void Emitter::fault() {
  if (!is_reached()) return;
  handlers_.back().site.store(site());
  jump(handlers_.back().label);
}

void Emitter::fault_if(Word condition, std::string_view cause) {
  when(
      condition,
      [&] {
        native(operations::fail, {constant(Datum::of_text(cause), string_type)});
        fault();
      },
      true);
}

Value Emitter::native(const Builtin& builtin, std::span<const Value> arguments, Type result) {
  ensure(arguments.size() <= most_native_arguments);
  for (std::size_t i = 0; i < arguments.size(); ++i) store_datum(datum_at(native_arguments_, i), arguments[i]);
  const std::string name = symbol_name(builtin);
  unit.natives[name] = builtin.native;
  const Word succeeded = call(symbol(name), Returns::truth, {context, native_arguments_});
  if (&builtin == &operations::fail) return {};
  when(~succeeded, [&] { fault(); }, true);
  return load_datum(native_arguments_, result);
}

Word Emitter::service(std::size_t member, Returns returns, std::initializer_list<Word> arguments) {
  const Word services = (context + offsetof(KernelContext, services)).load_pointer();
  return call((services + member).load_pointer(), returns, arguments);
}

void Emitter::poll() {
  const Word is_interrupted = (context + offsetof(KernelContext, interrupted)).load_pointer().load_flag_set_by_others();
  when(is_interrupted, [&] { service(offsetof(KernelServices, poll), Returns::nothing, {context, number(0)}); }, true);
}

}  // namespace bwchain::codegen
