#include "runtime/session/dialogue.h"

#include <fmt/ranges.h>

#include <ranges>

#include "compiler/source/characters.h"
#include "runtime/process/interpreter.h"
#include "runtime/session/parts.h"

namespace bwchain {
namespace {

using Space = DeclaredName::Space;

TypedText read_entry(std::string name, std::string text) {
  Diagnostics found;
  const SourceFile source(name, "", text);
  std::set<DeclaredName> names = names_declared_in(source, found);
  if (found.has_errors()) throw ScriptError(found);
  return {std::move(name), std::move(text), std::move(names)};
}

/// Returns the names that were in force.
std::vector<std::string> drop(std::vector<TypedText>& typed, const std::function<bool(const DeclaredName&)>& goes) {
  std::vector<std::string> dropped;
  for (TypedText& each : typed) {
    for (const DeclaredName& name : each.in_force | std::views::filter(goes)) dropped.push_back(name.text);
    std::erase_if(each.in_force, goes);
  }
  std::erase_if(typed, [](const TypedText& each) { return each.in_force.empty(); });
  return dropped;
}

std::string without_spaces(std::string_view name) {
  std::string bare = lower_case(name);
  std::erase_if(bare, [](char c) { return c == ' ' || c == '`' || c == '"'; });
  return bare;
}

void tell_of_declarations(const std::set<DeclaredName>& names, const std::set<DeclaredName>& known,
                          Reporter& reporter) {
  std::map<std::string_view, std::vector<std::string_view>> by_verb;
  for (const DeclaredName& name : names) {
    if (name.space == Space::test) continue;
    by_verb[name.space == Space::import ? "imported"
            : known.contains(name)      ? "replaced"
                                        : "declared"]
        .push_back(name.text);
  }
  for (const auto& [verb, texts] : by_verb) reporter.note(fmt::format("{} {}", verb, fmt::join(texts, ", ")));
}

}  // namespace

Dialogue::Dialogue(std::optional<std::filesystem::path> script, SessionOptions options)
    : script_(std::move(script)), options_(std::move(options)), original_{.is_read = false} {
  if (script_) original_.files[*script_] = "";
  session_ = check(original_, {});
}

Dialogue::Original Dialogue::original_of(const Session& session) {
  Original original{.names = session.parts_->checker.declared_names()};
  for (const SourceFile& file : session.program().files) {
    if (!file.folder().empty() && !file.name().empty()) original.files.emplace(file.name(), file.text());
  }
  for (const Object& object : session.program().objects) {
    if (object.is_stored()) original.outlines.emplace(object.name, object);
  }
  return original;
}

std::unique_ptr<Session> Dialogue::check(const Original& original, std::span<const TypedText> typed) const {
  SessionOptions options = options_;
  if (!original.is_read) options.parameters.clear();
  std::unique_ptr<Session> session(new Session(std::move(options)));
  Session::Parts& parts = *session->parts_;
  for (const auto& [file, text] : original.files) parts.checker.stand_in(file, text);
  parts.checker.check_draft(script_, typed);
  parts.refuse_mistakes();
  return session;
}

std::unique_ptr<Session> Dialogue::check_change(const Original& original, std::span<const TypedText> typed,
                                                Reporter& reporter) const {
  try {
    return check(original, typed);
  } catch (const ScriptError&) {
    reporter.note("the declarations stay as they were, since they would have these mistakes:");
    throw;
  }
}

void Dialogue::follow_in_memory(Session& session, Reporter& reporter) {
  if (session.folder()) return;
  try {
    follow_declarations(*session.parts_->in_memory, outlines_in_memory_, session.program(),
                        [&](const std::string& line) { reporter.warning(line); });
  } catch (const ProcessError& error) {
    throw ProcessError(
        "{}\nIt holds data from a declaration that was in force before. `:reset` empties all stores in memory",
        error.what());
  }
}

/// What is typed is gone tomorrow, when the script has to run on this warehouse alone.
void Dialogue::guard_disk(const Session& next, const Original& original, Reporter& reporter) const {
  for (const Object& object : next.program().objects) {
    const auto scripted = original.outlines.find(object.name);
    if (scripted == original.outlines.end() || scripted->second.suits(Outline(object))) continue;
    throw ProcessError(
        "this would change {} on disk, and the script would no longer fit it. Change the script and :reload, or start "
        "with --warehouse :memory:",
        scripted->second.own == Outline(object).own ? "the DTPs that have loaded " + object.name
                                                    : fmt::format("how {} is stored", object.name));
  }
  for (const Dtp& dtp : next.program().dtps) {
    const auto target = original.outlines.find(dtp.target->name);
    const bool is_scripted = target != original.outlines.end() && target->second.dtps.contains(dtp.name);
    if (is_scripted || dtp.full || !original.outlines.contains(dtp.source->name) ||
        std::ranges::contains(session_->program().dtps, dtp.name, &Dtp::name))
      continue;
    reporter.warning(fmt::format(
        "once {0} has run, the warehouse on disk keeps what {1} has for it, against `purge` and `rollback`. Before you "
        "leave, roll its requests back in {2}, or add it to the script",
        dtp.name, dtp.source->name, dtp.target->name));
  }
}

void Dialogue::change_to(std::unique_ptr<Session> next, const Original& original, Reporter& reporter) {
  if (next->folder()) guard_disk(*next, original, reporter);
  next->parts_->in_memory = session_->parts_->in_memory;
  follow_in_memory(*next, reporter);
  const bool is_first = entries_ == 0;
  if (!is_first && next->folder() && DiskWarehouse::exists(*next->folder())) next->with_run(reporter, [](Run&) {});
  if (!is_first && next->folder() != session_->folder()) {
    reporter.warning(fmt::format("the stores are now those in {}; nothing has been copied there",
                                 next->folder().value_or("memory").string()));
  }
  next->parts_->file_declarations = std::move(session_->parts_->file_declarations);
  session_ = std::move(next);
}

std::vector<TypedText> Dialogue::typed_with(const TypedText& entry) const {
  std::vector<TypedText> typed = typed_;
  drop(typed, [&](const DeclaredName& name) { return entry.in_force.contains(name); });
  typed.push_back(entry);
  return typed;
}

bool Dialogue::can_declare(std::string text) const {
  try {
    const TypedText entry = read_entry("", std::move(text));
    return check(original_, typed_with(entry)) != nullptr;
  } catch (const ScriptError&) {
    return false;
  }
}

std::vector<std::string> Dialogue::enter(std::string text, Reporter& reporter) {
  const TypedText entry = read_entry(fmt::format("input {}", ++entries_), std::move(text));
  std::unique_ptr<Session> next;
  std::vector<TypedText> typed;
  if (!entry.in_force.empty()) {
    typed = typed_with(entry);
    next = check_change(original_, typed, reporter);
  }
  Session::Parts& parts = *(next ? next : session_)->parts_;
  const std::size_t objects = parts.program.objects.size();
  std::vector<PromptVariable> names = variable_names_;
  parts.diagnostics = {};
  const std::vector<Process> processes = parts.checker.check_typed(entry, names, parts.file_declarer());
  parts.refuse_mistakes();

  if (next) {
    const std::set<DeclaredName> known = session_->parts_->checker.declared_names();
    change_to(std::move(next), original_, reporter);
    typed_ = std::move(typed);
    tell_of_declarations(entry.in_force, known, reporter);
  } else if (parts.program.objects.size() > objects) {
    follow_in_memory(*session_, reporter);
  }
  if (!processes.empty()) run(processes, names, reporter);

  std::vector<std::string> tests;
  for (const DeclaredName& name : entry.in_force) {
    if (name.space == Space::test) tests.push_back(name.text);
  }
  return tests;
}

void Dialogue::run(std::span<const Process> processes, std::span<const PromptVariable> names, Reporter& reporter) {
  session_->with_run(reporter, [&](Run& run) {
    if (stopped_clock_) run.clock.stop_at(*stopped_clock_);
    read_clock(run);
    run.kernels.inputs.resize(run.program.input_count);
    for (const auto& [name, value] : std::views::zip(names, variable_values_)) run.kernels.inputs[name.input] = value;
    for (const Process& process : processes) {
      if (process.verb != Verb::let) {
        run_processes(run, {&process, 1});
        if (run.clock.is_stopped()) stopped_clock_ = run.clock.now();
        continue;
      }
      const Arguments none;
      Step step(run, none, {});
      const PromptVariable& variable = *std::ranges::find(names, process.first_input, &PromptVariable::input);
      run.kernels.inputs[variable.input] = bind(variable, step.evaluator.value(*process.kernel));
    }
  });
}

Datum Dialogue::bind(const PromptVariable& variable, Datum value) {
  if (variable.type.is_text()) value = Datum::of_text(texts_.copy(value.text()));
  const auto place = static_cast<std::size_t>(std::ranges::find(variable_names_, variable.name, &PromptVariable::name) -
                                              variable_names_.begin());
  if (place == variable_names_.size()) {
    variable_names_.emplace_back();
    variable_values_.emplace_back();
  }
  variable_names_[place] = variable;
  return variable_values_[place] = value;
}

const Schema& Dialogue::columns_of(std::string text) {
  Session::Parts& parts = *session_->parts_;
  std::vector<PromptVariable> names = variable_names_;
  parts.diagnostics = {};
  const std::vector<Process> processes = parts.checker.check_typed({"input", text}, names, parts.file_declarer());
  parts.refuse_mistakes();
  if (processes.size() != 1 || processes.front().verb != Verb::select) throw ProcessError("`{}` is no table", text);
  return *processes.front().kernel->result_schema();
}

std::vector<std::string> Dialogue::read_script(Reporter& reporter) {
  std::unique_ptr<Session> next = check({}, {});
  Original original = original_of(*next);
  std::vector<TypedText> typed = typed_;
  std::vector<std::string> dropped =
      drop(typed, [&](const DeclaredName& name) { return original.names.contains(name); });
  change_to(typed.empty() ? std::move(next) : check_change(original, typed, reporter), original, reporter);
  original_ = std::move(original);
  typed_ = std::move(typed);
  return dropped;
}

void Dialogue::reload(Reporter& reporter) {
  if (!script_) throw ProcessError("there is no script to read again; start with `bwchain repl FILE`");
  const std::vector<std::string> dropped = read_script(reporter);
  reporter.note(fmt::format("read {} again{}{}", script_->string(),
                            dropped.empty() ? "" : ", which replaces the typed ", fmt::join(dropped, ", ")));
}

void Dialogue::forget(std::string_view name, Reporter& reporter) {
  const auto variable = std::ranges::find(variable_names_, lower_case(name), &PromptVariable::name);
  if (variable != variable_names_.end()) {
    variable_values_.erase(variable_values_.begin() + (variable - variable_names_.begin()));
    variable_names_.erase(variable);
    return reporter.note(fmt::format("forgot the variable {}", name));
  }
  std::vector<TypedText> typed = typed_;
  const std::vector<std::string> dropped =
      drop(typed, [&](const DeclaredName& each) { return without_spaces(each.text) == without_spaces(name); });
  if (dropped.empty()) throw ProcessError("no variable or declaration `{}` has been typed", name);
  change_to(check_change(original_, typed, reporter), original_, reporter);
  typed_ = std::move(typed);
  reporter.note(fmt::format("forgot {}{}", dropped.front(),
                            outlines_in_memory_.contains(dropped.front()) ? ", but not its data" : ""));
}

void Dialogue::reset(Reporter& reporter) {
  if (session_->folder()) throw ProcessError("the stores are on disk; `rollback` undoes their requests");
  session_->parts_->in_memory = warehouse_in_memory();
  outlines_in_memory_.clear();
  follow_in_memory(*session_, reporter);
  reporter.note("all stores are empty");
}

}  // namespace bwchain
