#pragma once

#include "compiler/check/scope.h"
#include "compiler/program/vocabulary.h"

namespace bwchain::check {

/// The settings of a declaration or the options of a statement, checked against those that it can have.
class Options {
 public:
  /// `noun` is what messages call one. Expressions without a label are left out.
  Options(const Scope& scope, std::span<const ast::Expression> given, const OptionSet& known, std::string_view noun);

  const ast::Expression* find(std::string_view name) const;

  /// Kernels for all but those that take a structure.
  const Arguments& arguments() const { return arguments_; }

  /// These are for settings, whose values must be known at check time.
  std::string_view word(std::string_view name) const;
  bool flag(std::string_view name) const { return constant(name).value_or(Datum{}).number != 0; }
  std::optional<std::int64_t> number(std::string_view name, std::int64_t least) const;
  std::optional<std::chrono::microseconds> duration(std::string_view name) const;

 private:
  std::optional<Datum> constant(std::string_view name) const;

  Script& script_;
  std::span<const ast::Expression> given_;
  const OptionSet& known_;
  Arguments arguments_;
};

Options settings_of(Script& script, const ast::Declaration& syntax, const OptionSet& known);

/// The indices of the fields that a setting such as `[doc, item]` lists.
std::vector<std::uint32_t> listed_fields(Script& script, const Object& object, const ast::Expression& setting);

/// Makes the kernel of `scope` give one row with one value.
const ir::Function& give_value(Scope& scope, Node value);

/// A kernel for one value, of its own type unless one is `wanted`. `outside` has the script variables.
const ir::Function& value_kernel(const Scope& outside, const ast::Expression& expression, Type wanted = {});

}  // namespace bwchain::check
