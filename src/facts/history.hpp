#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "rcg/facts/loss.hpp"
#include "rcg/facts/tree.hpp"
#include "rcg/repo/change_log.hpp"

namespace rcg::facts {

// Searches a run of changes, the newest first. Each search is bounded, and reads nothing until it must.
class History {
 public:
  enum class Side { before, after };
  using Loader = std::function<std::vector<CommitChanges>()>;
  using Reader = std::function<std::optional<std::string>(const ChangedFile&, Side)>;

  // `first_age` is that of the newest change.
  History(Loader load, Reader read, int first_age)
      : load_(std::move(load)), read_(std::move(read)), first_age_(first_age) {}

  const std::vector<CommitChanges>& steps();

  std::optional<Loss> loss_of(const PathQuery& query);
  std::optional<Loss> loss_of(const FactQuery& query);
  // Those that some file defined, and that no file of `present` names.
  std::map<std::string, Loss> losses_of(const std::vector<SymbolQuery>& symbols, Tree& present);
  // When `file`, or the file that it was made from, came to hold `text`.
  Moment writing_of(const std::string& file, const std::string& text);
  // The last change that took `file` away from a text that passes `is_it`.
  std::optional<Moment> leaving_of(const std::string& file, const std::function<bool(std::string_view)>& is_it);
  std::size_t count_changes_to(const std::string& file) { return changes_to(file).size(); }

 private:
  struct Change {
    std::size_t step = 0;
    const ChangedFile* file = nullptr;
  };

  Moment moment_of(std::size_t step) { return {first_age_ + static_cast<int>(step), steps()[step].commit}; }
  const std::vector<Change>& changes_to(const std::string& path);
  // Empty if there is none, or it cannot be read. It is kept, so this is not for scanning many files.
  const std::string& text_of(const ChangedFile& file, Side side);
  const std::vector<Fact>& facts_of(const ChangedFile& file, Side side);
  std::string new_path_of(const Change& deletion);
  std::string new_folder_of(const std::string& folder, std::size_t step);
  std::vector<Change> versions_to_scan(const std::vector<SymbolQuery>& symbols);

  Loader load_;
  Reader read_;
  int first_age_;
  std::optional<std::vector<CommitChanges>> steps_;
  std::unordered_map<std::string_view, std::vector<Change>> by_path_;
  std::unordered_map<std::string_view, std::vector<Change>> deletions_;  // by each part of the path
  std::vector<Change> to_manifests_;
  std::map<std::string, std::string> texts_;
  std::map<std::pair<std::string, std::string>, std::vector<Fact>> facts_;
};

}  // namespace rcg::facts
