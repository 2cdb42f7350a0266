#include "formats/format.hpp"

namespace rcg::formats {

namespace {

Trigger other_agent_trigger(FrontMatter& front_matter) {
  const auto always = front_matter.flag("alwaysApply");
  const std::string type = front_matter.text("type");
  if (always.value_or(false)) return {};
  if (const auto globs = front_matter.globs({"globs"})) return *globs;
  if (type == "manual") return {Activation::manual};
  return always || type == "agent_requested" ? front_matter.on_request() : Trigger{};
}

}  // namespace

// Of agents that have no profile: Augment, Continue, Crush, Goose, Kilo Code, Qwen Code, Trae and Warp.
Format other_agent_format() {
  return {.name = "other-agent",
          .files = {"/.augment-guidelines", ".goosehints", "/CRUSH.md", "/QWEN.md", "/WARP.md"},
          .folders = {".augment/rules/", ".continue/rules/", ".kilocode/rules/", ".trae/rules/"},
          .extensions = {".md"},
          .trigger = other_agent_trigger,
          .holds_lists = false};
}

}  // namespace rcg::formats
