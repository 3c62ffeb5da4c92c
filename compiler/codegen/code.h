#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <span>
#include <utility>

#include "compiler/program/kernel_abi.h"

namespace llvm {
class BasicBlock;
class Module;
class Value;
}  // namespace llvm

/// The thin layer over LLVM's IR builder. Nothing else in the generator includes LLVM's headers.
namespace bwchain::codegen {

class Code;

/// An integer, a float or a pointer in the function being written. Operators write an instruction, or fold constants.
class Word {
 public:
  Word() = default;
  Word(Code& code, llvm::Value* value) : code_(&code), value_(value) {}

  explicit operator bool() const { return value_ != nullptr; }
  llvm::Value* raw() const { return value_; }
  std::optional<Int128> known() const;

  /// A plain number on the right takes this word's width. Integers are signed; adding to a pointer counts bytes.
  Word operator+(Word other) const;
  Word operator-(Word other) const;
  Word operator*(Word other) const;
  Word operator/(Word other) const;
  Word operator%(Word other) const;
  Word operator&(Word other) const;
  Word operator|(Word other) const;
  Word operator~() const;
  Word is(Word other) const;
  Word is_less(Word other) const;
  Word is_below_unsigned(Word other) const;
  Word is_null() const;

  Word like(Int128 number) const;
  Word operator+(Int128 number) const { return *this + like(number); }
  Word operator-(Int128 number) const { return *this - like(number); }
  Word operator*(Int128 number) const { return *this * like(number); }
  Word operator/(Int128 number) const { return *this / like(number); }
  Word is(Int128 number) const { return is(like(number)); }
  Word is_less(Int128 number) const { return is_less(like(number)); }

  /// To so many bits, keeping the sign of all but a truth value.
  Word resized(unsigned bits) const;
  Word to_real() const;
  Word is_finite() const;

  /// The result of `op`, which is one of + - *, and whether it has overflowed.
  std::pair<Word, Word> checked(char op, Word other) const;

  /// Through a pointer. A width in bytes gives a 64-bit integer, or a 128-bit one for 16; up to 2 are unsigned.
  Word load(unsigned width) const;
  Word load_unsigned(unsigned width) const;
  Word load_pointer() const;
  Word load_real() const;
  Word load_flag_set_by_others() const;
  void store(Word value) const;
  void store(unsigned width, Word value) const { store(value.resized(8 * width)); }
  void copy_from(Word from, Word size) const;
  Word has_same_bytes(Word other, Word size) const;

 private:
  Code* code_ = nullptr;
  llvm::Value* value_ = nullptr;
};

/// A place that code jumps to.
struct Label {
  llvm::BasicBlock* block = nullptr;
};

/// Writes one function of a module.
class Code {
 public:
  /// It returns a truth value and takes that many pointers, then that many integers.
  Code(llvm::Module& module, const std::string& name, unsigned pointers, unsigned integers, bool is_exported);
  Code(const Code&) = delete;
  Code& operator=(const Code&) = delete;
  ~Code();

  Word parameter(unsigned index);
  void finish(bool result);

  Word number(Int128 value, unsigned bits = 64);
  Word truth(bool value) { return number(value ? 1 : 0, 1); }
  Word real(double value);
  Word null();
  /// Constant bytes, with `buffer_slack` behind them.
  Word bytes(std::string_view content);
  /// Memory of the function's own, which starts as `initial` if that is given.
  Word local(std::size_t size);
  Word local_like(Word sample, Word initial = {});
  Word load_like(Word sample, Word pointer);

  Label label();
  /// Whether anything can get to the code being written.
  bool is_reached() const;
  void jump(Label target);
  void branch(Word condition, Label then, Label otherwise, bool is_rare = false);
  /// Goes on there, also from the code before.
  void enter(Label label);

  Word select(Word condition, Word then, Word otherwise);

  enum class Returns { nothing, truth, integer, pointer };
  Word call(Word function, Returns returns, std::initializer_list<Word> arguments);
  /// A function that the JIT binds by its name, or another one of the module.
  Word symbol(const std::string& name);

 private:
  friend class Word;
  struct Builder;
  std::unique_ptr<Builder> builder_;
};

}  // namespace bwchain::codegen
