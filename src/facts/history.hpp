#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "rcg/facts/loss.hpp"
#include "rcg/facts/symbols.hpp"
#include "rcg/facts/tree.hpp"
#include "rcg/repo/change_log.hpp"

namespace rcg::facts {

// Searches a run of changes, the newest first. Each search is bounded, and reads nothing until it must.
class History {
 public:
  enum class Side { before, after };
  using Loader = std::function<std::vector<CommitChanges>(const std::atomic<bool>& is_abandoned)>;
  using Reader = std::function<std::optional<std::string>(const ChangedFile&, Side)>;

  // The changes of commits are loaded and read on any thread, and the others only on the caller's.
  enum class Span { uncommitted, commits };

  History(Loader load, Reader read, Span span) : load_(std::move(load)), read_(std::move(read)), span_(span) {}
  History(const History&) = delete;
  History& operator=(const History&) = delete;
  ~History() { is_abandoned_ = true; }

  // Starts loading the commits, in case a question comes.
  void read_ahead();
  const std::vector<CommitChanges>& steps();

  std::optional<Loss> loss_of(const PathQuery& query);
  std::optional<Loss> loss_of(const FactQuery& query);
  // Those that some file defined, and that no file of `present` names.
  std::map<std::string, Loss> losses_of(const std::vector<SymbolQuery>& symbols, Tree& present);
  // When `file`, or the file that it was made from, came to hold `text`.
  Moment writing_of(const std::string& file, const std::string& text);
  // The last change that took `file` away from a text that passes `is_it`.
  std::optional<Moment> leaving_of(const std::string& file, const std::function<bool(std::string_view)>& is_it);
  // None unless a question has needed them.
  std::size_t count_steps_searched() const { return is_loaded_ ? steps_.size() : 0; }
  std::size_t count_changes_to(const std::string& file) { return changes_to(file).size(); }

 private:
  using Definers = std::map<std::string, std::set<std::string>, std::less<>>;  // the files, by name
  struct Change {
    std::size_t step = 0;
    const ChangedFile* file = nullptr;
  };

  int first_age() const { return span_ == Span::commits ? 0 : Moment::kUncommitted; }
  void load();
  // Side by side, where the reader allows it.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work) const;
  Moment moment_of(std::size_t step) { return {first_age() + static_cast<int>(step), steps()[step].commit}; }
  const std::vector<Change>& changes_to(const std::string& path);
  // Empty if there is none, or it cannot be read. It is kept, so this is not for scanning many files.
  const std::string& text_of(const ChangedFile& file, Side side);
  const std::vector<Fact>& facts_of(const ChangedFile& file, Side side);
  std::string new_path_of(const Change& deletion);
  std::string new_folder_of(const std::string& folder, std::size_t step);
  std::vector<Change> versions_to_scan(const std::vector<SymbolQuery>& symbols);
  Definers definers_among(const std::vector<Change>& versions, const NameScanner& scanner);
  void drop_present(Definers& definers, Tree& present);

  Loader load_;
  Reader read_;
  Span span_;
  bool is_loaded_ = false;
  std::vector<CommitChanges> steps_;
  std::unordered_map<std::string_view, std::vector<Change>> by_path_;
  std::unordered_map<std::string_view, std::vector<Change>> deletions_;  // by each part of the path
  std::vector<Change> to_manifests_;
  std::map<std::string, std::string> texts_;
  std::map<std::pair<std::string, std::string>, std::vector<Fact>> facts_;
  std::atomic<bool> is_abandoned_ = false;
  std::future<void> loading_;  // last, so that it is awaited before the rest goes
};

}  // namespace rcg::facts
