#include "facts/manifest.hpp"

namespace rcg::facts {

namespace {

void add_ruff_options(Manifest& manifest, const Value& ruff) {
  manifest.setting(kLineLength, "python", at(ruff, "line-length"));
  manifest.setting(kLineLength, "python", at(ruff, "lint/pycodestyle/max-line-length"));
  manifest.setting(kIndentation, "python", at(ruff, "indent-width"));
  manifest.setting(kIndentation, "python", at(ruff, "format/indent-style"));
  if (const Value& quotes = at(ruff, "format/quote-style"); quotes.text == "single" || quotes.text == "double")
    manifest.setting(kQuoteStyle, "python", quotes.text + " quote", quotes.line);
}

// Poetry's and Pipenv's form: `name = "range"`, or a table with a version.
void add_python_table(Manifest& manifest, const Value& table) {
  for (const Value& each : table.items) {
    if (each.key == "python") {
      manifest.version("python", each, Fact::Bound::requirement);
    } else {
      manifest.dependency(each.key, each.text + at(each, "version").text, each.line);
    }
  }
}

}  // namespace

void read_pyproject(Manifest& manifest) {
  const Value file = parse_toml(manifest.text());
  const Value& tool = at(file, "tool");
  manifest.version("python", at(file, "project/requires-python"), Fact::Bound::requirement);
  const auto add_list = [&](const Value& list) {
    for (const Value& requirement : list.items) add_requirement(manifest, requirement.text, requirement.line);
  };
  add_list(at(file, "project/dependencies"));
  add_list(at(tool, "uv/dev-dependencies"));
  for (const char* groups : {"project/optional-dependencies", "dependency-groups", "tool/pdm/dev-dependencies"}) {
    for (const Value& group : at(file, groups).items) add_list(group);
  }
  for (const char* table : {"tool/poetry/dependencies", "tool/poetry/dev-dependencies", "packages", "dev-packages"})
    add_python_table(manifest, at(file, table));
  for (const Value& group : at(tool, "poetry/group").items) add_python_table(manifest, at(group, "dependencies"));
  // To configure a tool is to have it.
  for (const Value& configured : tool.items) manifest.dependency(configured.key, "", configured.line);

  if (const Value& poe = at(tool, "poe"); is_given(poe)) {
    manifest.add(Fact::Kind::runner, "poe", "", "", poe.line);
    manifest.tasks("poe", at(poe, "tasks"));
    if (is_given(at(poe, "include")) || is_given(at(poe, "include_script"))) manifest.task("poe", "*");
  }
  if (const Value& tox = at(tool, "tox"); is_given(tox)) {
    add_tox_environments(manifest, is_given(at(tox, "legacy_tox_ini")) ? "*" : "");
    manifest.tasks("tox", at(tox, "env"));
    for (const Value& name : at(tox, "env_list").items) manifest.task("tox", name.text.empty() ? "*" : name.text);
  }
  add_ruff_options(manifest, at(tool, "ruff"));
  manifest.setting(kLineLength, "python", at(tool, "black/line-length"));
  manifest.setting(kLineLength, "python", at(tool, "pylint/format/max-line-length"));
  manifest.setting(kCoverage, "python", at(tool, "coverage/report/fail_under"));
}

void read_ruff(Manifest& manifest) { add_ruff_options(manifest, parse_toml(manifest.text())); }

}  // namespace rcg::facts
