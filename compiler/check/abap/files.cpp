#include "compiler/check/abap/files.h"

#include <fmt/ranges.h>

#include <ranges>

#include "compiler/check/abap/declarations.h"
#include "compiler/check/abap/latent_faults.h"
#include "compiler/source/script_files.h"
#include "compiler/syntax/abap/parse.h"

namespace bwchain::abap {
namespace {

std::shared_ptr<const File> read_file(Script& script, const std::filesystem::path& path,
                                      const std::filesystem::path& canonical, Span call) {
  const auto unsaved = script.unsaved.find(canonical);
  std::expected<std::string, std::string> text = unsaved == script.unsaved.end() ? read_script(path) : unsaved->second;
  if (!text) script.refuse(call, mistakes::unreadable_import, path.string(), text.error());
  const SourceFile& source =
      script.program.files.emplace_back(path.string(), canonical.parent_path(), std::move(*text));
  std::optional<File> tree = parse(source, script.diagnostics);
  if (tree) warn_of_latent_faults(script, *tree);
  return tree ? std::make_shared<const File>(std::move(*tree)) : nullptr;
}

void add_names(std::span<const Statement> statements, std::set<std::string>& names) {
  walk(statements, [&](const Statement& statement) {
    for (const Term& word : statement.words) {
      walk(word, [&](const Term& term) {
        const std::size_t start = term.text.starts_with("me->") ? 4 : 0;
        names.insert(term.text.substr(start, term.text.find('-', start) - start));
      });
    }
  });
}

std::vector<std::string> words_of(std::span<const Statement> statements) {
  std::vector<std::string> words;
  for (const Statement& statement : statements) {
    for (const Term& word : statement.words) walk(word, [&](const Term& term) { words.push_back(term.text); });
  }
  return words;
}

}  // namespace

const File& file_named(Script& script, const ast::Expression& call) {
  if (call.operands.size() != 1 || call.operands.front().kind != ast::Expression::Kind::text ||
      call.operands.front().label)
    script.refuse(call.span, mistakes::bad_statement, "abap", R"(abap("file.abap"))");
  const std::string& name = call.operands.front().text;
  const SourceFile& holder = *call.span.file;
  std::error_code ignored;
  const std::filesystem::path canonical = std::filesystem::weakly_canonical(holder.folder() / name, ignored);
  const std::filesystem::path beside = (std::filesystem::path(holder.name()).parent_path() / name).lexically_normal();
  const auto [known, is_new] = script.abap_files.try_emplace(canonical);
  if (is_new)
    known->second =
        read_file(script, std::filesystem::weakly_canonical(beside, ignored) == canonical ? beside : canonical,
                  canonical, call.span);
  if (!known->second) throw Refusal();
  return *known->second;
}

const Routine& routine_in(Script& script, const File& file, std::string_view name, Span call) {
  constexpr std::string_view of_packages[] = {"start_routine", "end_routine", "expert_routine"};
  if (file.routines.size() == 1 && !std::ranges::contains(of_packages, file.routines.front().name))
    return file.routines.front();
  const auto is_it = [&](const Routine& routine) {
    constexpr std::string_view prefix = "compute_";
    return routine.name == name || (routine.name.starts_with(prefix) &&
                                    bare_name(std::string_view(routine.name).substr(prefix.size())) == bare_name(name));
  };
  const auto found = std::ranges::find_if(file.routines, is_it);
  if (found != file.routines.end()) return *found;
  script.refuse(call, mistakes::abap_wrong,
                fmt::format("the file has routines, but none for `{}`: {}", name,
                            fmt::join(file.routines | std::views::transform(&Routine::name), ", ")));
}

void Globals::add(Script& script, const File& file) {
  if (!std::ranges::contains(files_, &file)) files_.push_back(&file);
  for (std::span<const Statement> rest = file.globals; !rest.empty();) {
    std::size_t count = 0;
    for (int depth = 0; count < rest.size() && (count == 0 || depth > 0); ++count) {
      if (!is_declaration(rest[count]))
        script.refuse(rest[count].span, mistakes::abap_wrong, "only declarations can stand outside the routine");
      depth += int{rest[count].terms().has("begin")} - int{rest[count].terms().has("end")};
    }
    const Declaration next{rest.front().terms().subject().text, rest.first(count)};
    rest = rest.subspan(count);
    const auto is_same_name = [&](const Declaration& other) {
      return other.name == next.name &&
             (other.statements.front().verb == "types") == (next.statements.front().verb == "types");
    };
    const auto earlier = std::ranges::find_if(declarations_, is_same_name);
    if (earlier == declarations_.end()) {
      constexpr std::size_t most = 2'000;
      script.require_at_most(most, declarations_.size() + 1, next.statements.front().span, "global declarations");
      declarations_.push_back(next);
    } else if (words_of(earlier->statements) != words_of(next.statements)) {
      throw Refusal(script.report(next.statements.front().span, mistakes::declared_twice, next.name)
                        .note("the other is here", earlier->statements.front().span));
    }
  }
}

std::uint32_t Globals::table_for(Script& script, const std::string& name) {
  const auto [known, is_new] = tables_.try_emplace(name, script.program.kept_table_count);
  if (is_new) ++script.program.kept_table_count;
  return known->second;
}

void Globals::declare_for(Lowering& lowering, const Routine& routine, bool are_kept) {
  std::set<std::string> needed;
  add_names(routine.body, needed);
  for (const Declaration& declaration : declarations_ | std::views::reverse) {
    if (needed.contains(declaration.name)) add_names(declaration.statements, needed);
  }
  if (are_kept) {
    lowering.keeps = [this, &lowering](const std::string& name) { return table_for(lowering.script, name); };
    lowering.keeps_static = [this, &lowering, &routine](const std::string& name) {
      return table_for(lowering.script, fmt::format("{} {}", routine.span.place(), name));
    };
  }
  for (const Declaration& declaration : declarations_) {
    if (!needed.contains(declaration.name)) continue;
    std::span<const Statement> statements = declaration.statements;
    lowering.place = statements.front().span;
    declare(lowering, statements);
    lowering.globals.insert(declaration.name);
  }
  lowering.keeps = nullptr;
}

}  // namespace bwchain::abap
