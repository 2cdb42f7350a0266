#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "rcg/commands/init.hpp"

namespace rcg::commands {

// The changes that `rcg init` makes to a work tree, or undoes. It keeps a journal in the git folder of what the files
// cannot show: who added a thing that has other sources too, and which empty places were there before.
class SetupEdits {
 public:
  explicit SetupEdits(const Repository& repository);

  const std::filesystem::path& root() const { return root_; }

  // These follow a symlink that stays in the work tree, and throw Error for any other.
  std::optional<std::string> read(const std::string& path) const;
  void write(const std::string& path, std::string_view bytes);
  // Empty if `read` gives nothing, or throws.
  std::string read_if_in_reach(const std::string& path) const;
  // With the folders that it leaves empty. A symlink, and so what it leads to, is the user's: the result is false.
  bool remove(const std::string& path);
  // These two say what they did. A file is unchanged if the journal has its hash, which holds whichever rcg wrote it,
  // or if it `is_as_written` by this one, as in a clone without the journal.
  void write_whole(const std::string& path, std::string_view text);
  void remove_if_unchanged(const std::string& path, const std::function<bool(const std::string&)>& is_as_written);

  // For a thing that another command can add too. Without a journal, a configuration is the sign that someone ran init.
  bool may_have_added(const std::string& thing) const {
    return has_journal_ ? has_noted("added " + thing) : has_config_;
  }
  void note_added(const std::string& thing) { note("added " + thing); }
  void note(const std::string& fact) { journal_.insert(fact); }
  bool has_noted(const std::string& fact) const { return journal_.contains(fact); }
  void save_journal() const;
  void clear_journal();

  void say(std::string step) { report_.steps.push_back(std::move(step)); }
  void say(const Steps& steps) { report_.steps.insert(report_.steps.end(), steps.begin(), steps.end()); }
  // If `edit` throws, that is reported, and the other steps go on.
  void attempt(const std::string& subject, const std::function<void()>& edit);
  const std::vector<std::string>& written() const { return written_; }
  InitReport& report() { return report_; }

 private:
  std::string real_path_of(const std::string& path) const;

  std::filesystem::path root_;
  std::filesystem::path journal_file_;
  bool has_journal_ = false;
  bool has_config_ = false;
  std::set<std::string> journal_;
  std::vector<std::string> written_;
  InitReport report_;
};

}  // namespace rcg::commands
