#pragma once

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "compiler/check/limits.h"
#include "compiler/check/mistakes.h"
#include "compiler/check/typed.h"
#include "compiler/program/program.h"
#include "compiler/syntax/ast.h"

namespace bwchain::abap {
struct File;
}

namespace bwchain::check {

/// Abandons the statement or declaration being checked, once its mistake has been reported.
struct Refusal : std::exception {
  Refusal() = default;
  explicit Refusal(const Diagnostic& /*reported*/) {}
};

/// Abandons the whole script.
struct TooManyMistakes : std::exception {};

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
  int row_length = 0;  ///< Of the longest row of declarations that starts here, and in which each needs the next.

  Object* object = nullptr;
  Dtp* dtp = nullptr;
  Chain* chain = nullptr;
  const System* system = nullptr;
  Field key_figure;
  ir::Function* function = nullptr;
  Type result;
  std::vector<const ir::Function*> defaults;  ///< By parameter; null where there is none.
};

using Namespace = std::map<std::string, Declared, std::less<>>;

/// A source and a target.
using Route = std::pair<const Object*, const Object*>;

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
  std::set<Route> broken_routes;
  std::map<Route, Span> transformation_places;
  std::map<Route, std::vector<const Dtp*>> dtps_by_route;
  std::multimap<const Table*, const Access*> accesses_by_table;
  /// The conditions of DTP filters as written, over the row variable that each DTP's kernel walks.
  std::map<const Dtp*, ir::Node> filters;
  /// The `from` of the extractor that is being checked, in which its system's tables need no qualifier.
  std::pair<const System*, Span> within_system;
  /// Text that is run beside the script may use a mirror that an earlier call has made.
  bool guesses_mirrors = false;
  /// The script variables whose values come from `env()`.
  std::set<std::uint32_t> secret_inputs;
  /// Declarations that were typed at a prompt. Each becomes null once it has been entered.
  std::map<DeclaredName, const ast::Declaration*> replacements;
  /// Is set while a select may read a file that has no DataSource.
  DeclareFile declare_file;
  std::deque<Object> file_providers;
  /// By path. Null for one with mistakes.
  std::map<std::filesystem::path, std::shared_ptr<const abap::File>> abap_files;
  /// How many declarations are waiting for the one being checked.
  int waiting = 0;
  /// The greatest `row_length` of those that it has needed so far.
  int longest_need = 0;
  std::size_t depth = 0;
  std::map<const ir::Function*, std::size_t> repeated_operations;
  std::size_t mistakes_left = most_mistakes;

  template <typename... Arguments>
  Diagnostic& report(Span span, const Mistake& mistake, const Arguments&... arguments) {
    if (!mistake.is_warning && mistakes_left-- == 0) throw TooManyMistakes();
    return diagnostics.report(span, mistake, arguments...);
  }

  template <typename... Arguments>
  [[noreturn]] void refuse(Span span, const Mistake& mistake, const Arguments&... arguments) {
    throw Refusal(report(span, mistake, arguments...));
  }

  void require_at_most(std::size_t limit, std::size_t count, Span span, std::string_view what);

  /// Whether `step`, which checks a part of the declaration, passes. Such steps nest, so the stack limits them.
  bool attend_to(Declared& declared, const std::function<void()>& step);
  void note_need_of(const Declared& declared) { longest_need = std::max(longest_need, declared.row_length); }

  /// Runs `step` unless it has run. Refuses if it failed, now or before, or if it needs its own result.
  void once(Declared& declared, const std::function<void()>& step);

  /// All checking runs within this, since the search for a suggestion takes as long as the script is large.
  void until_too_many_mistakes(const std::function<void()>& step);

  const Schema* keep(std::vector<Field> fields) { return &program.schemas.emplace_back(std::move(fields)); }

  ir::Function& new_function(std::string name, Span span) {
    return program.functions.emplace_back(ir::Function{.name = std::move(name), .span = span});
  }
};

/// Counts levels of the checker's recursion for as long as it lives.
class Nesting {
 public:
  Nesting(Script& script, Span span, std::size_t levels = 1);
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { script_.depth -= levels_; }

 private:
  Script& script_;
  std::size_t levels_;
};

template <typename Map>
std::vector<std::string> names_of(const Map& map) {
  std::vector<std::string> names;
  names.reserve(map.size());
  for (const auto& [name, value] : map) names.emplace_back(name);
  return names;
}

}  // namespace bwchain::check
