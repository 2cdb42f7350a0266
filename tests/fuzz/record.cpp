#include "app/record.hpp"

#include "fuzz/target.hpp"
#include "rcg/support/error.hpp"

void rcg::fuzz::try_input(std::string_view input) {
  app::Record record;
  try {
    record = app::read_record("CDR-001.md", 1, std::string(input));
  } catch (const Error&) {
    return;
  }
  if (record.chosen.empty()) return;
  const app::Record applied = app::read_record(record.file, 1, app::marked_as_applied(record));
  require(!applied.is_open(), "an applied record is not applied again");
  require(applied.rules == record.rules, "marking a record keeps its rules");
}
