#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/program/ir.h"

namespace bwchain {

struct Chain;
struct Dtp;
struct System;

/// The catalog stores these numbers.
enum class ObjectKind : std::uint8_t {
  datasource,
  datastore,
  write_optimized,
  direct,
  cube,
  characteristic,
  texts,
  hierarchy,
  infosource,
  virtual_provider,
  view,
  open_hub,
  application_table,
  extractor,
  idocs,
};

enum class DeltaKind : std::uint8_t { full, only_new, abr, aim, add };

/// How a DataSource's records spell their mode.
enum class ModeSpelling : std::uint8_t { bw, odp, datasphere };

/// Something that a script can read.
struct Table {
  enum class Facet : std::uint8_t {
    content,
    inbound,
    change_log,
    requests,
    errors,
    query,
    runs,
    steps,
    log,
    setup,
    pending,
    queue,
    pointers
  };

  std::string name;
  Facet facet = Facet::content;
  const Object* object = nullptr;
  const Dtp* dtp = nullptr;             ///< For a DTP's own errors and requests.
  const ir::Function* query = nullptr;  ///< For a view, and a select that depends on no record.
  Schema schema;
  const Object* subscriber = nullptr;  ///< Whose queue or pointers they are; `object` is then its extractor.
  const Chain* chain = nullptr;        ///< For its runs, steps and log.
};

/// The arguments of a setting or a verb, each a kernel that gives one value.
using Arguments = std::map<std::string, const ir::Function*, std::less<>>;

/// Where a DataSource's data comes from, or where an export or an open hub goes.
struct Endpoint {
  enum class Format : std::uint8_t { push, csv, parquet, xlsx, json, xml, database, warehouse, extractor };

  Format format = Format::push;
  Span span;  ///< A relative path starts in the folder of its file.
  /// The unnamed ones are called `path`, `uri`, and `folder` and `object`.
  Arguments arguments;

  bool is_file() const { return format >= Format::csv && format <= Format::xml; }
};

/// How an extractor gets from postings to a delta.
struct Capture {
  enum class Method : std::uint8_t { none, queued, direct, unserialized, pointers };

  Method method = Method::none;
  std::optional<std::int64_t> application;
  std::int64_t seed = 1;
  /// The one table whose rows it sends as they are, if it has no select.
  const Object* table = nullptr;
  /// The tables of its select in which each row gives its results whatever the other rows of that table are.
  std::vector<const Object*> row_by_row;
};

struct Object {
  ObjectKind kind = ObjectKind::datastore;
  std::string name;
  Span span;

  /// Of its stored records. The schemas of its tables, and `package`, differ only in fields that take no bytes.
  Schema schema;
  /// As routines see its records: with `recordmode`.
  Schema package;
  std::map<Table::Facet, Table> tables;

  std::vector<const Dtp*> incoming;
  std::vector<const Dtp*> outgoing;
  /// What a view selects from, and what the DTPs into any other object read besides their sources.
  std::vector<const Object*> reads;
  /// Makes the rows of a package faulty that may not be written to it. Null if any row may.
  const ir::Function* write_check = nullptr;

  /// Of a DataSource or an open hub.
  Endpoint endpoint;

  // DataSources
  DeltaKind delta = DeltaKind::full;
  bool delta_is_declared = false;
  ModeSpelling modes = ModeSpelling::bw;
  const Field* mode_field = nullptr;
  const Field* counter_field = nullptr;  ///< ODP's, which completes its mode.
  const Field* delta_field = nullptr;    ///< Rises whenever a row of a generic delta changes.
  std::vector<std::uint32_t> order_by;

  // The source system. An extractor has a DataSource's fields and delta; its `reads` are its tables.
  const System* system = nullptr;
  const Object* extractor = nullptr;  ///< Of a DataSource.
  Capture capture;

  // DataStores and master data. The two fields are hidden, and the last numbers of a record.
  bool snapshot = false;
  const Field* writers = nullptr;  ///< A bit for each overwriting transformation that holds the row.
  const Field* feeds = nullptr;    ///< How many summed records have not been taken back.

  // Master data
  Type type;
  bool lowercase = false;
  bool checks_values = false;
  bool last_duplicate_wins = false;
  bool manual_activation = false;
  bool time_dependent = false;  ///< Then `date_from` is its last key field.
  const Object* compound = nullptr;
  const Object* owner = nullptr;  ///< Of texts and hierarchies.
  const Object* texts = nullptr;
  const Object* hierarchy = nullptr;

  const Table& content() const { return tables.at(Table::Facet::content); }

  bool is_master_data() const { return kind >= ObjectKind::characteristic && kind <= ObjectKind::hierarchy; }
  bool is_stored() const { return kind < ObjectKind::infosource || kind >= ObjectKind::open_hub; }
  /// Keeps its requests' records as they came.
  bool is_log() const {
    return kind == ObjectKind::datasource || kind == ObjectKind::write_optimized ||
           (kind >= ObjectKind::open_hub && kind != ObjectKind::application_table);
  }
  /// Holds one row for each key.
  bool is_keyed() const { return is_stored() && !is_log(); }
  bool has_change_log() const { return is_keyed() && kind != ObjectKind::cube && !system; }
  bool has_setup_table() const { return delta == DeltaKind::abr || delta == DeltaKind::add; }
  bool waits_for_activation() const { return kind == ObjectKind::datastore || manual_activation; }
};

/// A source system, or a mirror of one, which has the same parts.
struct System {
  std::string name;
  const System* original = nullptr;
  std::vector<const Object*> parts;  ///< Its IDocs first.

  const Object& idocs() const { return *parts.front(); }
  const Object& own(const Object& part) const {
    return *parts[std::ranges::find(part.system->parts, &part) - part.system->parts.begin()];
  }
};

struct Transformation {
  struct Stage {
    std::string name;
    const ir::Function* kernel = nullptr;
    bool makes_rows = false;    ///< Fills the result table, which the next stage gets as its package.
    bool changes_rows = false;  ///< Assigns to fields of its package.
    bool sees_package = false;  ///< What it does to one row may depend on the others.
    bool keeps_data = false;    ///< Has tables that live for a request, so packages must pass it in their order.
    /// Of a start, end or expert routine in ABAP, which gets its package as BW would hand it over.
    struct Abap {
      bool sets_modes = false;       ///< Otherwise a row has the mode of the one that it was made from.
      bool drops_by_values = false;  ///< By fields that a `D` record does not have.
      bool makes_keys = false;
    };
    std::optional<Abap> abap;
  };

  Span span;
  const Object* source = nullptr;
  const Object* target = nullptr;
  std::vector<Stage> stages;

  std::vector<bool> writes;  ///< By target field.
  /// Its `key` fields or, if it marks none, those that the target's key copies.
  std::vector<std::uint32_t> source_key;
  bool walks_groups = false;
  std::vector<std::pair<std::uint32_t, Span>> group_fields_read;
  std::vector<std::string> assumed_stable;  ///< Source fields, objects and "today".
};

struct Dtp {
  enum class Errors : std::uint8_t { abort, stack, hold };

  std::string name;
  Span span;
  const Object* source = nullptr;
  const Object* target = nullptr;
  std::vector<const Transformation*> path;  ///< More than one where InfoSources lie between.
  std::map<Table::Facet, Table> tables;

  bool full = false;
  const ir::Function* filter = nullptr;
  const ir::Function* selection = nullptr;  ///< Spells the filter out with the values that it has now.
  std::string filter_text;                  ///< The same, with only the values known at check time.
  Errors errors = Errors::abort;
  std::int64_t max_errors = 100;
  std::vector<std::uint32_t> group_by;
  std::optional<std::int64_t> package_size;
  bool by_request = false;
  bool keep_steps = false;

  // What the checker has worked out.
  bool has_before_images = false;
  bool has_after_images_only = false;
  bool has_complete_loads = false;
  std::vector<bool> writes;  ///< By target field; not one that only copies what an earlier step leaves unwritten.
  bool accumulates = false;  ///< Writes a sum, a minimum or a maximum.
  bool overwrites = false;   ///< The order of a key's records matters.
  std::vector<std::uint32_t> stack_key;
  std::vector<std::uint32_t> stable_fields;
  std::map<std::uint32_t, std::uint32_t> copies;  ///< Target fields that only copy a source field, and that field.
  std::vector<const Dtp*> rivals;                 ///< Whose filters no record of this one may match.

  const Transformation& last_step() const { return *path.back(); }

  /// Whether two records with one source key may lie in different semantic groups.
  bool groups_cut_across_keys() const {
    const std::vector<std::uint32_t>& key = path.front()->source_key;
    return !key.empty() &&
           std::ranges::any_of(group_by, [&](std::uint32_t field) { return !std::ranges::contains(key, field); });
  }
};

}  // namespace bwchain
