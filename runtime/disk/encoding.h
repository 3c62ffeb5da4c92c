#pragma once

#include <bit>
#include <unordered_map>

#include "runtime/disk/outline.h"
#include "runtime/disk/segment_file.h"
#include "runtime/storage/state.h"

/// The catalog's blobs; docs/format.md has the encoding. A later format may add members at the end of a list below, and
/// reads them as initial where an earlier one has written none.
namespace bwchain {

template <typename T, typename Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;

void members(MaybeConst<Type> auto& t, auto& each) { each(t.kind, t.scale, t.length, t.alpha); }
void members(MaybeConst<Declaration::StoredField> auto& f, auto& each) {
  each(f.name, f.type, f.is_key, f.aggregation, f.keeps_sign, f.time_dependent, f.hidden);
}
void members(MaybeConst<Declaration> auto& d, auto& each) { each(d.kind, d.delta, d.fields); }
void members(MaybeConst<Outline::Route> auto& r, auto& each) { each(r.source, r.stack); }
void members(MaybeConst<Outline> auto& o, auto& each) { each(o.own, o.dtps); }
void members(MaybeConst<SegmentPlace> auto& p, auto& each) {
  each(p.blocks, p.file, p.directory, p.rows, p.bytes, p.checksum);
}
void members(MaybeConst<Layer> auto& l, auto& each) {
  each(l.records, l.index, l.superseded, l.record_count, l.table_rows);
}
void members(MaybeConst<Selection> auto& s, auto& each) { each(s.load, s.filter, s.upstream); }
void members(MaybeConst<Part> auto& p, auto& each) { each(p.records, p.contributor, p.selection, p.takes_back); }
void members(MaybeConst<LoadedFile> auto& f, auto& each) {
  each(f.path, f.size, f.modified, f.ends, f.rows, f.layout, f.first_hash, f.hash_sum);
}
void members(MaybeConst<DtpState> auto& d, auto& each) {
  each(d.position, d.filter, d.errors, d.totals, d.contributor);
}
void members(MaybeConst<Activation> auto& a, auto& each) {
  each(a.number, a.time, a.before, a.after, a.changes, a.is_purged);
}
void members(MaybeConst<Request> auto& r, auto& each) {
  each(r.number, r.mode, r.status, r.rows, r.started, r.seconds, r.message, r.parts, r.is_purged, r.is_complete,
       r.may_empty_snapshot, r.files, r.hides, r.dtp, r.dtp_before, r.source_position, r.writer, r.written_fields,
       r.replaces_totals, r.activation, r.spared_keys, r.pointer, r.window, r.receipt, r.destination, r.has_arrived,
       r.sends_again);
}
void members(MaybeConst<Subscription> auto& s, auto& each) { each(s.position, s.kept_after); }
/// Its requests and activations have rows of their own.
void members(MaybeConst<ObjectState> auto& s, auto& each) {
  each(s.dtps, s.active, s.writers, s.compressed, s.last_batch, s.subscriptions);
}

using LayerPtr = std::shared_ptr<const Layer>;

template <typename T>
concept IsNumber = std::integral<T> || std::is_enum_v<T>;

class Encoder {
 public:
  /// Ends in a checksum. Every segment has its place by now, and every layer its id.
  template <typename T>
  static std::string encode(const T& value) {
    Encoder encoder;
    encoder.put(value);
    return encoder.sealed();
  }

  template <typename... Values>
  void operator()(const Values&... values) {
    Encoder list;
    (list.put(values), ...);
    put(list.bytes_);
  }

 private:
  std::string sealed();
  void put_number(std::uint64_t number);

  template <typename T>
  void put(const T& value) {
    if constexpr (IsNumber<T>) {
      put_number(static_cast<std::uint64_t>(value));
    } else if constexpr (std::same_as<T, double>) {
      put_number(std::bit_cast<std::uint64_t>(value));
    } else if constexpr (std::same_as<T, SegmentPtr>) {
      put(value != nullptr);
      if (value) put(value->place().value_or(SegmentPlace{}));
    } else if constexpr (std::same_as<T, LayerPtr>) {
      put(value->id);
    } else if constexpr (std::same_as<T, std::string>) {
      put(value.size());
      bytes_ += value;
    } else if constexpr (requires { value.second; }) {
      put(value.first);
      put(value.second);
    } else if constexpr (std::ranges::range<T>) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else {
      members(value, *this);
    }
  }

  std::string bytes_;
};

/// Decodes the blobs of one object, so that those which name the same segment or layer share it.
class Decoder {
 public:
  /// `catalog` is the file that a message blames.
  Decoder(SegmentFolder& folder, std::string catalog) : folder_(folder), catalog_(std::move(catalog)) {}

  template <typename T>
  void decode(std::string_view blob, T& value) {
    rest_ = unsealed(blob);
    get(value);
  }

  template <typename... Values>
  void operator()(Values&... values) {
    const std::string_view list = take(number());
    const std::string_view after = std::exchange(rest_, list);
    ((rest_.empty() ? void() : get(values)), ...);
    rest_ = after;
  }

  std::unordered_map<std::int64_t, LayerPtr> layers;

 private:
  std::string_view unsealed(std::string_view blob) const;
  std::uint64_t number();
  std::string_view take(std::size_t size);
  SegmentPtr segment();
  LayerPtr layer();
  [[noreturn]] void refuse() const;

  template <typename T>
  void get(T& value) {
    if constexpr (IsNumber<T>) {
      value = static_cast<T>(number());
    } else if constexpr (std::same_as<T, double>) {
      value = std::bit_cast<double>(number());
    } else if constexpr (std::same_as<T, SegmentPtr>) {
      value = segment();
    } else if constexpr (std::same_as<T, LayerPtr>) {
      value = layer();
    } else if constexpr (std::same_as<T, std::string>) {
      value = take(number());
    } else if constexpr (requires { typename T::mapped_type; }) {
      for (std::uint64_t count = number(); count > 0; --count) get(value[std::string(take(number()))]);
    } else if constexpr (std::ranges::range<T>) {
      value.resize(std::min<std::size_t>(number(), rest_.size()));
      for (auto& item : value) get(item);
    } else {
      members(value, *this);
    }
  }

  SegmentFolder& folder_;
  std::string catalog_;
  std::string_view rest_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, SegmentPtr> segments_;
};

}  // namespace bwchain
