#pragma once

#include <string>
#include <string_view>
#include <vector>

// What readers have said of the rules. Each record is a file that is named for its contents and never edited, so no two
// branches can disagree about one.
namespace rcg::config {

inline constexpr std::string_view reviews_folder = ".rcg/review";

bool is_review_record(std::string_view path);

// A statement as a reader saw it.
struct Wording {
  std::string text;
  std::string context;  // the heading and the lead-in above it
  std::string file;
  std::string quote;                // the words at issue
  std::vector<std::string> unlike;  // keys of the statements that resembled it then, and so are no later form of it

  bool operator==(const Wording&) const = default;
};

// A line of a file that holds no rules.
struct Evidence {
  std::string file;
  std::string quote;
  std::string line_key;

  bool operator==(const Evidence&) const = default;
};

struct Verdict {
  enum class Kind { conflict, compatible, stale_fact };

  Kind kind = Kind::conflict;
  bool is_sure = false;
  std::string why;
  std::string reader;
  std::vector<Wording> a;
  std::vector<Wording> b;  // empty in a stale fact
  Evidence evidence;       // of a stale fact
  std::string path;
  bool is_borrowed = false;  // from a later state of the rules, to tell whether the fault is older than its verdict

  bool operator==(const Verdict&) const = default;
};

// Which statements were in question in one task, and which stood beside them. All are given by their keys.
struct Reading {
  std::string reader;
  bool is_weak = false;  // its silence ends no verdict
  std::vector<std::string> asked;
  // The reader saw `asked`, `with`, and all that the reading `like` saw but for `without`.
  std::string like;
  std::vector<std::string> with;
  std::vector<std::string> without;
  std::vector<std::string> untracked;  // the files that make it a personal record
  std::string path;

  bool operator==(const Reading&) const = default;
};

struct Reviews {
  std::vector<Verdict> verdicts;
  std::vector<Reading> readings;

  void add(const Reviews& more);
  bool empty() const { return verdicts.empty() && readings.empty(); }
};

std::string_view name_of(Verdict::Kind kind);

// Throws SettingsError, with `path` and the line.
Reviews parse_record(std::string_view bytes, std::string_view path);

// Neither depends on the record's `path`.
std::string text_of(const Verdict& verdict);
std::string text_of(const Reading& reading);
std::string path_for(const Verdict& verdict);
std::string path_for(const Reading& reading);

}  // namespace rcg::config
