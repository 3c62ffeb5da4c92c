#pragma once

#include "compiler/check/script.h"
#include "compiler/check/typed.h"

/// Declarations and statements that are typed at a prompt.
namespace bwchain::check {

std::optional<ast::Script> parse_at_prompt(const SourceFile& file, Diagnostics& diagnostics);

DeclaredName declared_name(const ast::Declaration& declaration);

/// Makes the declarations in force take the place of those that the script's files have under their names.
/// Returns them in the order in which they were typed.
std::vector<const ast::Declaration*> read_replacements(Script& script, const std::filesystem::path& folder,
                                                       std::span<const TypedText> texts);

/// A bare value is printed, and a bare table or row selected. Each `let` outside a block is added to `variables`.
std::vector<Process> check_typed_statements(Script& script, const ast::Block& block,
                                            std::vector<PromptVariable>& variables);

}  // namespace bwchain::check
