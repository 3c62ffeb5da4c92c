#include "tests/unit/session/library_entries.h"

#include <ranges>

#include "compiler/check/library.h"

namespace bwchain {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

void add_entries(const LibraryScript& script, std::vector<LibraryEntry>& entries) {
  LibraryEntry entry;
  for (const auto characters : std::views::split(script.text, '\n')) {
    std::string_view line(characters);
    const bool is_in_table = !entry.name.empty();
    if (is_in_table && line != "}") {
      if (!take_prefix(line, "  ") || line.contains(" = ")) continue;
      entry.signature += (entry.signature.ends_with('{') ? " " : "; ") + std::string(line);
    } else if (take_prefix(line, "# example: ")) {
      constexpr std::string_view arrow = " => ";
      entry.example = line.substr(0, line.find(arrow));
      entry.answer = line.substr(entry.example.size() + arrow.size());
    } else if (take_prefix(line, "# ")) {
      entry.summary += (entry.summary.empty() ? "" : " ") + std::string(line);
    } else if (take_prefix(line, "datastore ")) {
      entry.name = line.substr(0, line.find(' '));
      entry.signature = line;
    } else {
      if (is_in_table) entry.signature += " }";
      if (take_prefix(line, "function ") && !line.starts_with('_')) {
        entry.is_function = true;
        entry.name = line.substr(0, line.find('('));
        entry.signature = line.substr(0, line.rfind(" {"));
      }
      entry.part = script.name;
      if (!entry.name.empty()) entries.push_back(entry);
      entry = {};
    }
  }
}

}  // namespace

std::vector<LibraryEntry> library_entries() {
  std::vector<LibraryEntry> entries;
  for (const LibraryScript& script : library_scripts()) add_entries(script, entries);
  return entries;
}

}  // namespace bwchain
