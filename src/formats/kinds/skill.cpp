#include "formats/format.hpp"

namespace rcg::formats {
namespace {

Trigger skill_trigger(FrontMatter& front_matter) {
  front_matter.require({"description"}, "they may never pick this skill by themselves");
  if (front_matter.flag("disable-model-invocation").value_or(false)) return {Activation::manual};
  return front_matter.globs({"paths"}).value_or(Trigger{Activation::model});
}

}  // namespace

// A skill's other files are reference material, which the model opens where the skill points to them.
Format skill_format() {
  return {.name = "skill",
          .folders = {".claude/skills/", ".agents/skills/", ".agent/skills/", ".cline/skills/", ".clinerules/skills/",
                      ".codex/skills/", ".cursor/skills/", ".devin/skills/", ".gemini/skills/", ".github/skills/",
                      ".junie/skills/", ".kiro/skills/", ".opencode/skill/", ".opencode/skills/", ".roo/skills/",
                      ".ruler/skills/", ".rulesync/skills/", ".windsurf/skills/"},
          .extensions = {"/skill.md"},
          .trigger = skill_trigger,
          .task = true};
}

}  // namespace rcg::formats
