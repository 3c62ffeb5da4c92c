#include "runtime/io/sql/sql_table.h"

namespace bwchain {

std::string SqlTable::name() const { return table; }

ReadSummary read_sql(const SqlTable& /*table*/, const FileOptions& /*options*/,
                     const std::optional<LowerBound>& /*bound*/, const Reading& /*reading*/) {
  throw ProcessError("this version cannot read databases");
}

std::unique_ptr<SqlWriter> write_sql(const SqlTable& /*table*/, const Workers& /*workers*/) {
  throw ProcessError("this version cannot write databases");
}

}  // namespace bwchain
