// Writes docs/reference.md from the tables that the checker reads, and compares it with the file.

#include <catch2/catch_test_macros.hpp>
#include <fmt/ranges.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <ranges>
#include <sstream>

#include "compiler/program/vocabulary.h"
#include "tests/unit/session/library_entries.h"

namespace bwchain {
namespace {

std::string code(std::string_view text) { return fmt::format("`{}`", text); }

std::string table_row(const std::vector<std::string>& cells) {
  std::string row = "|";
  for (const std::string& cell : cells) {
    row += ' ';
    for (const char character : cell) row += character == '|' ? "\\|" : std::string(1, character);
    row += " |";
  }
  return row + "\n";
}

std::string table_head(std::string_view title, const std::vector<std::string>& columns) {
  return fmt::format("\n{}\n\n{}{}", title, table_row(columns),
                     table_row(std::vector<std::string>(columns.size(), "---")));
}

std::string example_cell(std::string_view example, std::string_view answer) {
  if (example.empty()) return {};
  return answer.empty() ? code(example) : fmt::format("`{}` gives `{}`", example, answer);
}

std::string signature_of(const Builtin& builtin) {
  if (!builtin.signature.empty()) return std::string(builtin.signature);
  std::vector<std::string> parameters;
  for (const auto& [name, type, default_value] : builtin.parameters) {
    parameters.push_back(fmt::format("{}: {}", name, type));
    if (default_value) parameters.back() += fmt::format(" = {1}{0}{1}", *default_value, type.is_text() ? "\"" : "");
  }
  return fmt::format("{}({}) -> {}", builtin.name, fmt::join(parameters, ", "), builtin.result);
}

/// Entries that differ only in their types share a row.
std::string builtin_tables() {
  const auto are_alike = [](const Builtin& a, const Builtin& b) { return a.name == b.name && a.summary == b.summary; };
  std::string text;
  std::string_view topic;
  for (const auto entries : builtins() | std::views::chunk_by(are_alike)) {
    const Builtin& first = entries.front();
    if (std::exchange(topic, first.topic) != first.topic)
      text += table_head(fmt::format("### {}", topic), {"Function", "Result", "Example"});
    std::vector<std::string> signatures;
    for (const Builtin& entry : entries) signatures.push_back(code(signature_of(entry)));
    text += table_row({fmt::format("{}", fmt::join(signatures, "<br>")), std::string(first.summary),
                       example_cell(first.example, first.answer)});
  }
  return text;
}

std::string library_tables() {
  std::string text;
  std::string part;
  for (const LibraryEntry& entry : library_entries()) {
    if (std::exchange(part, entry.part) != entry.part)
      text += table_head(fmt::format("### std.{}", part), {"Function or DataStore", "Meaning", "Example"});
    text += table_row({code(entry.signature), entry.summary, example_cell(entry.example, entry.answer)});
  }
  return text;
}

std::string option_rows(std::string_view owner, const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) {
    const std::string takes = option.takes == Option::Takes::word ? fmt::format("`{}`", fmt::join(option.words, "`, `"))
                              : option.takes == Option::Takes::value ? fmt::format("{}", option.type)
                                                                     : "";
    text += table_row({std::string(owner), code(option.name), takes, std::string(option.help)});
  }
  return text;
}

std::string verb_tables() {
  std::string forms = table_head("## Verbs", {"Form", "Effect"});
  std::string options =
      table_head("Options follow a comma: `run orders_delta, simulate: true`.", {"Verb", "Option", "Takes", "Meaning"});
  for (const VerbEntry& verb : verbs()) {
    forms += table_row({code(verb.form), std::string(verb.help)});
    options += option_rows(code(verb.name), verb.options);
  }
  return forms + options;
}

std::string setting_tables() {
  std::string text =
      table_head("## Settings\n\nA setting is written `name = value`. The first of its words is its default.",
                 {"Of", "Setting", "Takes", "Meaning"});
  for (const OptionSet* set : {&characteristic_settings, &datasource_settings, &datastore_settings, &dtp_settings,
                               &open_hub_settings, &extractor_settings, &chain_settings, &step_settings})
    text += option_rows(set->owner, set->options);
  std::string forms = table_head("## Sources and destinations", {"Form", "In", "Meaning"});
  std::string arguments = table_head("Their named arguments:", {"Of", "Argument", "Takes", "Meaning"});
  for (const EndpointEntry& entry : endpoints()) {
    forms += table_row({code(entry.form()), entry.to ? "`from`, `to`" : "`from`", std::string(entry.help)});
    arguments += option_rows(fmt::format("`from = {}`", entry.name), entry.from);
    if (entry.to) arguments += option_rows(fmt::format("`to = {}`", entry.name), *entry.to);
  }
  return text + forms + arguments;
}

std::string reference() {
  return "# Reference\n\n<!-- Generated by tests/unit/session/reference_test.cpp. -->\n\n"
         "[Built-in functions](#built-in-functions), the [standard library](#standard-library), [verbs](#verbs) and\n"
         "[settings](#settings). The tests run every example.\n\n"
         "## Built-in functions\n\nWhere a function has several forms, a call takes the first that loses nothing of "
         "its arguments.\n" +
         builtin_tables() +
         "\n## Standard library\n\nA script gets a part with a line such as `import std.calendar`.\n" +
         library_tables() + verb_tables() + setting_tables();
}

/// The tests run in the repository, or in a build folder inside it.
std::filesystem::path repository() {
  std::filesystem::path folder = std::filesystem::current_path();
  while (!std::filesystem::exists(folder / "CMakePresets.json") && folder.has_relative_path())
    folder = folder.parent_path();
  return folder;
}

TEST_CASE("docs/reference.md is up to date") {
  const std::filesystem::path file = repository() / "docs/reference.md";
  if (std::getenv("BWCHAIN_WRITE_REFERENCE")) std::ofstream(file) << reference();
  std::ostringstream written;
  written << std::ifstream(file).rdbuf();
  INFO("to rewrite it, run: BWCHAIN_WRITE_REFERENCE=1 build/release/tests/session_test");
  const bool is_up_to_date = written.str() == reference();
  CHECK(is_up_to_date);
}

}  // namespace
}  // namespace bwchain
