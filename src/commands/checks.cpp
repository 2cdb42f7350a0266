#include "rcg/commands/checks.hpp"

#include "rcg/config/diagnostics.hpp"
#include "rcg/model/names.hpp"
#include "rcg/policy/chosen_gate.hpp"

namespace rcg::commands {
namespace {

using Fails = results::CheckStanding::Fails;

results::CheckStanding standing_of_check(const policy::Page& page, const config::Config& config) {
  using policy::CheckLevel;
  const std::string name(page.name);
  const CheckLevel level = policy::level_under(config, name);
  const config::Effect on_any = policy::effect_of(config, name, CheckLevel::reported);
  if (on_any == config::Effect::off) return {&page, "off"};
  if (level == CheckLevel::lead) return {&page, "lead"};
  if (on_any == config::Effect::fail) return {&page, "blocking", Fails::yes};
  if (level == CheckLevel::blocking && policy::effect_of(config, name, level) == config::Effect::fail)
    return {&page, "blocking", Fails::outright};
  return {&page, "reported"};
}

results::CheckStanding standing_of(const policy::Page& page, const config::Config& config) {
  if (page.kind == policy::Page::Kind::check) return standing_of_check(page, config);
  const std::optional<Level> level = policy::level_in_force(config, page);
  return {&page, level ? name_of(*level) : "off", level == Level::error ? Fails::yes : Fails::no,
          config::is_adjustable(page.name)};
}

}  // namespace

std::vector<results::CheckStanding> list_checks(engine::Workspace& workspace) {
  const config::Config config = workspace.engine().policy_of(workspace.input({})).config;
  std::vector<results::CheckStanding> standings;
  for (const policy::Page& page : policy::all_pages()) {
    results::CheckStanding& standing = standings.emplace_back(standing_of(page, config));
    const results::CheckStanding usual = standing_of(page, {});
    standing.is_changed = standing.level != usual.level || standing.fails != usual.fails;
  }
  return standings;
}

}  // namespace rcg::commands
