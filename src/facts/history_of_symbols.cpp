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

// Files are scanned side by side, and after each round a search may end.
constexpr std::size_t kFilesPerRound = 256;

}  // namespace

// First the code as it stood when each name was written down, then the latest other versions.
std::vector<History::Change> History::versions_to_scan(const std::vector<SymbolQuery>& symbols) {
  std::vector<Change> of_code;
  for (std::size_t step = 0; step < steps().size(); ++step) {
    for (const ChangedFile& file : steps()[step].files) {
      if (!file.old_blob.empty() && mentions::is_source_code(file.path) && !mentions::is_third_party(file.path) &&
          !file.path.starts_with("dist/") && !file.path.ends_with(".min.js"))
        of_code.push_back({step, &file});
    }
  }
  if (of_code.empty()) return {};
  std::set<int> writings;
  for (const SymbolQuery& symbol : symbols) writings.insert(writing_of(symbol.file, symbol.name).age - first_age());
  std::vector<Change> chosen;
  std::vector<Change> others;
  for (const Change& change : of_code) {
    const auto writing = writings.upper_bound(static_cast<int>(change.step));
    const std::vector<Change>& changes = changes_to(change.file->path);
    const auto older = std::ranges::upper_bound(changes, change.step, {}, &Change::step);
    const bool stood_then =
        writing != writings.end() && (older == changes.end() || static_cast<int>(older->step) >= *writing);
    if (stood_then) {
      chosen.push_back(change);
    } else if (others.size() < kMostOtherVersions) {
      others.push_back(change);
    }
  }
  std::stable_partition(chosen.begin(), chosen.end(),
                        [](const Change& change) { return change.file->new_blob.empty(); });
  chosen.insert(chosen.end(), others.begin(), others.end());
  chosen.resize(std::min(chosen.size(), kMostVersionsScanned));
  return chosen;
}

History::Definers History::definers_among(const std::vector<Change>& versions, const NameScanner& scanner) {
  struct Scan {
    Names defined;
    std::size_t bytes = 0;
  };
  Definers definers;
  std::size_t bytes = 0;
  for (std::size_t first = 0; first < versions.size(); first += kFilesPerRound) {
    std::vector<Scan> scans(std::min(kFilesPerRound, versions.size() - first));
    for_each(scans.size(), [&](std::size_t at) {
      const std::string text = read_(*versions[first + at].file, Side::before).value_or("");
      scans[at] = {scanner.defined_in(text), text.size()};
    });
    for (std::size_t at = 0; at < scans.size(); ++at) {
      for (const std::string& name : scans[at].defined) definers[name].insert(versions[first + at].file->path);
      bytes += scans[at].bytes;
      if (bytes > kMostBytesScanned) return definers;
    }
  }
  return definers;
}

// Drops the names that the project still has. Where one was defined is the likeliest place, so all the other files are
// read only for a name that is gone from there.
void History::drop_present(Definers& definers, Tree& present) {
  const auto search = [&](const auto& paths) {
    Names names;
    for (const auto& definer : definers) names.insert(definer.first);
    const NameScanner scanner(names);
    for (auto path = paths.begin(); path != paths.end() && !definers.empty();) {
      std::vector<ChangedFile> files;
      for (; path != paths.end() && files.size() < kFilesPerRound; ++path) {
        if (!may_name_symbols(*path) || !present.has(*path)) continue;
        for (const std::string& name : scanner.named_in(*path)) definers.erase(name);
        if (present.find(*path)->kind == EntryKind::file) files.push_back({*path, "", present.find(*path)->blob});
      }
      std::vector<Names> named(files.size());
      for_each(files.size(),
               [&](std::size_t at) { named[at] = scanner.named_in(read_(files[at], Side::after).value_or("")); });
      for (const Names& some : named) {
        for (const std::string& name : some) definers.erase(name);
      }
    }
  };
  std::set<std::string> likely;
  for (const auto& [name, paths] : definers) likely.insert(paths.begin(), paths.end());
  search(likely);
  if (!definers.empty()) search(present.paths());
}

std::map<std::string, Loss> History::losses_of(const std::vector<SymbolQuery>& symbols, Tree& present) {
  Names names;
  for (const SymbolQuery& symbol : symbols) names.insert(symbol.name);
  const NameScanner scanner(names);
  Definers definers = definers_among(versions_to_scan(symbols), scanner);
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
