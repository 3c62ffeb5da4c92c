#pragma once

#include <arrow/c/abi.h>

#include <optional>
#include <string_view>

#include "compiler/program/type.h"

namespace bwchain {

/// Names the extension of 16-byte values that count the nanoseconds since 1970, as no 64-bit timestamp can.
constexpr std::string_view wide_timestamp_extension = "bwchain.nanoseconds";

/// What the format of an Arrow column means to a reader.
struct ArrowType {
  enum class Family : std::uint8_t {
    unreadable,
    null,
    boolean,
    signed_integer,
    unsigned_integer,
    decimal,
    real,
    date,
    time,
    timestamp,
    uuid,
    text,  ///< Binary too, as are the next two. Its width is that of an offset.
    text_view,
    fixed_text,
  };

  static ArrowType of(const ArrowSchema& column);

  bool is_text() const { return family >= Family::text; }

  /// The type that holds its values, and nothing for text or a decimal that only its values can size.
  std::optional<Type> declared() const;

  Family family = Family::unreadable;
  std::uint32_t width = 0;
  int digits = 0;
  /// Of a decimal, or of the seconds that a time, a timestamp or a date of eight bytes counts.
  int scale = 0;
  bool has_zone = false;
  /// Of the indices of a dictionary, whose values the rest describes; else zero.
  std::uint32_t index_width = 0;
  /// What an unreadable one holds: "lists".
  std::string_view contents;
};

}  // namespace bwchain
