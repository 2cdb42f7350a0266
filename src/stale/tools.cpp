#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "rcg/mentions/mentions.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/wildcard.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

using mentions::Tool;

constexpr std::string_view kScriptRunners = "JavaScript package manager";

class ToolCheck {
 public:
  ToolCheck(Inquiry& inquiry, const Source& source) : inquiry_(inquiry), source_(source) {}

  void check(const Mention& mention) {
    std::vector<const Tool*> jobs;
    for (const Tool& tool : mentions::known_tools()) {
      if (tool.name == mention.name) jobs.push_back(&tool);
    }
    const Tool& named = *jobs.front();
    if (const std::vector<Place>& signs = signs_of(named); !signs.empty())
      return inquiry_.note(source_, mention.line, "tool", named.name, true, signs.front());
    if (inquiry_.is_blind(source_) || is_run_elsewhere(mention) || is_on_a_menu(mention, jobs)) return;
    for (const Tool& rival : mentions::known_tools()) {
      if (std::ranges::find(jobs, rival.job, &Tool::job) == jobs.end() || rival.name == named.name) continue;
      if (const std::optional<Place> evidence = proof_of(rival)) return judge(mention, named, rival, *evidence);
    }
  }

 private:
  const std::vector<Fact>& facts() { return inquiry_.project.facts(); }

  bool is_run_elsewhere(const Mention& mention) {
    return std::ranges::any_of(mention.folders, [&](const std::string& folder) {
      return !folder.empty() && inquiry_.tree().paths_ending(resolved("", folder).value_or("/")).empty();
    });
  }

  // A sentence that names two tools for one job chooses neither.
  bool is_on_a_menu(const Mention& mention, const std::vector<const Tool*>& jobs) const {
    return std::ranges::any_of(source_.file.mentions, [&](const Mention& other) {
      return other.group == mention.group && other.kind == Mention::Kind::tool && other.name != mention.name &&
             std::ranges::any_of(mentions::known_tools(), [&](const Tool& tool) {
               return tool.name == other.name && std::ranges::find(jobs, tool.job, &Tool::job) != jobs.end();
             });
    });
  }

  const Fact* manager_beside(std::string_view file) {
    const auto manager = std::ranges::find_if(facts(), [&](const Fact& fact) {
      return fact.kind == Fact::Kind::manager && folder_of(fact.place.file) == folder_of(file);
    });
    return manager == facts().end() ? nullptr : &*manager;
  }

  // Wherever a package brings it or a file is its own.
  const std::vector<Place>& signs_of(const Tool& tool) {
    const auto [known, is_new] = signs_.try_emplace(tool.name);
    std::vector<Place>& signs = known->second;
    if (!is_new) return signs;
    for (const Fact& fact : facts()) {
      if ((fact.kind == Fact::Kind::manager && fact.name == tool.name) ||
          (fact.kind == Fact::Kind::dependency && fits_any(tool.packages, fact.name)))
        signs.push_back(fact.place);
    }
    for (const std::string_view pattern : tool.files) {
      for (const std::string& file : inquiry_.tree().files_named(pattern)) {
        // Beside a manifest that asks for another manager, a lockfile is a leftover.
        if (tool.job != kScriptRunners || manager_beside(file) == nullptr) signs.push_back({file});
      }
    }
    return signs;
  }

  // A sign of the tool itself, and not of a package that has it inside, in the rule's part of the project.
  std::optional<Place> proof_of(const Tool& tool) {
    for (const Place& sign : signs_of(tool)) {
      const auto is_own = [&](const Fact& fact) {
        return fact.place == sign &&
               (fact.kind == Fact::Kind::manager || (fact.kind == Fact::Kind::dependency && !tool.packages.empty() &&
                                                     fits_wildcards(tool.packages.front(), fact.name)));
      };
      if (source_.is_ruled_by(sign.file) &&
          (fits_any(tool.files, name_of_file(sign.file)) || std::ranges::any_of(facts(), is_own)))
        return sign;
    }
    return std::nullopt;
  }

  void judge(const Mention& mention, const Tool& named, const Tool& rival, const Place& evidence) {
    // A script or a job of CI may fetch it as it goes. That does not outweigh `packageManager`.
    const bool is_traced = std::ranges::any_of(
        facts(), [&](const Fact& fact) { return fact.kind == Fact::Kind::trace && fact.name == named.name; });
    if (is_traced && (named.job != kScriptRunners || manager_beside(evidence.file) == nullptr)) return;
    inquiry_.note(source_, mention.line, "tool", named.name, false, evidence);
    // A file that tells of both leaves the choice open. Of two package managers, they must stand side by side.
    const bool offers_both = std::ranges::any_of(source_.file.mentions, [&](const Mention& other) {
      return other.kind == Mention::Kind::tool && other.name == rival.name &&
             (named.job != kScriptRunners || std::abs(other.line - mention.line) <= 1);
    });
    if (offers_both || reported_.contains(named.name)) return;

    std::optional<Loss> loss = inquiry_.project.loss_of(
        facts::FactQuery{"tool " + named.name, named.name, [&](const Fact& fact) {
                           return (fact.kind == Fact::Kind::dependency && fits_any(named.packages, fact.name)) ||
                                  (fact.kind == Fact::Kind::manager && fact.name == named.name);
                         }});
    for (auto file = named.files.begin(); !loss && file != named.files.end(); ++file) {
      if (!has_text(*file, "*"))
        loss = inquiry_.project.loss_of(facts::PathQuery{{std::string(*file)}, std::string(*file)});
    }
    const bool is_proved = source_.counts_on(mention) && !source_.is_occasional();
    if (!is_proved && (source_.is_generic || !loss || !inquiry_.was_said_before(source_, mention, *loss))) return;
    reported_.insert(named.name);
    Report report{mention.line, "tool",
                  fmt::format("the project has {} ({}), and no {}", rival.name, evidence.file, named.name), evidence};
    if (loss) report.message += fmt::format(": {} took it out", inquiry_.author_of(loss->when));
    report.rests_on_past = !is_proved;
    inquiry_.report(source_, std::move(report));
  }

  Inquiry& inquiry_;
  const Source& source_;
  std::map<std::string, std::vector<Place>> signs_;
  std::set<std::string> reported_;  // one line of a file is enough
};

}  // namespace

void check_tools(Inquiry& inquiry, const Source& source) {
  if (!inquiry.wants("stale_fact", "tool")) return;
  ToolCheck tools(inquiry, source);
  for (const Mention& mention : source.file.mentions) {
    if (mention.kind == Mention::Kind::tool && mention.stance != Mention::Stance::dismissed) tools.check(mention);
  }
}

}  // namespace rcg::stale
