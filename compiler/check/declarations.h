#pragma once

#include <filesystem>

#include "compiler/check/script.h"

/// Reads a script and its imports, and enters each declaration under its name.
namespace bwchain::check {

/// Reads a part of the standard library, unless that has been done.
bool import_library(Script& script, std::string_view name);

/// Enters it, or the one that was typed in its place. False if it is an import that cannot be read.
bool collect(Script& script, const ast::Declaration& syntax);

/// The tree of the file itself; null if it, or one that it imports, cannot be read or parsed.
const ast::Script* collect(Script& script, const SourceFile& file, bool in_library = false);
const ast::Script* collect_file(Script& script, const std::filesystem::path& path, Span import = {});

}  // namespace bwchain::check
