#include "compiler/program/modes.h"

#include <fmt/ranges.h>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

/// Sources of after images count their changes as they like: SLT gives an update 0, and a key-only delete -1.
RecordMode odp_mode(char letter, Int128 counter, DeltaKind delta) {
  const bool has_after_images_only = delta == DeltaKind::aim;
  if (letter == 'C') return RecordMode::fresh;
  if (letter == 'D') return has_after_images_only || counter == 0 ? RecordMode::deletion : RecordMode::reverse;
  if (counter < 0) return RecordMode::before;
  return counter == 0 && !has_after_images_only ? RecordMode::additive : RecordMode::after;
}

/// B comes only when a row leaves the replication's filter, and M when it is archived: a full load would lack both.
RecordMode datasphere_mode(char letter) {
  if (letter == 'I') return RecordMode::fresh;
  return std::string_view("LUA").contains(letter) ? RecordMode::after : RecordMode::deletion;
}

}  // namespace

Outcome<RecordMode> spelt_mode(const Object& source, const Schema& schema, const char* record) {
  const auto value_of = [&](const Field& field) { return read_field(schema[source.schema.index_of(field)], record); };
  const Field& field = *source.mode_field;
  if (source.modes == ModeSpelling::bw) return static_cast<RecordMode>(value_of(field).number);
  const std::string_view letter = value_of(field).text();
  if (letter.empty()) return RecordMode::after;
  if (letter.size() > 1 || !field.letters.contains(letter))
    return fault("{}: {} is none of {}", field.name, shown_cell(letter), fmt::join(field.letters, ", "));
  if (source.modes == ModeSpelling::datasphere) return datasphere_mode(letter.front());
  return odp_mode(letter.front(), value_of(*source.counter_field).number, source.delta);
}

}  // namespace bwchain
