#include "report/html/matters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rcg/support/text.hpp"
#include "report/phrases.hpp"
#include "report/priority.hpp"

namespace rcg::report {
namespace {

std::string_view tone_name_of(Weight weight) {
  constexpr std::array names{"blocks", "look", "hint"};
  return names.at(static_cast<std::size_t>(weight));
}

Json pairs_of(const std::vector<Remark>& remarks) {
  return array_of(remarks, [](const Remark& remark) { return Json::array({remark.label, remark.text}); });
}

class Matters {
 public:
  Matters(const results::OverviewResult& result, Numbering& numbers)
      : result_(result), subject_(result.check.subject), corpus_(subject_.snapshot.corpus), numbers_(numbers) {}

  Json build() && {
    for (const Finding& finding : subject_.snapshot.findings) {
      std::vector<Remark> remarks = remarks_on(corpus_, finding);
      remarks.push_back(next_step_for({&finding}));
      add_open("findings", finding.type == FindingType::valid_override ? "override" : "conflict", priority_of(finding),
               finding_data(finding, std::move(remarks)));
    }
    add_diagnostics();
    std::ranges::stable_sort(open_, {}, &Open::priority);
    for (Open& each : open_) add(each.list, std::move(each.matter));
    for (const auto& [finding, sources] : subject_.accepted) {
      const std::string acceptance = fmt::format("{} ({})", sources.front().reason, location_of(sources.front().place));
      add_settled("findings", "accepted", finding_data(finding, {{"why", finding.reason}, {"accepted", acceptance}}));
    }
    add_verdicts_without_finding();
    return std::move(lists_);
  }

 private:
  struct Open {
    Priority priority;
    const char* list = nullptr;
    Json matter;
  };

  void add(const char* list, Json matter) {
    matter["order"] = count_++;
    lists_[list].push_back(std::move(matter));
  }

  void add_open(const char* list, const char* kind, const Priority& priority, Json matter) {
    matter.update({{"kind", kind}, {"tone", tone_name_of(priority.weight)}, {"label", label_of(priority.weight)}});
    open_.push_back({priority, list, std::move(matter)});
  }

  void add_settled(const char* list, const char* kind, Json matter) {
    matter.update({{"kind", kind}, {"tone", "settled"}, {"label", kind}});
    add(list, std::move(matter));
  }

  Json side_data(const Side& side) {
    const auto number = [&](std::size_t rule) { return numbers_.of_rule(corpus_.statements[rule]); };
    return {{"rule", number(side.statement)}, {"copies", array_of(side.copies, number)}};
  }

  Json side_data(const std::vector<Statement>& statements) {
    Json copies = array_of(statements, [&](const Statement& each) { return numbers_.of_rule(each); });
    copies.erase(0);
    return {{"rule", numbers_.of_rule(statements.front())}, {"copies", copies}};
  }

  Json verdict_data(const results::ReaderVerdict& verdict) {
    return {{"dismissal", verdict.is_dismissal},
            {"reader", verdict.reader},
            {"why", verdict.why},
            {"sure", verdict.is_sure},
            {"due", verdict.is_due},
            {"recorded", verdict.recorded_by ? Json(numbers_.of_commit(*verdict.recorded_by)) : Json()}};
  }

  Json finding_data(const Finding& finding, std::vector<Remark> remarks) {
    Json json{{"id", finding.id},           {"type", rcg::name_of(finding.type)}, {"title", title_of(finding.type)},
              {"a", side_data(finding.a)},  {"b", side_data(finding.b)},          {"reason", finding.reason},
              {"witness", finding.witness}, {"agents", finding.agents},           {"verdicts", Json::array()}};
    for (const results::ReaderVerdict& verdict : result_.verdicts) {
      if (!contains(verdict.findings, finding.id)) continue;
      json["verdicts"].push_back(verdict_data(verdict));
      std::erase_if(remarks, [&](const Remark& said) { return said.label == "reader" || said.text == verdict.why; });
    }
    if (const auto known = subject_.backings.find(finding.id);
        known != subject_.backings.end() && known->second.borne_out != Backing::Pick::neither) {
      json["borne_out"] = known->second.borne_out == Backing::Pick::a ? "a" : "b";
      remarks.push_back({"evidence", fmt::format("`{}` bears out one side", location_of(known->second.evidence))});
    }
    if (const auto origin = result_.origins.find(finding.id); origin != result_.origins.end())
      json["since"] = numbers_.of_commit(origin->second);
    json["remarks"] = pairs_of(remarks);
    return json;
  }

  Json stale_data(const Diagnostic& stale) {
    Json json{{"title", stale.kind == "review" ? "stale, says a reader" : "stale " + stale.kind},
              {"code", stale.code},
              {"place", location_of(stale.place)},
              {"message", stale.message},
              {"evidence", location_of(stale.evidence)}};
    json["corrections"] = array_of(stale.corrections, [](const Correction& each) {
      return Json{{"was", each.was}, {"replacement", each.replacement}};
    });
    if (const auto statement = result_.stale_statements.find(stale); statement != result_.stale_statements.end())
      json["a"] = side_data(Side{statement->second});
    return json;
  }

  // Those of one code and level are one matter.
  void add_diagnostics() {
    std::vector<Diagnostic> all = subject_.snapshot.diagnostics;
    if (result_.history)
      all.insert(all.end(), result_.history->diagnostics.begin(), result_.history->diagnostics.end());
    std::map<std::pair<Priority, std::string>, Json> groups;
    for (const Diagnostic& each : all) {
      if (each.kind.empty()) {
        groups[{priority_of(each), each.code}].push_back(
            {{"place", location_of(each.place)}, {"message", each.message}});
      } else {
        add_open("stale", "stale statement", priority_of(each), stale_data(each));
      }
    }
    for (const auto& [key, items] : groups) {
      const auto& [priority, code] = key;
      const std::string title = in_words(code) + (items.size() > 1 ? fmt::format(" ({})", items.size()) : "");
      Json group{{"title", title}, {"code", code}, {"items", items}};
      if (priority.weight == Weight::hint) {
        lists_["notes"].push_back(std::move(group));
      } else {
        add_open("troubles", "diagnostic", priority, std::move(group));
      }
    }
  }

  // The verdicts on one pair are one matter.
  void add_verdicts_without_finding() {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<const results::ReaderVerdict*>> pairs;
    for (const results::ReaderVerdict& verdict : result_.verdicts) {
      const std::size_t a = numbers_.of_rule(verdict.a.front());
      const std::size_t b = numbers_.of_rule(verdict.b.front());
      if (verdict.findings.empty()) pairs[std::minmax(a, b)].push_back(&verdict);
    }
    for (auto& [pair, verdicts] : pairs) {
      std::ranges::stable_sort(verdicts, {}, &results::ReaderVerdict::is_dismissal);
      const results::ReaderVerdict& last = *verdicts.back();
      add_settled(
          "dismissed", last.is_dismissal ? "dismissed" : "not upheld",
          {{"title", last.is_dismissal ? "the two can both be followed" : "rcg reports no finding between the two"},
           {"a", side_data(last.a)},
           {"b", side_data(last.b)},
           {"verdicts", array_of(verdicts, [&](const auto* each) { return verdict_data(*each); })},
           {"remarks", Json::array()}});
    }
  }

  const results::OverviewResult& result_;
  const policy::Assessment& subject_;
  const Corpus& corpus_;
  Numbering& numbers_;
  std::vector<Open> open_;
  std::size_t count_ = 0;
  Json lists_{{"findings", Json::array()},
              {"stale", Json::array()},
              {"troubles", Json::array()},
              {"dismissed", Json::array()},
              {"notes", Json::array()}};
};

}  // namespace

Json matters_data(const results::OverviewResult& result, Numbering& numbers) {
  return Matters(result, numbers).build();
}

std::string_view tone_name(const Finding& finding) { return tone_name_of(priority_of(finding).weight); }

}  // namespace rcg::report
