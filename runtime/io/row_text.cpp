#include "runtime/io/row_text.h"

namespace bwchain {
namespace {

/// A cache line of its own keeps workers from slowing each other down.
struct alignas(64) Desk {
  std::vector<Row> rows;
  Arena scratch;
  TextBuffer text;

  std::span<const Row> read(const ReadableTable& table, std::size_t piece) {
    rows.clear();
    scratch.clear();
    table.read(piece, rows, scratch);
    return rows;
  }
};

}  // namespace

std::vector<const Field*> visible_fields(const Schema& schema) {
  std::vector<const Field*> fields;
  for (const Field& field : schema.fields()) {
    if (!field.hidden) fields.push_back(&field);
  }
  return fields;
}

void visit_rows(const ReadableTable& table, const Workers& workers, const VisitRows& visit) {
  std::vector<Desk> desks(workers.count());
  workers.run(table.piece_count(),
              [&](std::size_t piece, unsigned worker) { visit(desks[worker].read(table, piece), worker); });
}

void write_rows(const ReadableTable& table, const Workers& workers, const FormatRows& format, const TextSink& out) {
  std::vector<Desk> desks(workers.count());
  Turnstile turnstile;
  std::size_t pieces_written = 0;
  workers.run(table.piece_count(), [&](std::size_t piece, unsigned worker) {
    Turnstile::Turn turn(turnstile, piece);
    Desk& desk = desks[worker];
    desk.text.clear();
    format(desk.read(table, piece), desk.text);
    turn.enter();
    // Nothing may follow the gap that a failed piece leaves.
    if (pieces_written != piece) return;
    if (desk.text.size() > 0) out({desk.text.data(), desk.text.size()});
    ++pieces_written;
  });
}

}  // namespace bwchain
