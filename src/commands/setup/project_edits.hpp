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
  // For a file that was written whole. It says what it did.
  void remove_if_unchanged(const std::string& path, const std::function<bool(const std::string&)>& is_as_written);

  // False in a clone in which `rcg init` has not run.
  bool has_journal() const { return has_journal_; }
  void note(const std::string& fact) { journal_.insert(fact); }
  bool has_noted(const std::string& fact) const { return journal_.contains(fact); }
  void forget_all() { journal_.clear(); }
  void save_journal() const;

  void say(std::string step) { report_.steps.push_back(std::move(step)); }
  void say(const Steps& steps) { report_.steps.insert(report_.steps.end(), steps.begin(), steps.end()); }
  // If `edit` throws, that is reported, and the other steps go on.
  void attempt(const std::string& subject, const std::function<void()>& edit);
  InitReport& report() { return report_; }

 private:
  std::string real_path_of(const std::string& path) const;

  std::filesystem::path root_;
  std::filesystem::path journal_file_;
  bool has_journal_ = false;
  std::set<std::string> journal_;
  InitReport report_;
};

}  // namespace rcg::commands
