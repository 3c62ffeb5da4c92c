#pragma once

#include "compiler/program/objects.h"

namespace bwchain {

/// As much of a declaration as stored records depend on.
struct Declaration {
  struct StoredField {
    std::string name;
    Type type;
    bool is_key = false;
    Aggregation aggregation = Aggregation::overwrite;
    bool keeps_sign = false;
    bool time_dependent = false;
    bool hidden = false;

    bool operator==(const StoredField&) const = default;
  };

  ObjectKind kind = ObjectKind::datasource;
  DeltaKind delta = DeltaKind::full;
  std::vector<StoredField> fields;

  Declaration() = default;
  Declaration(const Object& object, const Schema& schema);
  bool operator==(const Declaration&) const = default;

  Schema schema() const;
};

/// What an object's stored state was written under: its own declaration, and the DTPs that have led to it.
struct Outline {
  struct Route {
    std::string source;
    Declaration stack;  ///< Of the records in its error stack.

    bool operator==(const Route&) const = default;
  };

  Declaration own;
  std::map<std::string, Route, std::less<>> dtps;

  Outline() = default;
  explicit Outline(const Object& object);

  /// The DTPs from `source` that this outline has and `other` has not.
  std::vector<std::string> dtps_missing_from(const Outline& other, std::string_view source) const;

  /// Whether a state written under this outline can be used, as it is, under `now`.
  bool suits(const Outline& now) const;

  /// Takes on `now`, and keeps the DTPs that only other scripts have.
  void take_on(const Outline& now);
};

}  // namespace bwchain
