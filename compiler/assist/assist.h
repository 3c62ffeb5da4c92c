#pragma once

#include <optional>
#include <string_view>

#include "compiler/assist/symbol.h"

/// What the REPL and editors ask about a script. The text may be unfinished or wrong, and the program may have been
/// checked with mistakes, or be empty.
namespace bwchain {

struct Program;

/// Lines about each function, verb, setting, keyword, type, object, table or `table.field` of this name.
std::optional<std::string> help_on(const Program& program, std::string_view name);

/// The names with no dot that `help_on` knows, sorted.
std::vector<std::string> help_topics(const Program& program);

struct Completion {
  std::size_t start = 0;  ///< Of the word that the candidates would replace.
  /// Those that begin with what has been typed, the nearest first. Each `name` is as it is to be written.
  Symbols candidates;
};

/// `text` need not be part of the program. If it is a newer version of one of its files, `file` is that one's name.
Completion complete(const Program& program, std::string_view text, std::size_t offset, std::string_view file = {});

struct Mention {
  Span word;
  Symbol symbol;
};

/// What the word at `offset` stands for. `file` takes the place of the program's file of that name.
std::optional<Mention> mention_at(const Program& program, const SourceFile& file, std::size_t offset);

/// Whether the text needs another line: a bracket is open, or its last line goes on.
bool is_unfinished(std::string_view text);

}  // namespace bwchain
