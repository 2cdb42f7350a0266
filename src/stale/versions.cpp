#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rcg/support/paths.hpp"
#include "rcg/support/pattern.hpp"
#include "rcg/vocabulary/tables.hpp"
#include "stale/inquiry.hpp"

namespace rcg::stale {
namespace {

using Bound = Fact::Bound;

// By the parts that both have, so that 1.24 equals 1.24.2.
int compare_versions(std::string_view version, std::string_view other, std::size_t most_parts = 3) {
  const std::vector<std::string_view> ours = split(version, '.');
  const std::vector<std::string_view> theirs = split(other, '.');
  for (std::size_t i = 0; i < std::min({ours.size(), theirs.size(), most_parts}); ++i) {
    if (parse_number(ours[i]) != parse_number(theirs[i]))
      return parse_number(ours[i]) < parse_number(theirs[i]) ? -1 : 1;
  }
  return 0;
}

std::string cut_like(std::string_view version, std::string_view model) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(version, '.')) parts.emplace_back(part);
  parts.resize(std::min(parts.size(), split(model, '.').size()));
  return join(parts, ".");
}

bool is_pin(const Fact& fact) { return fact.bound == Bound::exact || fact.bound == Bound::compatible; }

bool allows(const Fact& pin, std::string_view stated) {
  const int order = compare_versions(stated, pin.value);
  return order == 0 || (pin.bound == Bound::compatible && order > 0 &&
                        compare_versions(stated, pin.value, pin.value.starts_with("0.") ? 2 : 1) == 0);
}

// The facts that disprove it: none if any bears it out.
std::vector<const Fact*> facts_against(const Mention& mention, const std::vector<const Fact*>& facts,
                                       const Source& source) {
  const std::string& stated = mention.value;
  const bool is_minimum = mention.trait == Mention::Trait::minimum;
  std::vector<const Fact*> pins;
  std::vector<const Fact*> floors;
  bool is_pin_enough = false;
  bool is_floor_met = false;
  for (const Fact* fact : facts) {
    // "2.0" is also the name of a generation.
    const bool is_generation =
        !is_minimum && fact->kind == Fact::Kind::dependency && split(stated, '.').size() == 2 && stated.ends_with(".0");
    const int order = compare_versions(stated, fact->value, is_generation ? 1 : 3);
    if (order == 0 && (!is_minimum || fact->bound != Bound::incidental)) return {};
    // A later JDK builds for an earlier Java.
    if (is_pin(*fact)) is_pin_enough |= allows(*fact, stated) || (is_minimum && (order < 0 || fact->subject == "java"));
    is_pin_enough |= order == 0;
    if (fact->bound == Bound::incidental || !source.is_ruled_by(fact->place.file)) continue;
    if (is_pin(*fact)) {
      pins.push_back(fact);
    } else if (order > 0) {
      is_floor_met = true;
    } else if (!is_minimum ||
               (fact->bound == Bound::requirement && is_below(source.path, folder_of(fact->place.file)))) {
      floors.push_back(fact);
    }
  }
  if (!pins.empty() && !is_pin_enough) return pins;
  return is_floor_met || (is_pin_enough && !is_minimum) ? std::vector<const Fact*>() : floors;
}

bool is_listed_product(std::string_view key, std::string_view row) {
  static const vocabulary::Table& table = vocabulary::table("manifests");
  return contains(table["releases"].items(row), key);
}

// "Version 12, with the layout of version 10"; or a whole guide to what each release brought.
bool compares_releases(const Source& source, const Mention& mention, const std::string& key, const Fact& fact) {
  std::set<std::string> releases;
  for (const Mention& other : source.file.mentions) {
    if (other.kind != Mention::Kind::version || !contains(facts::product_keys_of(other.name), key)) continue;
    if (other.group == mention.group && compare_versions(other.value, fact.value) == 0) return true;
    releases.insert(other.value);
  }
  return releases.size() > 3;
}

// Whether a new number could spoil what else the line says.
bool has_another_release(const Source& source, const Mention& mention, const std::string& key) {
  return std::ranges::any_of(source.file.mentions, [&](const Mention& other) {
    return other.kind == Mention::Kind::version && other.line == mention.line && other.value != mention.value &&
           contains(facts::product_keys_of(other.name), key);
  });
}

// A minimum among other words may tell when a feature came, and a long line may tell of the past.
bool may_say_more(const Inquiry& inquiry, const Source& source, const Mention& mention) {
  static const Pattern demand(R"((?i)\b)" +
                              Pattern::any_of(vocabulary::table("mentions")["versions"].items("minimum")));
  static const Pattern word(R"([A-Za-z\x80-\xff]{2,6})");
  constexpr std::size_t kLongestLine = 200;
  constexpr std::size_t kMostWordsOfAnEntry = 5;
  const std::string line = inquiry.line_of(source, mention.line);
  if (mention.trait != Mention::Trait::minimum || demand.is_in(line)) return line.size() > kLongestLine;
  return has_text(line.substr(0, line.find(mention.written)), "(") || word.find_all(line).size() > kMostWordsOfAnEntry;
}

// Gradle's own plugins are compiled for another Java than the code that they build.
bool is_of_the_build_itself(const Fact& fact) {
  return fact.subject == "java" &&
         (has_text(fact.place.file, "buildSrc/") || has_text(fact.place.file, "build-logic/"));
}

void check_version(Inquiry& inquiry, const Source& source, const Mention& mention, const std::string& key,
                   const std::vector<const Fact*>& facts) {
  const std::vector<const Fact*> against = facts_against(mention, facts, source);
  if (against.empty()) {
    const auto same = std::ranges::find_if(
        facts, [&](const Fact* fact) { return compare_versions(mention.value, fact->value) == 0; });
    return inquiry.note(source, mention.line, "version", key + mention.value, same != facts.end(),
                        same != facts.end() ? (*same)->place : Place());
  }
  const Fact& fact = **std::ranges::min_element(against, {}, [&](const Fact* each) {
    return std::pair(!is_below(each->place.file, source.home), each->place.file.size());
  });
  inquiry.note(source, mention.line, "version", key + mention.value, false, fact.place);
  const std::optional<Loss> loss = inquiry.project.loss_of(
      facts::FactQuery{fmt::format("version {} {}", key, mention.value), mention.value, [&](const Fact& old) {
                         return old.subject == key && old.bound != Bound::incidental && !old.value.empty() &&
                                compare_versions(mention.value, old.value) == 0 &&
                                (old.kind == Fact::Kind::version || old.kind == Fact::Kind::dependency);
                       }});
  if (compares_releases(source, mention, key, fact)) return;
  // "UUID 7" and "Redis 7" count a standard or a server, and not the package of that name.
  const bool counts_releases =
      is_listed_product(key, "known") || (split(mention.value, '.').size() == 3 && !is_listed_product(key, "clients"));
  const bool is_proved = counts_releases && source.counts_on(mention);
  const bool was_true = loss && inquiry.was_said_before(source, mention, *loss);
  if (!is_proved && !(was_true && source.counts_on(mention) && !is_listed_product(key, "clients"))) return;

  Report report{mention.line, "version",
                fmt::format("this line says {} {}, but {} {} {}", fact.name, mention.value, fact.place.file,
                            is_pin(fact) ? "has" : "requires at least", fact.value),
                fact.place};
  if (loss) report.message += fmt::format(" since {}", inquiry.author_of(loss->when));
  report.rests_on_past = !is_proved;
  std::set<std::string> values;
  for (const Fact* each : against) values.insert(cut_like(each->value, mention.value));
  // Where the rule is ahead of the manifest, either may be the one to change.
  const bool is_behind = compare_versions(mention.value, fact.value) < 0;
  if (values.size() == 1 && (is_behind || was_true) && is_pin(fact) != (mention.trait == Mention::Trait::minimum) &&
      !may_say_more(inquiry, source, mention) && !has_another_release(source, mention, key)) {
    const std::string start = mention.written.substr(0, mention.written.size() - mention.value.size());
    report.corrections = inquiry.correct(source, mention.line, {{mention.written, start + *values.begin()}});
  }
  inquiry.report(source, std::move(report));
}

}  // namespace

void check_versions(Inquiry& inquiry, const Source& source) {
  if (!inquiry.wants("stale_fact", "version")) return;
  for (const Mention& mention : source.file.mentions) {
    if (mention.kind != Mention::Kind::version || mention.stance == Mention::Stance::dismissed) continue;
    for (const std::string& key : facts::product_keys_of(mention.name)) {
      std::vector<const Fact*> facts;
      for (const Fact& fact : inquiry.project.facts()) {
        if ((fact.kind == Fact::Kind::version || fact.kind == Fact::Kind::dependency) && fact.subject == key &&
            !fact.value.empty() && !is_of_the_build_itself(fact))
          facts.push_back(&fact);
      }
      // Another part of the project may well have another version.
      const auto is_own = [&](const Fact* fact) {
        return is_below(fact->place.file, source.home) && fact->bound != Bound::incidental;
      };
      if (std::ranges::any_of(facts, is_own))
        std::erase_if(facts, [&](const Fact* fact) {
          return !is_below(fact->place.file, source.home) && !source.is_ruled_by(fact->place.file);
        });
      // A language's version at the top is the project's, whatever some plugin below it allows.
      const auto is_at_home = [&](const Fact* fact) {
        return fact->kind == Fact::Kind::version && fact->bound != Bound::incidental &&
               folder_of(fact->place.file) == source.home;
      };
      if (mention.trait == Mention::Trait::minimum && std::ranges::any_of(facts, is_at_home))
        std::erase_if(facts, std::not_fn(is_at_home));
      if (facts.empty()) continue;
      if (!inquiry.is_blind(source)) check_version(inquiry, source, mention, key, facts);
      break;
    }
  }
}

}  // namespace rcg::stale
