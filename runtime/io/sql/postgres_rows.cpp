#include "runtime/io/sql/postgres_rows.h"

#include <array>
#include <bit>
#include <deque>
#include <limits>
#include <ranges>
#include <span>

#include "compiler/program/record.h"

namespace bwchain {
namespace {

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

/// An `ArrowSchema` or `ArrowArray` whose columns can be changed while the original keeps its own.
template <typename Struct>
struct Overlay {
  struct Decimals {
    std::vector<std::int32_t> ends{0};
    std::string bytes;
    std::array<const void*, 3> buffers{};
  };

  /// `out` is the original at first, and then the overlay, which it owns.
  static Overlay& put_on(Struct& out) {
    auto* const overlay = new Overlay;
    static_cast<Struct&>(overlay->original) = out;
    for (const Struct* child : std::span(out.children, out.n_children)) {
      Struct& column = overlay->columns.emplace_back(*child);
      column.release = [](Struct* self) { self->release = nullptr; };
      overlay->children.push_back(&column);
    }
    out.children = overlay->children.data();
    out.private_data = overlay;
    out.release = [](Struct* self) {
      delete static_cast<Overlay*>(self->private_data);
      self->release = nullptr;
    };
    return *overlay;
  }

  Owned<Struct> original;
  std::deque<Struct> columns;
  std::vector<Struct*> children;
  std::deque<Decimals> decimals;
};

void encode_decimals(ArrowArray& column, int scale, Overlay<ArrowArray>::Decimals& out) {
  const char* const numbers = static_cast<const char*>(column.buffers[1]) + column.offset * sizeof(Int128);
  for (std::int64_t row = 0; row < column.length; ++row) {
    const auto number = load<Int128>(numbers + row * sizeof(Int128));
    const Int128 magnitude = number < 0 ? -number : number;
    if (magnitude <= std::numeric_limits<std::uint64_t>::max()) {
      append_numeric(out.bytes, static_cast<std::uint64_t>(magnitude), number < 0, scale);
    } else {
      append_numeric(out.bytes, magnitude, number < 0, scale);
    }
    out.ends.push_back(static_cast<std::int32_t>(out.bytes.size()));
  }
  out.buffers = {nullptr, out.ends.data(), out.bytes.data()};
  column = {.length = column.length,
            .n_buffers = std::ssize(out.buffers),
            .buffers = out.buffers.data(),
            .release = column.release};
}

struct Encoder {
  static Encoder& of(ArrowArrayStream* stream) { return *static_cast<Encoder*>(stream->private_data); }

  int describe(ArrowSchema& out) {
    if (const int status = source.get_schema(&source, &out)) return status;
    auto& overlay = Overlay<ArrowSchema>::put_on(out);
    for (auto&& [column, name, type] : std::views::zip(overlay.columns, names, types)) {
      column.name = name.c_str();
      if (type.kind == Kind::fixed) column.format = "z";
      if (type.kind == Kind::time) column.format = "l";
    }
    return 0;
  }

  int next(ArrowArray& out) {
    if (const int status = source.get_next(&source, &out); status != 0 || !out.release) return status;
    auto& overlay = Overlay<ArrowArray>::put_on(out);
    for (auto&& [column, type] : std::views::zip(overlay.columns, types)) {
      if (type.kind == Kind::fixed) encode_decimals(column, type.scale, overlay.decimals.emplace_back());
    }
    return 0;
  }

  Owned<ArrowArrayStream> source;
  std::vector<std::string> names;
  std::vector<Type> types;
};

}  // namespace

Owned<ArrowArrayStream> postgres_rows(ArrowExport& rows, std::vector<std::string> names) {
  Owned<ArrowArrayStream> stream;
  stream.private_data = new Encoder{rows.stream(), std::move(names), rows.column_types()};
  stream.get_schema = [](ArrowArrayStream* self, ArrowSchema* out) { return Encoder::of(self).describe(*out); };
  stream.get_next = [](ArrowArrayStream* self, ArrowArray* out) { return Encoder::of(self).next(*out); };
  stream.get_last_error = [](ArrowArrayStream* self) {
    ArrowArrayStream& source = Encoder::of(self).source;
    return source.get_last_error(&source);
  };
  stream.release = [](ArrowArrayStream* self) {
    delete &Encoder::of(self);
    self->release = nullptr;
  };
  return stream;
}

}  // namespace bwchain
