#include "facts/manifest.hpp"
#include "rcg/support/wildcard.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::facts {

namespace {

const std::vector<vocabulary::Row>& gradle_plugins() {
  static const auto& plugins = vocabulary::table("manifests")["gradle plugins"].rows;
  return plugins;
}

void add_tasks_of_plugins(Manifest& manifest) {
  for (const vocabulary::Row& plugin : gradle_plugins()) {
    if (std::ranges::any_of(plugin.items, [&](std::string_view sign) { return has_text(manifest.text(), sign); }))
      manifest.task("gradle", plugin.key);
  }
}

}  // namespace

bool is_task_of_gradle_plugin(std::string_view task) {
  return std::ranges::any_of(gradle_plugins(),
                             [&](const vocabulary::Row& plugin) { return fits_wildcards(plugin.key, task); });
}

void read_gradle(Manifest& manifest) {
  static const Pattern task(
      R"((?:tasks\.(?:register|create)(?:<\w+>)?\(\s*['"]|^\s*task[ (]+['"]?|\bval +(?=\w+ by tasks))(\w+))");
  static const Pattern java(
      R"((?:JavaLanguageVersion\.of\(|jvmToolchain\(|JavaVersion\.VERSION_(?:1_)?|[sS]ourceCompatibility *= *['"]?(?:1\.)?)(\d+))");
  static const Pattern plugin(R"((?:\bid|\b(kotlin))[ (]+['"]([\w.-]+)['"]\)? +version +['"]([\d.]+))");
  static const Pattern artifact(R"(['"][\w.-]+:([\w.-]+)(?::([\d.]+))?[^'"\n]*['"])");
  const std::string_view text = manifest.text();
  for (const Pattern::Match& match : task.find_all(text))
    manifest.task("gradle", match[1], "", manifest.line_at(match[1]));
  for (const Pattern::Match& match : java.find_all(text))
    manifest.version("java", match[1], manifest.line_at(match[0]));
  for (const Pattern::Match& match : plugin.find_all(text))
    manifest.dependency(match[match[1].empty() ? 2 : 1], match[3], manifest.line_at(match[0]));
  for (const Pattern::Match& match : artifact.find_all(text))
    manifest.dependency(match[1], match[2], manifest.line_at(match[0]));
  add_tasks_of_plugins(manifest);
}

void read_gradle_catalogue(Manifest& manifest) {
  const Value catalogue = parse_toml(manifest.text());
  for (const Value& each : at(catalogue, "versions").items) manifest.dependency(each.key, each.text, each.line);
  add_tasks_of_plugins(manifest);
}

}  // namespace rcg::facts
