#pragma once

#include "compiler/check/abap/lowering.h"

namespace bwchain::abap {

/// Lowers every statement, and refuses if any has a mistake.
void lower_block(Lowering& lowering, std::span<const Statement> block);

using LowerStatement = void (*)(Lowering&, const Statement&);
using Verbs = std::map<std::string_view, LowerStatement>;

// Each file adds its own.
Verbs control_statements();
Verbs assignment_statements();
Verbs text_statements();
Verbs table_changing_statements();
Verbs table_reading_statements();
void lower_select(Lowering& lowering, const Statement& statement);
void lower_call(Lowering& lowering, const Statement& statement);

/// Runs the body of a loop, where EXIT and CONTINUE lead to the loop's labels. `wrap` makes the loop of that.
void lower_loop(Lowering& lowering, Lowering::Loop loop, const Statement& statement,
                const std::function<void()>& before, const std::function<Node(Node)>& wrap);

}  // namespace bwchain::abap
