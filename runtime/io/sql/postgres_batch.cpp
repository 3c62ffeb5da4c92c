#include "runtime/io/sql/postgres_batch.h"

#include <bit>
#include <limits>

#include "compiler/program/record.h"

namespace bwchain {
namespace {

template <typename Struct>
Struct view_of(Struct original) {
  original.release = [](Struct* view) { view->release = nullptr; };
  return original;
}

/// The form of `numeric_send`: the count of digits in base 10,000, the weight of the first, the sign, the scale, and
/// the digits, each in 16 bits with the high byte first. The server drops zeros at either end.
template <typename Unsigned>
void append_numeric(std::string& out, Unsigned magnitude, bool is_negative, int scale) {
  constexpr unsigned base = 10'000;
  constexpr std::uint16_t minus = 0x4000;
  constexpr std::array<unsigned, 4> powers{1, 10, 100, 1000};

  std::array<std::uint16_t, 16> words{};
  auto first = words.end();
  const auto prepend = [&](auto word) { *--first = std::byteswap(static_cast<std::uint16_t>(word)); };
  if (const int odd = scale % 4; odd != 0) {
    prepend(magnitude % powers[odd] * powers[4 - odd]);
    magnitude /= powers[odd];
  }
  for (; magnitude != 0; magnitude /= base) prepend(magnitude % base);
  const auto digits = words.end() - first;
  prepend(scale);
  prepend(is_negative ? minus : 0);
  prepend(digits - (scale + 3) / 4 - 1);
  prepend(digits);
  out.append(reinterpret_cast<const char*>(&*first), (words.end() - first) * sizeof *first);
}

}  // namespace

void PostgresBatch::Column::encode_decimals(int scale) {
  const char* const numbers = static_cast<const char*>(values.buffers[1]) + values.offset * sizeof(Int128);
  ends.push_back(0);
  for (std::int64_t row = 0; row < values.length; ++row) {
    const auto number = load<Int128>(numbers + row * sizeof(Int128));
    const Int128 magnitude = number < 0 ? -number : number;
    if (magnitude <= std::numeric_limits<std::uint64_t>::max()) {
      append_numeric(bytes, static_cast<std::uint64_t>(magnitude), number < 0, scale);
    } else {
      append_numeric(bytes, magnitude, number < 0, scale);
    }
    ends.push_back(static_cast<std::int32_t>(bytes.size()));
  }
  buffers = {nullptr, ends.data(), bytes.data()};
  values = view_of(ArrowArray{.length = values.length, .n_buffers = std::ssize(buffers), .buffers = buffers.data()});
  schema.format = "z";
}

PostgresBatch::PostgresBatch(const ArrowSchema& schema, const ArrowArray& batch, std::span<const Type> types)
    : schema(view_of(schema)), batch(view_of(batch)) {
  for (std::size_t index = 0; index < types.size(); ++index) {
    Column& column = columns_.emplace_back(view_of(*schema.children[index]), view_of(*batch.children[index]));
    if (types[index].kind == Kind::fixed) column.encode_decimals(types[index].scale);
    if (types[index].kind == Kind::time) column.schema.format = "l";
    schemas_.push_back(&column.schema);
    arrays_.push_back(&column.values);
  }
  this->schema.children = schemas_.data();
  this->batch.children = arrays_.data();
}

}  // namespace bwchain
