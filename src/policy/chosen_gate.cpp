#include "rcg/policy/chosen_gate.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "rcg/config/diagnostics.hpp"
#include "rcg/config/limits.hpp"
#include "rcg/support/text.hpp"

namespace rcg::policy {
namespace {

using config::Effect;

const std::vector<std::string_view> gate_levels = {"blocking", "reported", "warning", "error"};

Effect effect_on_level(const config::Config& config, const std::string& level) {
  if (const auto chosen = config.gate.find(level); chosen != config.gate.end()) return chosen->second;
  if (level == "reported") return effect_on_level(config, "warning");
  return level == "blocking" ? Effect::fail : Effect::warn;
}

// The name under which `config.gate` keeps it.
std::string checked_name(const config::GateChoice& choice) {
  const std::string_view level = config::nearest(choice.name, gate_levels);
  if (!level.empty()) {
    if (level != ascii_lower(choice.name))
      throw Error(fmt::format("unknown level `{}`; did you mean `{}`?", choice.name, level));
    if (choice.effect == Effect::off)
      throw Error("a level cannot be turned off; name the checks, as `rcg checks` does");
    if (level == "error" && choice.effect != Effect::fail)
      throw Error(
          "an error says that rules went unchecked, and always fails; to let findings pass, warn on `blocking`");
    return std::string(level);
  }
  const Page& page = page_named(choice.name);
  if (page.kind == Page::Kind::remark)
    throw Error(fmt::format("`{}` is about one run of a command, and keeps its level", page.name));
  if (page.kind == Page::Kind::diagnostic && choice.effect != Effect::fail && !config::is_adjustable(page.name))
    throw Error(fmt::format("`{}` says that rules went unchecked or a setting is wrong, so it can only be made to fail",
                            page.name));
  return std::string(page.name);
}

// `earlier` holds what the same source has chosen so far.
void put_in_force(const config::GateChoice& choice, std::map<std::string, Effect>& earlier, config::Config& config) {
  const std::string name = checked_name(choice);
  if (earlier.try_emplace(name, choice.effect).first->second != choice.effect)
    throw Error(fmt::format("`{}` is given two different effects; keep one", name));
  config.gate[name] = choice.effect;
  if (const Page* page = page_of(name); page == nullptr || page->kind == Page::Kind::check) return;
  std::optional<Level>& level = config.diagnostics[name];
  level = choice.effect == Effect::fail ? Level::error : Level::warning;
  if (choice.effect == Effect::off) level.reset();
}

template <class Map>
void copy_entry(const Map& from, const std::string& key, Map& to) {
  to.erase(key);
  if (const auto entry = from.find(key); entry != from.end()) to.insert(*entry);
}

bool is_check_weaker(const config::Config& base, const config::Config& head, const std::string& check) {
  return std::ranges::any_of(std::array{CheckLevel::blocking, CheckLevel::reported}, [&](CheckLevel level) {
    return effect_of(head, check, level) < effect_of(base, check, level);
  });
}

}  // namespace

void choose_gate(config::Config& config) {
  std::map<std::string, Effect> chosen;
  for (const auto& [code, level] : config.diagnostics)
    chosen[code] = !level ? Effect::off : level == Level::error ? Effect::fail : Effect::warn;
  for (const config::GateChoice& choice : config.gate_choices) {
    try {
      put_in_force(choice, chosen, config);
    } catch (const Error& error) {
      throw config::SettingsError(fmt::format("{}:{}: {}", config.file, choice.line, error.what()));
    }
  }
}

void override_gate(const std::vector<config::GateChoice>& choices, config::Config& config) {
  std::map<std::string, Effect> chosen;
  for (const config::GateChoice& choice : choices) put_in_force(choice, chosen, config);
}

Effect effect_of(const config::Config& config, const std::string& check, CheckLevel level) {
  const auto named = config.gate.find(check);
  if (named != config.gate.end()) return named->second;
  return effect_on_level(config, level == CheckLevel::blocking ? "blocking" : "reported");
}

std::optional<Level> level_in_force(const config::Config& config, const Page& page) {
  if (page.kind == Page::Kind::remark) return page.level;
  const auto parts = split(page.name, '.');
  std::vector<Diagnostic> sample{
      {.code = std::string(parts.front()), .level = page.level, .kind = std::string(parts.size() > 1 ? parts[1] : "")}};
  config::apply_diagnostic_levels(config, sample);
  return sample.empty() ? std::nullopt : std::optional(sample.front().level);
}

std::vector<std::string> hold_gate(const config::Config& base, config::Config& head) {
  std::vector<std::string> loosened;
  if (base.gate == head.gate && base.diagnostics == head.diagnostics) return loosened;
  // The levels go first, or one word would be told as a change to each check.
  for (const std::string level : {"warning", "reported", "blocking"}) {
    if (effect_on_level(head, level) >= effect_on_level(base, level)) continue;
    loosened.push_back(fmt::format("no longer fails on the level `{}`", level));
    head.gate[level] = Effect::fail;
  }
  for (const Page& page : all_pages()) {
    const std::string name(page.name);
    const auto fails_less = [&] {
      return level_in_force(base, page) == Level::error && level_in_force(head, page) != Level::error;
    };
    if (page.kind == Page::Kind::check ? !is_check_weaker(base, head, name) : !fails_less()) continue;
    const bool is_off = effect_of(head, name, CheckLevel::blocking) == Effect::off;
    loosened.push_back(is_off ? fmt::format("turns `{}` off", name) : fmt::format("no longer fails on `{}`", name));
    copy_entry(base.gate, name, head.gate);
    copy_entry(base.diagnostics, name, head.diagnostics);
    // A kind may have been let off by way of its code.
    if (page.kind != Page::Kind::check && fails_less()) head.diagnostics[name] = Level::error;
  }
  return loosened;
}

}  // namespace rcg::policy
