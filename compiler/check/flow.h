#pragma once

#include "compiler/check/influence.h"

namespace bwchain::check {

/// What the records of a DTP can be.
struct Sends {
  bool before_images = false;
  bool after_images_only = false;
  bool differences = false;
  bool each_record_once = true;
  bool complete_loads = false;
  bool unordered = false;
  bool undeclared = false;  ///< `full` only because nothing else was said.

  void join(const Sends& other);
  bool operator==(const Sends&) const = default;
};

/// A write-optimized store passes records on as it got them, with the marks of the rules that made them.
class Relays {
 public:
  explicit Relays(std::span<Dtp* const> dtps);

  Sends sends(const Dtp& dtp) const;
  /// The package as it leaves `source`.
  TableInfluence extracted(const Object& source) const;

 private:
  struct Relay {
    Sends sends;
    TableInfluence package;
  };

  /// Whether that has changed what its target passes on.
  bool take_in(const Dtp& dtp);

  std::map<const Object*, Relay> relays_;
};

/// A DTP with all that its rules do to a record.
struct Flow {
  Flow(const Dtp& dtp, const Relays& relays);

  bool is_stable(const Cause& cause) const;
  /// Whether the cause is a source field that may differ between two records with the same key.
  bool may_change(const Cause& cause) const;
  bool is_key_figure(const Cause& cause) const;

  /// The fields of the target that it writes and that meet `test`.
  template <typename Test>
  std::vector<const Field*> written(const Test& test) const {
    std::vector<const Field*> fields;
    for (const Field& field : dtp.target->schema.fields()) {
      if (writes[dtp.target->schema.index_of(field)] && std::invoke(test, field)) fields.push_back(&field);
    }
    return fields;
  }
  const Influence& of(const Field& target_field) const {
    return result.fields[dtp.target->schema.index_of(target_field)];
  }

  const Dtp& dtp;
  Sends sends;
  Influence filter;
  TableInfluence result;
  std::vector<bool> writes;
};

/// Fills in what the runtime needs to know of a DTP's flow.
void record_findings(const Flow& flow, Dtp& dtp);

}  // namespace bwchain::check
