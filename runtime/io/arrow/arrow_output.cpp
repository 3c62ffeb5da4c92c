#include "runtime/io/arrow/arrow_output.h"

#include <algorithm>
#include <array>
#include <memory>

#include "compiler/program/values.h"
#include "stdlib/primitives/calendar.h"

namespace bwchain {
namespace {

/// What an exported struct points to. Each child has its own, since a consumer may move children out.
template <typename Struct>
struct Holdings {
  std::vector<Owned<Struct>> children;
  std::vector<Struct*> pointers;
  std::string format;
  std::string name;
  std::array<Buffer, 3> buffers;
  std::array<const void*, 3> addresses{};

  char* allocate(std::size_t number, std::size_t size) {
    buffers[number] = allocate_buffer(size);
    addresses[number] = buffers[number].get();
    return buffers[number].get();
  }
};

template <typename Struct>
Holdings<Struct>& give_holdings(Owned<Struct>& owner, std::vector<Owned<Struct>> children = {}) {
  auto* const holdings = new Holdings<Struct>{std::move(children)};
  owner.private_data = holdings;
  owner.release = [](Struct* released) {
    delete static_cast<Holdings<Struct>*>(released->private_data);
    released->release = nullptr;
  };
  for (Struct& child : holdings->children) holdings->pointers.push_back(&child);
  owner.n_children = std::ssize(holdings->pointers);
  owner.children = holdings->pointers.data();
  return *holdings;
}

Owned<ArrowSchema> make_schema(std::string format, std::string name, std::vector<Owned<ArrowSchema>> children = {}) {
  Owned<ArrowSchema> schema;
  Holdings<ArrowSchema>& holdings = give_holdings(schema, std::move(children));
  schema.format = (holdings.format = std::move(format)).c_str();
  schema.name = (holdings.name = std::move(name)).c_str();
  return schema;
}

std::string arrow_format(Type type) {
  switch (type.kind) {
    case Kind::boolean: return "b";
    case Kind::integer: return "l";
    case Kind::fixed: return fmt::format("d:{},{}", type.length, type.scale);
    case Kind::real: return "g";
    case Kind::date: return "tdD";
    case Kind::time: return "ttu";
    case Kind::timestamp: return "tsu:UTC";
    default: return "u";
  }
}

bool is_null_when_initial(Type type) { return type.kind == Kind::date || type.kind == Kind::timestamp; }

class ColumnFiller {
 public:
  ColumnFiller(const Field& field, std::span<const Row> rows, Owned<ArrowArray>& array)
      : field_(field), rows_(rows), array_(array), holdings_(give_holdings(array)) {}

  void fill(Type type) {
    array_.length = std::ssize(rows_);
    array_.buffers = holdings_.addresses.data();
    array_.n_buffers = type.is_text() ? 3 : 2;
    if (is_null_when_initial(field_.type)) array_.null_count = array_.length - fill_with_truths(0);
    switch (type.kind) {
      case Kind::boolean: fill_with_truths(1); return;
      case Kind::integer: return fill_values([](Datum value) { return value.integer(); });
      case Kind::real: return fill_values([](Datum value) { return value.real; });
      case Kind::fixed:
        if (field_.type.kind == Kind::fixed) return fill_values([](Datum value) { return value.number; });
        return fill_values([&](Datum value) { return rescale(value.decimal(field_.type), type.scale).value(); });
      case Kind::date:
        return fill_values(
            [](Datum value) { return static_cast<std::int32_t>(value.number) - std::to_underlying(Date::unix_epoch); });
      case Kind::time: return fill_values([](Datum value) { return value.integer() * microseconds_per_second; });
      case Kind::timestamp:
        return fill_values(
            [](Datum value) { return value.integer() - std::to_underlying(midnight_of(Date::unix_epoch)); });
      default: return field_.type.is_text() ? fill_texts() : fill_printed();
    }
  }

 private:
  /// Sets a bit for each value that is not zero, and counts them.
  std::int64_t fill_with_truths(std::size_t buffer) {
    const std::size_t size = (rows_.size() + 7) / 8;
    auto* const bits = static_cast<std::uint8_t*>(std::memset(holdings_.allocate(buffer, size), 0, size));
    std::int64_t count = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const bool is_set = read_field(field_, rows_[row]).number != 0;
      bits[row / 8] |= is_set << row % 8;
      count += is_set;
    }
    return count;
  }

  template <typename Convert>
  [[gnu::flatten]] void fill_values(Convert convert) {
    constexpr std::size_t width = sizeof(convert(Datum()));
    char* to = holdings_.allocate(1, rows_.size() * width);
    for (const Row& row : rows_) store(std::exchange(to, to + width), convert(read_field(field_, row)));
  }

  /// `end_after` gives where a row's text ends.
  template <typename EndAfter>
  [[gnu::flatten]] void fill_offsets(EndAfter end_after) {
    char* to = holdings_.allocate(1, (rows_.size() + 1) * sizeof(std::int32_t));
    store(to, std::int32_t{0});
    for (const Row& row : rows_) store(to += sizeof(std::int32_t), static_cast<std::int32_t>(end_after(row)));
  }

  void fill_texts() {
    std::size_t size = 0;
    fill_offsets([&](const Row& row) { return size += read_field(field_, row.record).text().size(); });
    char* to = holdings_.allocate(2, size);
    for (const Row& row : rows_) to = std::ranges::copy(read_field(field_, row.record).text(), to).out;
  }

  void fill_printed() {
    std::string text;
    fill_offsets([&](const Row& row) {
      print_value(text, read_field(field_, row), field_.type);
      return text.size();
    });
    std::ranges::copy(text, holdings_.allocate(2, text.size()));
  }

  const Field& field_;
  std::span<const Row> rows_;
  ArrowArray& array_;
  Holdings<ArrowArray>& holdings_;
};

}  // namespace

Owned<ArrowSchema> make_arrow_schema(std::span<const OutputColumn> columns) {
  std::vector<Owned<ArrowSchema>> children;
  for (const auto& [field, type] : columns) {
    children.push_back(make_schema(arrow_format(type), field->name));
    if (is_null_when_initial(field->type)) children.back().flags = ARROW_FLAG_NULLABLE;
  }
  return make_schema("+s", "", std::move(children));
}

Owned<ArrowArray> make_arrow_batch(std::span<const OutputColumn> columns, std::span<const Row> rows) {
  std::vector<Owned<ArrowArray>> children;
  for (const auto& [field, type] : columns) ColumnFiller(*field, rows, children.emplace_back()).fill(type);
  Owned<ArrowArray> batch;
  batch.buffers = give_holdings(batch, std::move(children)).addresses.data();
  batch.n_buffers = 1;
  batch.length = std::ssize(rows);
  return batch;
}

}  // namespace bwchain
