#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "facts/documents.hpp"
#include "rcg/facts/fact.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/pattern.hpp"

namespace rcg::facts {

// A manifest that is being read, and takes its facts.
class Manifest {
 public:
  // To find the line of a value takes a search of the text, and most of the time.
  enum class Lines { wanted, unwanted };

  Manifest(std::string_view path, std::string_view text, Lines lines) : path_(path), text_(text), lines_(lines) {}

  std::string_view name() const { return name_of_file(path_); }
  std::string_view text() const { return text_; }
  // `part` points into the text.
  int line_at(std::string_view part) const;
  // Where the value has no line, that of its key's first appearance.
  int line_of(const Value& value) const;

  Fact& add(Fact::Kind kind, std::string_view subject, std::string_view name, std::string_view value, int line);
  void task(std::string_view runner, std::string_view name, std::string_view does = "", int line = 0);
  // Each member of a map.
  void tasks(std::string_view runner, const Value& map);
  // `range` is as written: "^18.2.0", ">=3.10,<4". `plain` is what a number without a sign allows.
  void dependency(std::string_view name, std::string_view range, int line, Fact::Bound plain = Fact::Bound::exact);
  void version(std::string_view product, std::string_view range, int line, Fact::Bound plain = Fact::Bound::exact);
  void version(std::string_view product, const Value& range, Fact::Bound plain = Fact::Bound::exact);
  // Nothing if the value is not given.
  void setting(std::string_view name, std::string_view language, const Value& value);
  void setting(std::string_view name, std::string_view language, std::string_view value, int line);

  std::vector<Fact> take() && { return std::move(facts_); }

 private:
  std::string_view path_;
  std::string_view text_;
  Lines lines_;
  std::vector<Fact> facts_;
  mutable std::size_t counted_to_ = 0;
  mutable int counted_lines_ = 1;
};

// As read_manifest, for the many versions in a history: without traces of tools, and with some lines left out.
std::vector<Fact> read_old_manifest(const std::string& path, std::string_view bytes);

// One for each kind of manifest, in the folder `manifests`. They throw config::InputError.
void read_biome(Manifest& manifest);
void read_cargo(Manifest& manifest);
void read_cargo_config(Manifest& manifest);
void read_ci(Manifest& manifest);
void read_clang_format(Manifest& manifest);
void read_cmake(Manifest& manifest);
void read_composer(Manifest& manifest);
void read_dockerfile(Manifest& manifest);
void read_editorconfig(Manifest& manifest);
void read_gemfile(Manifest& manifest);
void read_global_json(Manifest& manifest);
void read_go_mod(Manifest& manifest);
void read_gradle(Manifest& manifest);
void read_gradle_catalogue(Manifest& manifest);
void read_justfile(Manifest& manifest);
void read_makefile(Manifest& manifest);
void read_mise(Manifest& manifest);
void read_msbuild(Manifest& manifest);
void read_noxfile(Manifest& manifest);
void read_package_json(Manifest& manifest);
void read_pnpm_workspace(Manifest& manifest);
void read_pom(Manifest& manifest);
void read_prettier(Manifest& manifest);
void read_pyproject(Manifest& manifest);
void read_python_ini(Manifest& manifest);
void read_rakefile(Manifest& manifest);
void read_requirements(Manifest& manifest);
void read_rubocop(Manifest& manifest);
void read_ruff(Manifest& manifest);
void read_rustfmt(Manifest& manifest);
void read_swift_package(Manifest& manifest);
void read_taskfile(Manifest& manifest);
void read_test_runner_config(Manifest& manifest);
void read_tool_versions(Manifest& manifest);
void read_version_file(Manifest& manifest);

// Parts that two kinds of manifest share.
void add_prettier_options(Manifest& manifest, const Value& options);
void add_requirement(Manifest& manifest, std::string_view requirement, int line);
void add_tox_environments(Manifest& manifest, std::string_view list);

}  // namespace rcg::facts
