#pragma once

#include "runtime/infer/data_file.h"

namespace bwchain::inference {

/// Reads the file twice: to see its values, and to prove that the DataSource loads them.
std::string declare_data_source(const DataFile& data);

}  // namespace bwchain::inference
