#include <algorithm>
#include <set>

#include "facts/history.hpp"
#include "rcg/facts/symbols.hpp"
#include "rcg/mentions/mentions.hpp"

namespace rcg::facts {
namespace {

constexpr std::size_t kMostVersionsScanned = 3000;
constexpr std::size_t kMostOtherVersions = 300;
constexpr std::size_t kMostBytesScanned = std::size_t{48} << 20U;
constexpr std::size_t kMostVersionsTraced = 100;

using Definers = std::map<std::string, std::set<std::string>, std::less<>>;

// Drops the names that the project still has. Where one was defined is the likeliest place, so all the other files are
// read only for a name that is gone from there.
void drop_present(Definers& definers, Tree& present) {
  Names names;
  std::set<std::string> likely;
  for (const auto& [name, paths] : definers) {
    names.insert(name);
    likely.insert(paths.begin(), paths.end());
  }
  const NameScanner scanner(names);
  const auto search = [&](const auto& paths) {
    for (auto path = paths.begin(); path != paths.end() && !definers.empty(); ++path) {
      if (!may_name_symbols(*path) || !present.has(*path)) continue;
      for (const std::string& name : scanner.named_in(*path + ' ' + present.read(*path).value_or("")))
        definers.erase(name);
    }
  };
  search(likely);
  if (!definers.empty()) search(present.paths());
}

}  // namespace

// First the code as it stood when each name was written down, then the latest other versions.
std::vector<History::Change> History::versions_to_scan(const std::vector<SymbolQuery>& symbols) {
  std::set<int> writings;
  for (const SymbolQuery& symbol : symbols) writings.insert(writing_of(symbol.file, symbol.name).age - first_age_);
  std::vector<Change> chosen;
  std::vector<Change> others;
  for (std::size_t step = 0; step < steps().size(); ++step) {
    const auto writing = writings.upper_bound(static_cast<int>(step));
    for (const ChangedFile& file : steps()[step].files) {
      if (file.old_blob.empty() || !mentions::is_source_code(file.path) || mentions::is_third_party(file.path) ||
          file.path.starts_with("dist/") || file.path.ends_with(".min.js"))
        continue;
      const std::vector<Change>& changes = changes_to(file.path);
      const auto older = std::ranges::upper_bound(changes, step, {}, &Change::step);
      const bool stood_then =
          writing != writings.end() && (older == changes.end() || static_cast<int>(older->step) >= *writing);
      if (stood_then) {
        chosen.push_back({step, &file});
      } else if (others.size() < kMostOtherVersions) {
        others.push_back({step, &file});
      }
    }
  }
  std::stable_partition(chosen.begin(), chosen.end(),
                        [](const Change& change) { return change.file->new_blob.empty(); });
  chosen.insert(chosen.end(), others.begin(), others.end());
  chosen.resize(std::min(chosen.size(), kMostVersionsScanned));
  return chosen;
}

std::map<std::string, Loss> History::losses_of(const std::vector<SymbolQuery>& symbols, Tree& present) {
  Names names;
  for (const SymbolQuery& symbol : symbols) names.insert(symbol.name);
  const NameScanner scanner(names);
  Definers definers;
  std::size_t bytes = 0;
  for (const Change& change : versions_to_scan(symbols)) {
    const std::string text = read_(*change.file, Side::before).value_or("");
    for (const std::string& name : scanner.defined_in(text)) definers[name].insert(change.file->path);
    bytes += text.size();
    if (bytes > kMostBytesScanned) break;
  }
  drop_present(definers, present);

  std::map<std::string, Loss> losses;
  for (const auto& [name, paths] : definers) {
    for (const std::string& path : paths) {
      const std::vector<Change>& changes = changes_to(path);
      for (std::size_t i = 0; i < std::min(changes.size(), kMostVersionsTraced); ++i) {
        if (!scanner.defined_in(text_of(*changes[i].file, Side::before)).contains(name)) continue;
        const Moment when = moment_of(changes[i].step);
        if (when.age < losses[name].when.age) losses[name] = {when, path};
        break;
      }
    }
  }
  return losses;
}

}  // namespace rcg::facts
