#pragma once

#include "compiler/assist/outline.h"
#include "compiler/assist/symbol.h"

/// What single entries declare.
namespace bwchain::assist {

/// `entry` is a declaration or a step.
Symbol declared_symbol(const Entry& entry);

/// Whether its block holds fields or settings, and no statements.
bool has_members(const Entry& entry);

/// Messages call their table `owner`.
Symbols field_symbols(const Entry& entry, std::string_view owner);

Symbols parameter_symbols(const Entry& function);

/// The steps of a chain, or the tables and extractors of a system.
Symbols part_symbols(const Entry& entry);

struct Heading {
  Symbol symbol;
  Span whole;
  std::vector<Heading> parts;
};

/// The declarations of a file, each with its fields, steps or tables.
std::vector<Heading> headings(const SourceFile& file);

}  // namespace bwchain::assist
