#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/wildcard.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

bool is_task(const Fact& fact, std::string_view runner, std::string_view name) {
  return fact.kind == Fact::Kind::task && fact.subject == runner && fact.name != "*" && fits_wildcards(fact.name, name);
}

// The manifests in which a command's task is looked for.
class TaskSearch {
 public:
  TaskSearch(Inquiry& inquiry, const Source& source, const Mention& mention)
      : facts_(inquiry.project.facts()), runner_(mention.value) {
    const auto is_runners = [&](const Fact& fact) {
      return fact.subject == runner_ && fact.kind != Fact::Kind::dependency;
    };
    const auto take = [&](const auto& is_meant) {
      for (const Fact& fact : facts_) {
        if (is_runners(fact) && is_meant(folder_of(fact.place.file))) files_.insert(fact.place.file);
      }
    };
    if (!mention.package.empty()) {
      for (const Fact& fact : facts_) {
        if (fact.kind == Fact::Kind::package && fact.name == mention.package) files_.insert(fact.place.file);
      }
      // npm also takes a workspace by its folder.
      take([&](const std::string& folder) { return folder == resolved(source.home, mention.package); });
    }
    // A block's `cd` may have been meant for an earlier line only, so the top always counts.
    for (const std::string& named : files_.empty() ? mention.folders : std::vector<std::string>()) {
      take([&](const std::string& folder) {
        return folder == resolved(source.home, named) || folder == resolved("", named);
      });
      if (!files_.empty()) take([&](const std::string& folder) { return folder == source.home; });
    }
    const bool is_placed = !mention.package.empty() || !mention.folders.empty();
    is_unknown_place_ = is_placed && files_.empty();
    if (files_.empty() && !is_placed) {
      take([&](const std::string& folder) { return folder == source.home || is_below(folder, source.home); });
      // A folder without a manifest of its own may speak of any part.
      const bool has_own = !files_.empty();
      take([&](const std::string& folder) { return !has_own || is_below(source.home, folder); });
    }
    follow_includes();
  }

  // In one manifest, or else in any.
  const Fact* find(std::string_view name, std::string_view file = "") const {
    const auto found = std::ranges::find_if(facts_, [&](const Fact& fact) {
      return is_task(fact, runner_, name) && (file.empty() ? covers(fact.place.file) : fact.place.file == file);
    });
    return found == facts_.end() ? nullptr : &*found;
  }

  // Whether there may be tasks that no manifest lists.
  bool is_open() const {
    return is_unknown_place_ || has_lost_include_ || any([](const Fact& fact) {
             return fact.kind == Fact::Kind::unreadable || (fact.kind == Fact::Kind::task && fact.name == "*");
           });
  }
  bool is_certainly_read() const {
    return !is_unknown_place_ && !has_lost_include_ &&
           !any([](const Fact& fact) { return fact.kind == Fact::Kind::unreadable; });
  }

  // The runner's manifest that is nearest to the top; empty if there is none.
  std::string main_file(const Source& source) const {
    std::string best;
    for (const Fact& fact : facts_) {
      const std::string& file = fact.place.file;
      if (fact.kind != Fact::Kind::runner || fact.subject != runner_ || !files_.contains(file) ||
          !source.is_ruled_by(file))
        continue;
      const auto rank = [&](const std::string& path) { return std::pair(!is_below(path, source.home), path.size()); };
      if (best.empty() || rank(file) < rank(best)) best = file;
    }
    return best;
  }

  bool covers(const std::string& file) const { return files_.contains(file); }

 private:
  template <class Test>
  bool any(Test test) const {
    return std::ranges::any_of(facts_, [&](const Fact& fact) {
      return fact.subject == runner_ && test(fact) && files_.contains(fact.place.file);
    });
  }

  void follow_includes() {
    for (std::size_t known = 0; known != files_.size();) {
      known = files_.size();
      for (const Fact& include : facts_) {
        if (include.kind != Fact::Kind::include || include.subject != runner_ || !files_.contains(include.place.file))
          continue;
        const std::string pattern = resolved(folder_of(include.place.file), include.name).value_or("");
        bool is_found = false;
        for (const Fact& other : facts_) {
          if (other.kind != Fact::Kind::runner || other.subject != runner_ || pattern.ends_with('*') ||
              !(fits_wildcards(pattern, other.place.file) || include.name == other.place.file))
            continue;
          files_.insert(other.place.file);
          is_found = true;
        }
        has_lost_include_ |= !is_found;
      }
    }
  }

  const std::vector<Fact>& facts_;
  std::string runner_;
  std::set<std::string> files_;
  bool is_unknown_place_ = false;
  bool has_lost_include_ = false;
};

std::string_view word_for_task(std::string_view runner) {
  if (runner == "npm" || runner == "composer") return "script";
  if (runner == "make") return "target";
  if (runner == "just") return "recipe";
  if (runner == "tox") return "environment";
  if (runner == "nox") return "session";
  return runner == "cargo" ? "alias" : "task";
}

// Gradle, Cargo and Composer have plugins, and some package managers also run programs.
bool must_be_listed(const Mention& mention, std::string_view name) {
  if (mention.value == "gradle") return facts::is_task_of_gradle_plugin(name);
  // tox makes an environment of any factors that it knows.
  if (mention.value == "tox") return !has_text(name, "-");
  const bool may_be_anothers = mention.value == "composer" || mention.trait == Mention::Trait::or_program;
  return mention.value != "cargo" && (!may_be_anothers || has_text(mention.written, " run"));
}

bool may_be_a_program(Inquiry& inquiry, const Mention& mention) {
  return mention.trait == Mention::Trait::or_program &&
         std::ranges::any_of(inquiry.project.facts(), [&](const Fact& fact) {
           return fact.kind == Fact::Kind::dependency && has_text(fact.name, mention.name);
         });
}

// From one manifest, or else from any.
std::optional<Loss> loss_of_task(Inquiry& inquiry, const std::string& runner, const std::string& name,
                                 const std::string& file = "") {
  return inquiry.project.loss_of(facts::FactQuery{fmt::format("task {} {}", runner, name),
                                                  runner == "gradle" ? "" : name,
                                                  [&](const Fact& fact) { return is_task(fact, runner, name); }, file});
}

// `name` is the task's, and `manifest` the one that should have it.
struct MissingTask {
  std::string name;
  std::string manifest;
  std::optional<Loss> loss;
  const Fact* successor = nullptr;
  bool was_true = false;
  bool is_proved = false;
  bool is_in_a_workspace = false;
};

void report_missing(Inquiry& inquiry, const Source& source, const Mention& mention, const MissingTask& missing) {
  const auto& [name, manifest, loss, successor, was_true, is_proved, is_in_a_workspace] = missing;
  const bool is_script = mention.value == "npm";
  const std::string_view word = word_for_task(mention.value);
  Report report{mention.line, "command", "", {manifest}, {}, is_script ? "missing_script" : "stale_fact", !is_proved};
  report.message =
      is_script && mention.package.empty() && mention.folders.empty() && source.home.empty() && !is_in_a_workspace
          ? fmt::format("no package.json has the script `{}`", name)
          : fmt::format("{} has no {} `{}`", manifest.empty() ? "the project" : manifest, word, name);
  if (loss && inquiry.is_this_change(loss->when)) {
    if (is_script) report.code = "removed_script";
    report.message = fmt::format("this change {} the {} `{}`{}, but this line still runs it",
                                 successor != nullptr ? "renames" : "removes", word, name,
                                 successor != nullptr ? fmt::format(" to `{}`", loss->became) : "");
  } else if (loss) {
    report.message +=
        fmt::format(": {} {}", inquiry.author_of(loss->when),
                    successor != nullptr ? fmt::format("renamed it to `{}`", loss->became) : "removed it");
  }
  if (successor != nullptr) report.evidence = successor->place;
  // `npm test` is short for `npm run test`, but no other script has such a form.
  const bool keeps_its_form = !is_script || has_text(mention.written, " run") || !mention.written.starts_with("npm");
  if (successor != nullptr && was_true) {
    const std::string start = mention.written.substr(0, mention.written.size() - name.size());
    report.corrections = inquiry.correct(source, mention.line, {{mention.written, start + loss->became}});
    if (!keeps_its_form) report.corrections.clear();
  }
  inquiry.report(source, std::move(report));
}

// A workspace's script bears a command out, unless the line was written for the script of that name beside it, and
// that one has been renamed.
std::optional<MissingTask> renamed_at_home(Inquiry& inquiry, const Source& source, const Mention& mention,
                                           const TaskSearch& search) {
  const std::string manifest = in_folder(source.home, "package.json");
  if (mention.value != "npm" || !mention.package.empty() || !mention.folders.empty() || !source.counts_on(mention) ||
      !search.covers(manifest) || search.find(mention.name, manifest) != nullptr)
    return std::nullopt;
  const std::optional<Loss> loss = loss_of_task(inquiry, mention.value, mention.name, manifest);
  const Fact* const successor = loss && !loss->became.empty() ? search.find(loss->became, manifest) : nullptr;
  if (successor == nullptr || may_be_a_program(inquiry, mention) || !inquiry.was_said_before(source, mention, *loss))
    return std::nullopt;
  return MissingTask{mention.name, manifest, loss, successor, true, false, true};
}

void check_task(Inquiry& inquiry, const Source& source, const Mention& mention) {
  const std::string& runner = mention.value;
  const std::string name = runner == "gradle" ? mention.name.substr(mention.name.rfind(':') + 1) : mention.name;
  const TaskSearch search(inquiry, source, mention);
  if (const Fact* task = search.find(name)) {
    if (const auto renamed = renamed_at_home(inquiry, source, mention, search))
      return report_missing(inquiry, source, mention, *renamed);
    return inquiry.note(source, mention.line, "command", name, true, task->place);
  }
  if (!search.is_certainly_read() || may_be_a_program(inquiry, mention)) return;
  // A submodule may be a package too, so beside one only history shows that a script is gone.
  const bool may_be_unseen =
      runner == "npm" && inquiry.tree().has(".gitmodules") && mention.package.empty() && !inquiry.project.is_a_change();

  // The build's own plugins may apply any other.
  const bool has_own_plugins =
      runner == "gradle" && (inquiry.tree().has_folder("buildSrc") || inquiry.tree().has_folder("build-logic"));

  const std::string manifest = search.main_file(source);
  const bool is_absent =
      !manifest.empty() && !may_be_unseen && !has_own_plugins && !search.is_open() && must_be_listed(mention, name);
  const bool is_proved = is_absent && source.counts_on(mention);
  if (is_absent) inquiry.note(source, mention.line, "command", name, false, {manifest});
  std::optional<Loss> loss = loss_of_task(inquiry, runner, name);
  if (loss && !search.covers(loss->path) && inquiry.tree().has(loss->path)) loss.reset();
  const bool was_true = loss && inquiry.was_said_before(source, mention, *loss);
  if (source.is_generic && manifest.empty()) return;
  if (!is_proved && (!was_true || (search.is_open() && runner != "rake"))) return;
  const Fact* successor = loss && !loss->became.empty() ? search.find(loss->became) : nullptr;
  report_missing(inquiry, source, mention, {name, manifest, loss, successor, was_true, is_proved});
}

}  // namespace

void check_tasks(Inquiry& inquiry, const Source& source) {
  for (const Mention& mention : source.file.mentions) {
    if (mention.kind != Mention::Kind::task || mention.stance == Mention::Stance::dismissed) continue;
    const bool is_wanted = mention.value == "npm" ? inquiry.wants("missing_script", "command") ||
                                                        inquiry.wants("removed_script", "command")
                                                  : inquiry.wants("stale_fact", "command");
    if (is_wanted) check_task(inquiry, source, mention);
  }
}

}  // namespace rcg::stale
