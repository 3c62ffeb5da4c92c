#include "tests/unit/io/sample_files.h"

namespace bwchain {
namespace {

const Field faults{.name = std::string(fault_field_name), .type = string_type, .hidden = true};
const Schema items({{"doc", int_type, Place::key}, {"net", Type::fixed(9, 2)}, {"day", date_type}, faults});

TEST_CASE("a faulty row becomes a record with its sound cells and its causes") {
  const std::string rows = reading_of("doc,net,day\n1,x,2026-03-02\n2,1.234,31/31/2026\n3,5\n4,6,\n", items);
  CHECK_THAT(rows, ContainsSubstring("1|0.00|2026-03-02|net: `x` is not a number (") &&
                       ContainsSubstring("/2|0.00||net: `1.234` has more decimal places") &&
                       ContainsSubstring("line 3)\nday: `31/31/2026` is not a date") &&
                       ContainsSubstring("line 4: the row has 2 cells instead of 3: `3,5`/4|6.00||"));
}

TEST_CASE("a fault of the file fails the load although faults are kept") {
  const auto fails = [](std::string_view file, const std::string& cause, const FileOptions& options = {}) {
    const std::string message = reading_of(file, items, options);
    CHECK(message.starts_with("data.csv, line "));
    CHECK_THAT(message, ContainsSubstring(cause));
  };
  fails("doc;net;day\n1;1.000;\n", "state `decimal: ");
  fails("doc;net;day\n1;1.5;\n2;1.000;\n3;2,5;\n", "`1.5` in line 2 proves");
  fails("doc;net;day\n1;1;02/03/2026\n", "state `date: ");
  fails("doc;net;day\n1;1;13/03/2026\n2;1;03/13/2026\n", "the order of day and month");
  fails("doc;net;day\n1,2,\n", "is separated by `,`, but the file by `;`");
  fails("1^2^\n", "1 cell instead of 3", {.header = false});
  fails("doc;net;day\n1;\xFF;\n", "not UTF-8");
  fails("doc;net;day\n1;\"2;\n2;3;\n", "never closed");
  CHECK(reading_of("doc;net;day\n1;1.5;\n", items, {.decimal = ","}).starts_with("1|0.00||net: `1.5` is not a number"));
}

TEST_CASE("a short row is read by the conventions of the whole file") {
  CHECK(reading_of("doc;net;day\n1;1.000\n2;0,5;\n", items).starts_with("1|1000.00||"));
}

TEST_CASE("a field of letters takes one of them or a blank") {
  const Schema schema({{"doc", int_type}, {.name = "mode", .type = Type::chars(1), .letters = "CUD"}, faults});
  const std::string rows = reading_of("doc,mode\n1,\" C\"\n2,\n3,Q\n4,Q,\n", schema);
  CHECK(rows.starts_with("1|C|/2||/3||mode: `Q` is none of C, U, D"));
  CHECK_THAT(rows, ContainsSubstring("/4||"));
}

}  // namespace
}  // namespace bwchain
