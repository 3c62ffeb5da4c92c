#pragma once

#include <span>

#include "compiler/check/influence.h"
#include "compiler/explain/subject.h"

namespace bwchain::explaining {

/// Something that a value is made from.
struct Origin {
  std::string text;  ///< "items.netwr", "lookup rates.rate", "the clock"
  Column column;     ///< Where the trail goes on, if it does.
  bool is_lookup = false;
};

/// One way in which a field gets its value.
struct Derivation {
  std::string by;    ///< "items -> orders", "select"
  std::string rule;  ///< As the script has it.
  Span span;
  std::vector<Origin> origins;
};

/// Follows fields back through transformations, selects and extractors.
class Lineage {
 public:
  explicit Lineage(const Program& program);

  /// Null if the transformation does not write that field of its target.
  const Derivation* derivation(const Transformation& transformation, const Field& field);
  std::vector<const Derivation*> derivations(Column column);

 private:
  using Derivations = std::vector<std::optional<Derivation>>;

  check::Influence cause_for(check::Cause::Kind kind, const std::string& name, Column column);
  check::TableInfluence fields_of(std::string_view name, const Schema& schema, const Object* object,
                                  check::Cause::Kind kind);
  check::TableInfluence read(const ir::Node& node, bool scans_its_source);
  check::TableInfluence result_of(const ir::Function& query, bool scans_its_source);
  std::vector<Origin> origins_of(const check::Influence& influence) const;
  Derivations derive(const Transformation& transformation);
  Derivations derive(const Object& object);

  std::multimap<const Object*, const Transformation*> writers_;
  std::map<std::string, Column> columns_;  ///< By the names of causes.
  std::map<const Transformation*, Derivations> of_transformations_;
  std::map<const Object*, Derivations> of_objects_;
  std::map<std::pair<const ir::Function*, bool>, check::TableInfluence> of_queries_;
};

}  // namespace bwchain::explaining
