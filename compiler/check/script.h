#pragma once

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "compiler/check/mistakes.h"
#include "compiler/program/program.h"
#include "compiler/syntax/ast.h"

namespace bwchain::check {

/// Abandons the statement or declaration being checked, once its mistake has been reported.
struct Refusal : std::exception {
  Refusal() = default;
  explicit Refusal(const Diagnostic& /*reported*/) {}
};

/// Whether `step` got through without a refusal.
template <typename Step>
bool passes(const Step& step) {
  try {
    step();
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

/// A top-level declaration, and what has been made of it. Declarations come in any order, so each is checked when it
/// is first needed.
struct Declared {
  enum class State { pending, checking, done, failed };

  const ast::Declaration* syntax = nullptr;
  bool in_library = false;
  State state = State::pending;

  Object* object = nullptr;
  Dtp* dtp = nullptr;
  Chain* chain = nullptr;
  const System* system = nullptr;
  Field key_figure;
  ir::Function* function = nullptr;
  Type result;
};

using Namespace = std::map<std::string, Declared, std::less<>>;

/// What the checker knows of a whole script.
struct Script {
  Program& program;
  Diagnostics& diagnostics;
  std::map<std::string, std::string> given_parameters;

  std::deque<ast::Script> trees;
  std::set<std::string> imported;
  std::map<std::filesystem::path, std::string> unsaved;  ///< Texts that stand in for files, by canonical path.
  Namespace objects;  ///< With key figures, DTPs, chains, and systems with their parts.
  Namespace functions;
  Namespace values;
  /// A script's own functions and constants hide the library's, but not from the library.
  Namespace library_functions;
  Namespace library_values;
  std::vector<const ast::Declaration*> transformations;
  std::vector<const ast::Declaration*> tests;
  const ast::Declaration* warehouse = nullptr;
  /// Routes whose transformation or DTP has a mistake, so that their absence is not reported as another.
  std::set<std::pair<const Object*, const Object*>> broken_routes;
  /// The conditions of DTP filters as written, over the row variable that each DTP's kernel walks.
  std::map<const Dtp*, ir::Node> filters;
  /// The `from` of the extractor that is being checked, in which its system's tables need no qualifier.
  std::pair<const System*, Span> within_system;
  /// Text that is run beside the script may use a mirror that an earlier call has made.
  bool guesses_mirrors = false;
  /// The script variables whose values come from `env()`.
  std::set<std::uint32_t> secret_inputs;
  /// How many declarations are waiting for the one being checked.
  int waiting = 0;

  template <typename... Arguments>
  Diagnostic& report(Span span, const Mistake& mistake, const Arguments&... arguments) {
    return diagnostics.report(span, mistake, arguments...);
  }

  template <typename... Arguments>
  [[noreturn]] void refuse(Span span, const Mistake& mistake, const Arguments&... arguments) {
    throw Refusal(report(span, mistake, arguments...));
  }

  /// Whether `step`, which checks a part of the declaration, passes. Such steps nest, so the stack limits them.
  template <typename Step>
  bool attend_to(const Declared& declared, const Step& step) {
    constexpr int most_waiting = 100;
    const ast::Name& name = declared.syntax->name;
    if (waiting == most_waiting) {
      report(name.span, mistakes::long_dependency, name.text, most_waiting);
      return false;
    }
    ++waiting;
    const bool is_sound = passes(step);
    --waiting;
    return is_sound;
  }

  /// Runs `step` unless it has run. Refuses if it failed, now or before, or if it needs its own result.
  template <typename Step>
  void once(Declared& declared, const Step& step) {
    using State = Declared::State;
    if (declared.state == State::checking)
      refuse(declared.syntax->span, mistakes::circular, declared.syntax->name.text);
    if (declared.state == State::pending) {
      declared.state = State::checking;
      declared.state = attend_to(declared, step) ? State::done : State::failed;
    }
    if (declared.state == State::failed) throw Refusal();
  }

  const Schema* keep(std::vector<Field> fields) { return &program.schemas.emplace_back(std::move(fields)); }

  ir::Function& new_function(std::string name, Span span) {
    return program.functions.emplace_back(ir::Function{.name = std::move(name), .span = span});
  }
};

template <typename Map>
std::vector<std::string> names_of(const Map& map) {
  std::vector<std::string> names;
  names.reserve(map.size());
  for (const auto& [name, value] : map) names.emplace_back(name);
  return names;
}

}  // namespace bwchain::check
