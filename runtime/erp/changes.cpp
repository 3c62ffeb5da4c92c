#include "runtime/erp/changes.h"

#include "compiler/program/values.h"
#include "runtime/store/change_log.h"
#include "runtime/store/reshape.h"

namespace bwchain {
namespace {

class Replacement final : public Fold {
 public:
  Result apply(const char* /*old*/, std::span<const Step> steps, Arena& /*arena*/) const override {
    return {stands_alone(steps.back()) ? steps.back().record : nullptr};
  }
  bool stands_alone(Step step) const override { return record_mode(step.record) != RecordMode::deletion; }
  bool is_visible_change(const char* old, const char* row) const override {
    return record_data(old) != record_data(row);
  }
};

/// Makes after images and deletions, or differences, of images. A pair lies within one piece.
class Conversion final : public ReadableTable {
 public:
  Conversion(std::shared_ptr<const ReadableTable> images, const Schema& schema, DeltaKind kind)
      : images_(std::move(images)), schema_(schema), kind_(kind) {}

  std::size_t piece_count() const override { return images_->piece_count(); }
  std::size_t rows_in(std::size_t piece) const override {
    std::vector<Row> rows;
    Arena scratch;
    read(piece, rows, scratch);
    return rows.size();
  }

  void read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const override {
    std::vector<Row> images;
    images_->read(piece, images, scratch);
    for (auto image = images.begin(); image != images.end(); ++image) {
      if (kind_ == DeltaKind::aim) {
        if (image->mode == RecordMode::reverse) {
          rows.push_back(
              {.record = record_with_key(schema_, record_key(image->record), scratch), .mode = RecordMode::deletion});
        } else if (image->mode != RecordMode::before) {
          rows.push_back(*image);
        }
        continue;
      }
      char* const record = copy_record(image->record, scratch);
      if (is_reversal(image->mode)) negate_key_figures(schema_, record);
      if (image->mode == RecordMode::before && add_if_alike(record, image[1].record)) ++image;
      rows.push_back({.record = record, .mode = image->mode == RecordMode::fresh ? image->mode : RecordMode::additive});
    }
  }

 private:
  /// Unless the two differ in more than their key figures, or a sum is not exact or does not fit.
  bool add_if_alike(char* negated, const char* after) const {
    std::vector<std::pair<const Field*, Datum>> sums;
    for (const Field& field : schema_.fields()) {
      const Datum a = read_field(field, negated);
      const Datum b = read_field(field, after);
      if (!field.is_key_figure()) {
        if (compare(a, b, field.type) != 0) return false;
      } else if (field.type == float_type || !holds(field.type, a.number + b.number)) {
        return false;
      } else {
        sums.emplace_back(&field, Datum::of_number(a.number + b.number));
      }
    }
    for (const auto& [field, sum] : sums) write_number(*field, negated, sum);
    return true;
  }

  std::shared_ptr<const ReadableTable> images_;
  const Schema& schema_;
  DeltaKind kind_;
};

}  // namespace

KeyedUpdate replace_rows(const KeyedTable& table, std::vector<SegmentPtr> records, SegmentSpace& space,
                         const Workers& workers) {
  return update_table(table, std::move(records), Replacement(), table.empty(), space, workers);
}

std::shared_ptr<const ReadableTable> images_of(const KeyedUpdate& update) {
  return std::make_shared<ChangeLog>(Activation{.after = update.table, .changes = update.changes}, nullptr);
}

SegmentPtr as_extracted(std::shared_ptr<const ReadableTable> rows, const Schema& from, const Object& extractor,
                        SegmentSpace& space, const Workers& workers) {
  const std::unique_ptr<SegmentWriter> writer = space.new_segment();
  reshape({.rows = std::move(rows)}, from, extractor.name, extractor, workers, *writer);
  return writer->finish();
}

SegmentPtr as_delta(std::shared_ptr<const ReadableTable> images, const Schema& from, const Object& extractor,
                    SegmentSpace& space, const Workers& workers) {
  if (extractor.delta != DeltaKind::abr)
    images = std::make_shared<Conversion>(std::move(images), from, extractor.delta);
  return as_extracted(std::move(images), from, extractor, space, workers);
}

}  // namespace bwchain
