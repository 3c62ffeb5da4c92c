#pragma once

#include "runtime/process/step.h"

namespace bwchain {

/// Runs a kernel over each piece of a table, on all cores, and hands over the rows that it has kept. With
/// `changes_rows` the kernel works on copies. A fault fails the process.
using KeptRows = std::function<void(std::size_t piece, std::span<const Row> rows)>;
void run_over(Step& step, const ir::Function& kernel, const ReadableTable& table, bool changes_rows,
              const KeptRows& keep);

/// The same, with the rows gathered in their order. Their records are copies.
std::unique_ptr<LocalTable> rows_kept(Step& step, const ir::Function& kernel, const ReadableTable& table,
                                      bool changes_rows = false);

/// Both parts of a selection as one condition; empty for everything.
std::string condition_of(const Selection& selection);

/// The kernel for a condition that an earlier request has recorded.
const ir::Function& recorded_condition(Step& step, const std::string& condition, const Schema& schema,
                                       std::string_view owner);

}  // namespace bwchain
