#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "rcg/config/policy.hpp"

// The decision record as a stored format: Markdown that people edit and rcg reads back.
namespace rcg::commands {

enum class Option { add_exception, edit, mark_intentional, deprecate };

// The spelling in JSON.
std::string_view name_of(Option option);

struct Decision {
  Option option = Option::edit;
  std::size_t side = 0;  // the rule that it changes: 0 for A, 1 for B
  std::string wording;
};

struct Record {
  std::string file;
  std::string bytes;
  int number = 0;
  std::string status;  // in lower case
  std::string finding;
  std::array<std::string, 2> rules;
  std::vector<Decision> chosen;
  std::string problem;  // why a tick cannot be understood

  std::string name() const;
  // Otherwise people have settled it.
  bool is_open() const;
  config::Acceptance as_acceptance() const { return {{rules[0]}, {rules[1]}}; }
};

// `ages` has a sentence on each rule's age, or none.
std::string record_text(int number, const std::string& date, const Corpus& corpus, const Finding& finding,
                        const std::array<std::string, 2>& ages, const std::vector<Decision>& options);
std::string marked_as_applied(const Record& record);

// These throw Error for a record of a newer format.
Record read_record(const std::string& file, int number, std::string bytes);
// The files CDR-NUMBER*.md in `folder`, by number.
std::vector<Record> read_records(const std::filesystem::path& root, const std::string& folder);

}  // namespace rcg::commands
