#include "formats/format.hpp"

namespace rcg::formats {
namespace {

Trigger skill_trigger(FrontMatter& front_matter) {
  if (front_matter.flag("disable-model-invocation").value_or(false)) return {Activation::manual};
  return front_matter.globs({"paths"}).value_or(Trigger{Activation::model});
}

}  // namespace

// A skill's other files are reference material, which the model opens only if it chooses to.
Format skill_format() {
  return {.name = "skill",
          .folders = {".claude/skills/", ".agents/skills/", ".agent/skills/", ".cline/skills/", ".clinerules/skills/",
                      ".codex/skills/", ".cursor/skills/", ".devin/skills/", ".gemini/skills/", ".github/skills/",
                      ".kiro/skills/", ".roo/skills/", ".windsurf/skills/"},
          .extensions = {"/skill.md"},
          .trigger = skill_trigger,
          .task = true};
}

}  // namespace rcg::formats
