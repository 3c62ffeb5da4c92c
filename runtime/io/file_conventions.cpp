#include "runtime/io/file_conventions.h"

namespace bwchain {
namespace {

bool is_number(Type type) { return type.is_number(); }
bool is_dated(Type type) { return type.kind == Kind::date || type.kind == Kind::timestamp; }

bool depends_on_mark(std::string_view cell, Type type) {
  return is_number(type) && (cell.contains('.') || cell.contains(','));
}

bool depends_on_order(std::string_view cell, Type type) { return is_dated(type) && needs_date_order(cell); }

}  // namespace

template <typename Convention>
Convention FileConventions::seek(Proof<Convention>& proof, Wants wants, Convention (*proven_by)(std::string_view)) {
  std::call_once(proof.is_sought, [&] {
    std::string shown;
    const std::uint64_t line = search_(wants, [&](std::string_view cell) {
      proof.convention = proven_by(cell);
      if (proof.convention != Convention::unknown) shown = shown_cell(cell);
      return !shown.empty();
    });
    if (line != 0) proof.evidence = fmt::format("{} in {} {}", shown, unit_, line);
  });
  return proof.convention;
}

void FileConventions::settle(CellConventions& known, std::string_view cell, Type type) {
  if (known.decimal == DecimalMark::unknown && depends_on_mark(cell, type)) {
    known.decimal = seek(mark_, is_number, proven_decimal_mark);
    if (known.decimal == DecimalMark::unknown) known.decimal = without_proof_;
  }
  if (known.date_order == DateOrder::unknown && depends_on_order(cell, type)) {
    known.date_order = seek(order_, is_dated, proven_date_order);
  }
}

std::string FileConventions::advice(std::string_view cell, Type type) const {
  if (stated_.decimal == DecimalMark::unknown && depends_on_mark(cell, type)) {
    const DecimalMark own = proven_decimal_mark(cell);
    if (own != DecimalMark::unknown && own != mark_.convention && !mark_.evidence.empty()) {
      return fmt::format(", which {} proves for this file", mark_.evidence);
    }
    if (own == DecimalMark::unknown && mark_.evidence.empty() && parse_decimal(cell, DecimalMark::point)) {
      return R"(; no number in the file proves its decimal mark, so state `decimal: "."` or `decimal: ","`)";
    }
  }
  if (stated_.date_order == DateOrder::unknown && depends_on_order(cell, type)) {
    const DateOrder own = proven_date_order(cell);
    if (order_.evidence.empty() && parse_timestamp(cell, DateOrder::day_first)) {
      return R"(; no date in the file proves the order, so state `date: "DD/MM/YYYY"` or `date: "MM/DD/YYYY"`)";
    }
    if (own != DateOrder::unknown && own != order_.convention) {
      return fmt::format("; the order of day and month is that of {}", order_.evidence);
    }
  }
  return {};
}

}  // namespace bwchain
