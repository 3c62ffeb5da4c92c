#pragma once

#include "runtime/infer/data_file.h"

/// Lists of fields from SAP's dictionary: the table DD03L, or the fields of a DataSource.
namespace bwchain::inference {

bool is_field_list(const DataFile& data);

/// A DataStore for each table that the list names, or a DataSource if it names none.
std::string declare_listed_tables(const DataFile& data);

}  // namespace bwchain::inference
