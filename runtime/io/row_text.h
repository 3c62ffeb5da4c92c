#pragma once

#include <fmt/format.h>

#include <functional>
#include <span>

#include "runtime/io/table_output.h"

namespace bwchain {

using TextBuffer = fmt::memory_buffer;

std::vector<const Field*> visible_fields(const Schema& schema);

/// Is given some rows, and the number of the worker that it runs on.
using VisitRows = std::function<void(std::span<const Row> rows, unsigned worker)>;
using FormatRows = std::function<void(std::span<const Row> rows, TextBuffer& text)>;

/// On all workers, in no order.
void visit_rows(const ReadableTable& table, const Workers& workers, const VisitRows& visit);

/// Formats on all workers and gives `out` the text in order. A worker holds at most the text of one piece.
void write_rows(const ReadableTable& table, const Workers& workers, const FormatRows& format, const TextSink& out);

}  // namespace bwchain
