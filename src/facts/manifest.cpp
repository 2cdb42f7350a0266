#include "facts/manifest.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "rcg/glob/glob.hpp"
#include "rcg/mentions/mentions.hpp"
#include "rcg/vocabulary/tables.hpp"

namespace rcg::facts {
namespace {

struct ManifestKind {
  void (*reader)(Manifest&);
  std::string_view runner;  // that takes its tasks from such a file
  std::string_view names;   // "*.ext" and "stem.*" stand for any stem and any extension
};

constexpr ManifestKind kManifestKinds[] = {
    {read_package_json, "npm", "package.json"},
    {read_pnpm_workspace, "", "pnpm-workspace.yaml"},
    {read_composer, "composer", "composer.json"},
    {read_makefile, "make", "Makefile makefile GNUmakefile Makefile.* *.mk *.make *.mak *.Makefile"},
    {read_justfile, "just", "justfile Justfile .justfile *.just"},
    {read_taskfile, "task", "{T,t}askfile{,.dist}.{yml,yaml}"},
    {read_rakefile, "rake", "Rakefile *.rake"},
    {read_noxfile, "nox", "noxfile.py"},
    {read_pyproject, "poe", "pyproject.toml Pipfile"},
    {read_python_ini, "", "tox.ini setup.cfg .flake8 .coveragerc pytest.ini .pylintrc"},
    {read_requirements, "", "requirements.in setup.py environment.yml"},
    {read_ruff, "", "ruff.toml .ruff.toml"},
    {read_go_mod, "", "go.mod go.work"},
    {read_cargo, "", "Cargo.toml"},
    {read_rustfmt, "", "rustfmt.toml .rustfmt.toml"},
    {read_pom, "", "pom.xml"},
    {read_gradle, "gradle", "*.gradle build.gradle.kts settings.gradle.kts"},
    {read_gradle_catalogue, "gradle", "libs.versions.toml"},
    {read_msbuild, "", "*.csproj *.fsproj *.vbproj *.props"},
    {read_global_json, "", "global.json"},
    {read_gemfile, "", "Gemfile Gemfile.lock *.gemspec"},
    {read_rubocop, "", ".rubocop.yml"},
    {read_swift_package, "", "Package.swift"},
    {read_cmake, "", "CMakeLists.txt configure.ac"},
    {read_version_file, "",
     ".nvmrc .node-version .python-version .ruby-version .java-version .go-version .swift-version .bun-version "
     "rust-toolchain rust-toolchain.toml"},
    {read_tool_versions, "", ".tool-versions"},
    {read_mise, "", "mise.toml .mise.toml"},
    {read_dockerfile, "", "Dockerfile Dockerfile.* *.Dockerfile Containerfile"},
    {read_editorconfig, "", ".editorconfig"},
    {read_prettier, "", ".prettierrc .prettierrc.{json,yml,yaml,toml} {.prettierrc,prettier.config}.{js,cjs,mjs,ts}"},
    {read_biome, "", "biome.json biome.jsonc"},
    {read_clang_format, "", ".clang-format"},
    {read_test_runner_config, "", "{jest,vitest,vite}.config.{js,cjs,mjs,ts,mts,json}"},
    {read_ci, "", ".gitlab-ci.yml .pre-commit-config.yaml lefthook.yml .lefthook.yml flake.nix"},
};

// It is asked about every path of a project, so it only looks names up.
const ManifestKind* manifest_kind_of(std::string_view path) {
  static const auto patterns = [] {
    std::vector<std::pair<std::string, const ManifestKind*>> made;
    for (const ManifestKind& kind : kManifestKinds) {
      for (const std::string_view names : split_words(kind.names)) {
        for (std::string& name : glob::expand_braces(names)) made.emplace_back(std::move(name), &kind);
      }
    }
    return made;
  }();
  // By name, by extension and by stem.
  static const auto indices = [] {
    std::array<std::unordered_map<std::string_view, const ManifestKind*>, 3> made;
    for (const auto& [pattern, kind] : patterns) {
      const std::string_view name = pattern;
      if (name.starts_with('*')) made[1][name.substr(1)] = kind;
      if (name.ends_with('*')) made[2][name.substr(0, name.size() - 2)] = kind;
      made[0][name] = kind;
    }
    return made;
  }();
  static constexpr ManifestKind kWorkflow{read_ci};
  static constexpr ManifestKind kRequirements{read_requirements};
  static constexpr ManifestKind kCargoConfig{read_cargo_config, "cargo"};
  const std::string_view name = name_of_file(path);
  const std::array keys{name, name.substr(std::min(name.rfind('.'), name.size())), name.substr(0, name.find('.', 1))};
  if (name.ends_with(".md")) return nullptr;
  if (path.starts_with(".github/") && (name.ends_with(".yml") || name.ends_with(".yaml"))) return &kWorkflow;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (const auto kind = indices[i].find(keys[i]); kind != indices[i].end()) return kind->second;
  }
  if (name.ends_with(".txt") && has_text(path, "requirements")) return &kRequirements;
  return path.ends_with(".cargo/config.toml") || path.ends_with(".cargo/config") ? &kCargoConfig : nullptr;
}

void set_range(Fact& fact, std::string_view range, Fact::Bound plain) {
  static const Pattern lowest(R"((?:\A|[\s,@"'])(\^|~>|~=|~|>=|>|==|=)?\s*v?(\d+(?:\.\d+){0,2}))");
  const auto match = lowest.find(range);
  if (!match || trim(range).starts_with('<')) return;
  const std::string_view sign = (*match)[1];
  fact.value = (*match)[2];
  fact.bound = sign.empty() ? plain : sign.starts_with('=') ? Fact::Bound::exact : Fact::Bound::compatible;
  if (sign.starts_with('>') || has_text(range, "|"))
    fact.bound = plain == Fact::Bound::requirement ? plain : Fact::Bound::floor;
  if (plain == Fact::Bound::incidental || (plain == Fact::Bound::requirement && sign == "^")) fact.bound = plain;
}

std::string plain_name(std::string_view name) {
  std::string plain = ascii_lower(name);
  std::erase_if(plain, [](char c) { return !is_alnum(c); });
  return plain;
}

void add_traces(Manifest& manifest) {
  std::set<std::string> traced;
  for (const auto& [tool, written] : mentions::tools_in(manifest.text())) {
    if (traced.insert(tool).second) manifest.add(Fact::Kind::trace, "", tool, "", manifest.line_at(written));
  }
}

std::vector<Fact> facts_in(const std::string& path, std::optional<std::string_view> bytes, bool is_old) {
  static const Pattern coverage_floor(R"(--(?:cov-)?fail-under(?:-lines)?[= ](\d+))");
  const ManifestKind& kind = *manifest_kind_of(path);
  try {
    if (!bytes) throw config::InputError(0, "it is too large, or this clone lacks it");
    const std::string text = config::decode_text(*bytes);
    Manifest manifest(path, text, is_old ? Manifest::Lines::unwanted : Manifest::Lines::wanted);
    kind.reader(manifest);
    if (!kind.runner.empty() && kind.reader != read_pyproject) manifest.add(Fact::Kind::runner, kind.runner, "", "", 0);
    if (!is_old) add_traces(manifest);
    for (const Pattern::Match& floor : coverage_floor.find_all(text))
      manifest.setting(kCoverage, "", floor[1], manifest.line_at(floor[0]));
    return std::move(manifest).take();
  } catch (const config::InputError& error) {
    return {
        {Fact::Kind::unreadable, std::string(kind.runner), "", error.what(), {}, {path, error.line(), error.line()}}};
  }
}

}  // namespace

int Manifest::line_at(std::string_view part) const {
  const std::size_t offset = offset_in(text_, part);
  if (offset < counted_to_) std::tie(counted_to_, counted_lines_) = std::pair(0, 1);
  counted_lines_ += static_cast<int>(std::ranges::count(text_.substr(counted_to_, offset - counted_to_), '\n'));
  counted_to_ = offset;
  return counted_lines_;
}

int Manifest::line_of(const Value& value) const {
  if (value.line > 0 || lines_ == Lines::unwanted) return value.line;
  // The search starts with the key, as its first letter is rarer than what precedes it.
  const auto find_between = [&](char before, const char* after) {
    const std::string sought = value.key + after;
    std::size_t found = text_.find(sought, 1);
    while (found != std::string_view::npos && text_[found - 1] != before) found = text_.find(sought, found + 1);
    return found;
  };
  const std::size_t at = trim(text_).starts_with('<') ? find_between('<', ">") : find_between('"', "\":");
  return at == std::string_view::npos ? 0 : line_at(text_.substr(at));
}

Fact& Manifest::add(Fact::Kind kind, std::string_view subject, std::string_view name, std::string_view value,
                    int line) {
  facts_.push_back({kind,
                    std::string(subject),
                    std::string(name),
                    std::string(value),
                    Fact::Bound::exact,
                    {std::string(path_), line, line}});
  return facts_.back();
}

void Manifest::task(std::string_view runner, std::string_view name, std::string_view does, int line) {
  add(Fact::Kind::task, runner, name, does, line);
}

void Manifest::tasks(std::string_view runner, const Value& map) {
  for (const Value& member : map.items) task(runner, member.key, member.text, line_of(member));
}

void Manifest::dependency(std::string_view name, std::string_view range, int line, Fact::Bound plain) {
  set_range(add(Fact::Kind::dependency, product_key(name), ascii_lower(name), "", line), range, plain);
}

void Manifest::version(std::string_view product, std::string_view range, int line, Fact::Bound plain) {
  set_range(add(Fact::Kind::version, product_key(product), product, "", line), range, plain);
}

void Manifest::version(std::string_view product, const Value& range, Fact::Bound plain) {
  if (is_given(range)) version(product, range.text, line_of(range), plain);
}

void Manifest::setting(std::string_view name, std::string_view language, const Value& value) {
  if (!value.text.empty()) setting(name, language, value.text, line_of(value));
}

void Manifest::setting(std::string_view name, std::string_view language, std::string_view value, int line) {
  add(Fact::Kind::setting, language, name, value, line);
}

bool is_manifest(std::string_view path) {
  return manifest_kind_of(path) != nullptr && !has_text(path, "node_modules/");
}

std::vector<Fact> read_manifest(const std::string& path, std::optional<std::string_view> bytes) {
  return facts_in(path, bytes, false);
}

std::vector<Fact> read_old_manifest(const std::string& path, std::string_view bytes) {
  return facts_in(path, bytes, true);
}

std::string product_key(std::string_view name) {
  static const auto usual_names = [] {
    std::map<std::string, std::string_view> made;
    const vocabulary::Table& table = vocabulary::table("manifests");
    for (const vocabulary::Row& row : table["products"].rows) {
      for (const std::string_view other : row.items) made.emplace(other, row.key);
    }
    return made;
  }();
  std::string plain = plain_name(name);
  const auto usual = usual_names.find(plain);
  return usual == usual_names.end() ? plain : std::string(usual->second);
}

std::vector<std::string> product_keys_of(std::string_view words) {
  static const std::vector<std::string_view> editions = vocabulary::table("manifests")["editions"].items("words");
  std::vector<std::string_view> parts = split_words(words);
  std::vector<std::string> keys;
  while (!parts.empty()) {
    for (auto first = parts.begin(); first != parts.end(); ++first)
      keys.push_back(product_key(join({first, parts.end()}, "")));
    if (!contains(editions, plain_name(parts.back()))) break;
    parts.pop_back();
  }
  return keys;
}

}  // namespace rcg::facts
