#include "cli/testing/update.h"

#include <unistd.h>

#include <ranges>

#include "cli/testing/table_edit.h"
#include "cli/testing/test_run.h"
#include "compiler/source/script_files.h"
#include "compiler/syntax/parse.h"
#include "runtime/io/file.h"

namespace bwchain::cli {
namespace {

namespace fs = std::filesystem;

/// What a run of an `expect` asks of its literal: an edit, or none, or what cannot be done.
using Wish = std::expected<std::optional<TableEdit>, std::string>;

struct Witness {
  TestCase test;
  std::optional<std::string> failure;
  std::vector<std::string> warnings;
  /// Two at most for a statement, which is enough to tell that they differ.
  std::map<const Process*, std::vector<Wish>> wishes;
};

void hear(std::span<const TestCase> tests, const Command& command, std::vector<Witness>& witnesses) {
  const std::size_t first = witnesses.size();
  for (const TestCase& test : tests) witnesses.push_back({test});
  side_by_side(command, tests.size(), [&](std::size_t number) {
    Witness& witness = witnesses[first + number];
    std::mutex mutex;
    Trial trial{.package_size = command.test.shakes ? std::nullopt : command.test.package_size};
    trial.takes_tables = [&](const Process& statement, const RowComparison& rows) {
      Wish wish = rows.holds() ? Wish() : Wish(edit_for(rows));
      const std::scoped_lock lock(mutex);
      std::vector<Wish>& wishes = witness.wishes[&statement];
      if (wishes.size() < 2 && !std::ranges::contains(wishes, wish)) wishes.push_back(std::move(wish));
    };
    TestResult result = run_test(*witness.test.script->session, *witness.test.test, command, trial);
    witness.failure = std::move(result.failure);
    witness.warnings = std::move(result.warnings);
  });
}

bool is_met(const Wish& wish) { return wish && !*wish; }

bool holds_statement(std::span<const Process> block, const Process* statement) {
  return std::ranges::any_of(block, [&](const Process& own) {
    return &own == statement || holds_statement(own.body, statement) || holds_statement(own.otherwise, statement);
  });
}

bool wants_to_change_a_chain(const Witness& witness) {
  return std::ranges::any_of(witness.wishes, [&](const auto& entry) {
    return !std::ranges::all_of(entry.second, is_met) && !holds_statement(witness.test.test->body, entry.first);
  });
}

/// All that is asked of one literal, by whichever script has read its file.
struct Literal {
  Span statement;
  bool is_wanted = false;  ///< A test that the command has chosen does not meet it.
  std::vector<std::pair<const Witness*, const Wish*>> wishes;

  std::expected<const TableEdit*, std::string> edit() const {
    const auto& [first, wish] = wishes.front();
    for (const auto& [witness, other] : wishes) {
      if (*other == *wish) continue;
      if (witness == first)
        return std::unexpected(fmt::format("the test \"{}\" meets it with different rows", first->test.test->name));
      return std::unexpected(fmt::format(R"(the tests "{}" and "{}" meet it with different rows)",
                                         first->test.test->name, witness->test.test->name));
    }
    if (!*wish) return std::unexpected(wish->error());
    if (std::ranges::any_of(wishes | std::views::keys, [](const Witness* witness) { return !witness->failure; }))
      return &***wish;
    return std::unexpected(
        fmt::format("the test \"{}\" would still fail:\n{}", first->test.test->name, *first->failure));
  }
};

/// By canonical path, and by where the statement starts.
using Literals = std::map<fs::path, std::map<std::uint32_t, Literal>>;

Literals by_literal(std::span<const Witness> witnesses, std::size_t chosen) {
  Literals literals;
  std::map<const SourceFile*, fs::path> paths;
  std::map<fs::path, std::string_view> texts;
  for (const Witness& witness : witnesses) {
    for (const auto& [statement, wishes] : witness.wishes) {
      const SourceFile& file = *statement->span.file;
      const auto [path, is_new] = paths.try_emplace(&file);
      if (is_new) {
        path->second = fs::weakly_canonical(file.name());
        if (texts.try_emplace(path->second, file.text()).first->second != file.text())
          throw ProcessError("nothing is updated: {} has changed while the scripts were read", file.name());
      }
      Literal& literal = literals[path->second][statement->span.begin];
      literal.statement = statement->span;
      literal.is_wanted |= &witness < witnesses.data() + chosen && !std::ranges::all_of(wishes, is_met);
      for (const Wish& wish : wishes) literal.wishes.emplace_back(&witness, &wish);
    }
  }
  return literals;
}

using Edits = std::map<std::uint32_t, const TableEdit*>;

void rewrite(const ast::Block& block, const Edits& edits, std::vector<Replacement>& replacements) {
  for (const ast::Statement& statement : block) {
    const auto edit = edits.find(statement.span.begin);
    if (edit != edits.end() && statement.table) replacements.push_back(rewritten(statement, *edit->second));
    rewrite(statement.body, edits, replacements);
    rewrite(statement.otherwise, edits, replacements);
  }
}

std::string edited_text(const SourceFile& file, const Edits& edits) {
  Diagnostics found;
  std::vector<Replacement> replacements;
  const ast::Script tree = parse(file, found).value();
  for (const ast::Declaration& declaration : tree.declarations) rewrite(declaration.body, edits, replacements);
  std::string text;
  std::uint32_t done = 0;
  for (const Replacement& replacement : replacements) {
    text.append(file.text().substr(done, replacement.span.begin - done)).append(replacement.text);
    done = replacement.span.end;
  }
  return text.append(file.text().substr(done));
}

void save(const fs::path& path, const SourceFile& file, const std::string& text) {
  Diagnostics found;
  const SourceFile updated(file.name(), file.folder(), text);
  if (text.size() > longest_script) throw ProcessError("it would be too long for a script");
  if (!parse(updated, found)) throw ProcessError("it would have mistakes:\n{}", found.render(false));
  const fs::perms permissions = fs::status(path).permissions();
  if ((permissions & fs::perms::owner_write) == fs::perms::none || ::access(path.c_str(), W_OK) != 0)
    throw ProcessError("it is read-only");
  PendingFile pending(path);
  pending.append(text);
  if (read_script(path) != file.text()) throw ProcessError("it has changed while the tests ran");
  pending.publish();
  fs::permissions(path, permissions);
}

void update_file(const fs::path& path, const std::map<std::uint32_t, Literal>& literals, Console& console) {
  Edits edits;
  for (const auto& [offset, literal] : literals) {
    if (!literal.is_wanted) continue;
    if (const auto edit = literal.edit()) {
      edits[offset] = *edit;
      // A row may be missing only because its record has gone to an error stack.
      for (const std::string& warning : literal.wishes.front().first->warnings)
        console.warning(
            fmt::format("{}: the new table is from a run with this warning: {}", literal.statement.place(), warning));
    } else {
      console.warning(fmt::format("{}: the table is not updated: {}", literal.statement.place(), edit.error()));
    }
  }
  if (edits.empty()) return;
  const SourceFile& file = *literals.begin()->second.statement.file;
  try {
    save(path, file, edited_text(file, edits));
  } catch (const ProcessError& error) {
    return console.warning(fmt::format("{} is not updated: {}", file.name(), error.what()));
  }
  console.result(fmt::format("updated {} in {}", counted(edits.size(), "table"), file.name()));
}

}  // namespace

void update_tables(const Command& command, Console& console) {
  const Suite suite(command);
  std::vector<Witness> witnesses;
  hear(suite.chosen, command, witnesses);
  // Any test may run the chain.
  if (std::ranges::any_of(witnesses, wants_to_change_a_chain)) hear(suite.filtered_out, command, witnesses);
  for (const auto& [path, literals] : by_literal(witnesses, suite.chosen.size())) update_file(path, literals, console);
}

}  // namespace bwchain::cli
