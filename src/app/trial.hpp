#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "rcg/extract/extractor.hpp"
#include "rcg/report/results.hpp"

namespace rcg::app {

// Tries out wordings on the files on disk, in memory.
class Trial {
 public:
  // `subject` is the assessment of the files below `root`, and must outlive this object.
  Trial(const report::Assessment& subject, std::filesystem::path root);

  // The subject, with `text` as a last passage of `file` that stands under no heading.
  report::Assessment with_proposal(const std::string& file, const std::string& text);
  bool is_proposed(const Statement& rule) const;

  // Whether the rule is a sentence, rather than a table row, a heading or a line of code.
  bool is_prose(const Statement& rule);

  // Whether `wording`, put in place of `rule`, is read there as it would be alone, and clashes neither with `rival`
  // nor with another rule of their files.
  // A verdict rests on the two rules alone, so only their files are analysed.
  bool settles(const Statement& rule, const std::string& wording, const Statement& rival);

 private:
  const std::string& bytes_of(const std::string& path);
  std::vector<Statement> rules_of(const RuleFile& file, const std::string& bytes, const std::string& proposal);
  Analysis analyse(Corpus& corpus) const;

  const report::Assessment& subject_;
  std::filesystem::path root_;
  extract::Extractor extractor_;
  std::map<std::string, std::string> bytes_;
  Place proposal_place_;
  std::string proposal_;
};

}  // namespace rcg::app
