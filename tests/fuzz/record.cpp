#include "commands/editing/decision_record.hpp"

#include "fuzz/target.hpp"
#include "rcg/support/error.hpp"

void rcg::fuzz::try_input(std::string_view input) {
  commands::Record record;
  try {
    record = commands::read_record("CDR-001.md", 1, std::string(input));
  } catch (const Error&) {
    return;
  }
  if (record.chosen.empty()) return;
  const commands::Record applied = commands::read_record(record.file, 1, commands::marked_as_applied(record));
  require(!applied.is_open(), "an applied record is not applied again");
  require(applied.rules == record.rules, "marking a record keeps its rules");
}
