#pragma once

#include <deque>

#include "compiler/codegen/code.h"

namespace bwchain::codegen {

/// A value of the language in registers: a truth value, a 64- or 128-bit integer, a float, a text's start and size, or
/// a dec's coefficient and scale. A text's start is never null and has `buffer_slack` behind its end.
struct Value {
  Type type;
  Word first;
  Word second;
  std::optional<std::string_view> known_text;
};

/// What the functions of one kernel share.
struct Unit {
  llvm::Module& module;
  std::vector<Site> sites;
  std::map<std::string, Native> natives;
  /// Functions that are called rather than inlined, by their names in the module.
  std::map<const ir::Function*, std::string> subroutines;
  /// Each writes the body of one. They wait here, since calls can nest far deeper than the stack allows.
  std::deque<std::function<void()>> unwritten;
};

/// Writes code in the language's terms: values, control, faults, and calls of natives and of the runtime.
class Emitter : public Code {
 public:
  /// A kernel takes the context; a subroutine also takes its arguments and the depth of calls.
  Emitter(Unit& unit, const std::string& name, bool is_kernel);

  Unit& unit;
  const Word context;

  /// What a fault or a service call would be told of the current place.
  Site place;
  Word site();

  Value constant(Datum datum, Type type);
  Value integer(Word word) { return {int_type, word}; }
  Value text(Word start, Word size);
  void store_datum(Word datum, const Value& value);
  Value load_datum(Word datum, Type type);

  /// Memory for a value that is set in several places.
  struct Slot {
    Value sample;
    Word first;
    Word second;
  };
  Slot slot(Type type);
  void put(const Slot& slot, const Value& value);
  Value get(const Slot& slot);

  using Steps = std::function<void()>;
  void when(Word condition, const Steps& then, bool is_rare = false);
  Value choose(Word condition, Type type, const std::function<Value()>& then, const std::function<Value()>& otherwise,
               bool is_rare = false);

  /// Runs `body`, and `handler` in place of its rest once it has a fault. The handler is given the fault's site.
  void guarded(const Steps& body, const std::function<void(Word site)>& handler);
  /// The cause has been set.
  void fault();
  void fault_if(Word condition, std::string_view cause);

  Value native(const Builtin& builtin, std::span<const Value> arguments, Type result);
  Value native(const Builtin& builtin, std::initializer_list<Value> arguments) {
    return native(builtin, {arguments.begin(), arguments.size()}, builtin.result);
  }
  /// `member` is an offset in `KernelServices`.
  Word service(std::size_t member, Returns returns, std::initializer_list<Word> arguments);

  /// Lets Ctrl-C end the kernel here.
  void poll();

 private:
  struct Handler {
    Label label;
    Word site;
  };

  std::vector<Handler> handlers_;
  Word native_arguments_;
};

inline Word datum_at(Word data, std::size_t index) { return data + static_cast<Int128>(index) * sizeof(Datum); }

constexpr unsigned bits_of(Type type) { return type.kind == Kind::boolean ? 1 : type.width() > 8 ? 128 : 64; }

}  // namespace bwchain::codegen
