#pragma once

#include "runtime/storage/keyed_update.h"
#include "runtime/store/deliveries.h"

/// What a posting does to a table, and how an extractor tells of it.
namespace bwchain {

/// Each record takes the place of its key's row, or removes that if its mode is `D`.
KeyedUpdate replace_rows(const KeyedTable& table, std::vector<SegmentPtr> records, SegmentSpace& space,
                         const Workers& workers);

/// As before, after, new and reverse images with their true values.
std::shared_ptr<const ReadableTable> images_of(const KeyedUpdate& update);

/// The rows, of the schema `from`, in the extractor's own.
SegmentPtr as_extracted(std::shared_ptr<const ReadableTable> rows, const Schema& from, const Object& extractor,
                        SegmentSpace& space, const Workers& workers);

/// The same for images, of which it makes what the extractor's kind of delta sends.
SegmentPtr as_delta(std::shared_ptr<const ReadableTable> images, const Schema& from, const Object& extractor,
                    SegmentSpace& space, const Workers& workers);

}  // namespace bwchain
