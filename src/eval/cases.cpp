#include "rcg/eval/cases.hpp"

#include <fmt/format.h>

#include <climits>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "rcg/config/input.hpp"
#include "rcg/support/text.hpp"

namespace rcg::eval {
namespace {

constexpr int kCaseVersion = 1;

std::string string_field(const nlohmann::json& object, const char* name) {
  if (!object.contains(name)) throw Error(fmt::format("`{}` is missing", name));
  if (!object[name].is_string()) throw Error(fmt::format("`{}` must be a string", name));
  return object[name];
}

std::string corpus_path(const std::string& written) {
  const std::filesystem::path path = std::filesystem::path(written).lexically_normal();
  if (!path.has_filename() || path.is_absolute() || *path.begin() == ".." || path == "." || has_text(written, "\\")) {
    throw Error(fmt::format("'{}' must be a file's path from the corpus root, with forward slashes", written));
  }
  return path.generic_string();
}

Place place_field(const nlohmann::json& record, const char* name) {
  const nlohmann::json place = record.value(name, nlohmann::json());
  if (!place.contains("line") || !place["line"].is_number_unsigned() || place["line"] > INT_MAX) {
    throw Error(fmt::format(R"(`{}` must be a place, as in {{"file": "AGENTS.md", "line": 3}})", name));
  }
  return {corpus_path(string_field(place, "file")), place["line"], place["line"]};
}

void add_file(Case& sample, const std::string& path, std::string_view bytes) {
  try {
    sample.files[path] = config::decode_text(bytes);
  } catch (const config::InputError& error) {
    throw Error(fmt::format("{}: {}", path, error.what()));
  }
}

void require_known_fields(const nlohmann::json& record) {
  if (!record.is_object()) throw Error("expected one case on each line, as a JSON object");
  if (const nlohmann::json version = record.value("version", nlohmann::json(kCaseVersion)); version != kCaseVersion) {
    throw Error(fmt::format("this rcg reads cases of version {}, not {}", kCaseVersion, version.dump()));
  }
  const std::vector<std::string> fields{"id", "label", "a", "b", "target", "task", "files", "why", "version"};
  for (const auto& field : record.items()) {
    if (contains(fields, field.key())) continue;
    throw Error(fmt::format("unknown field `{}`; a case has {}", field.key(), join(fields, ", ")));
  }
}

Case case_in(const nlohmann::json& record, int line, const FileReader& read_file) {
  require_known_fields(record);
  const auto has = [&](const char* name) { return record.contains(name) && !record[name].is_null(); };
  Case sample{.id = has("id") ? string_field(record, "id") : fmt::format("line-{}", line),
              .label = ascii_lower(trim(string_field(record, "label"))),
              .a = place_field(record, "a"),
              .b = place_field(record, "b"),
              .target = corpus_path(string_field(record, "target")),
              .task = has("task") ? string_field(record, "task") : "",
              .has_own_corpus = has("files")};
  if (!contains(label_names(), sample.label)) {
    throw Error(fmt::format("unknown label '{}'; the labels are {}", sample.label, join(label_names(), ", ")));
  }
  if (sample.has_own_corpus) {
    const nlohmann::json& files = record["files"];
    if (!files.is_object()) throw Error("`files` must map each path to its text");
    for (const auto& file : files.items()) {
      add_file(sample, corpus_path(file.key()), string_field(files, file.key().c_str()));
    }
  }
  for (const Place& place : {sample.a, sample.b}) {
    if (!sample.has_own_corpus) add_file(sample, place.file, read_file(place.file));
    if (!sample.files.contains(place.file)) throw Error(fmt::format("`files` has no {}", place.file));
    if (line_at(sample, place).empty()) throw Error(fmt::format("{} has no text on line {}", place.file, place.line));
  }
  if (sample.a == sample.b) throw Error("`a` and `b` are the same place");
  return sample;
}

}  // namespace

std::vector<std::string> label_names() {
  return {kConflict, "valid_override", "compatible", "disjoint_applicability", "insufficient_evidence"};
}

std::vector<Case> read_cases(std::string_view text, const FileReader& read_file) {
  std::vector<Case> cases;
  std::set<std::string> ids;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (trim(line).empty()) continue;
    try {
      cases.push_back(case_in(nlohmann::json::parse(line, nullptr, false), number, read_file));
      if (!ids.insert(cases.back().id).second) throw Error(fmt::format("two cases have the id '{}'", cases.back().id));
    } catch (const Error& error) {
      throw config::InputError(number, error.what());
    }
  }
  if (cases.empty()) throw config::InputError(1, "there is no case in this file");
  return cases;
}

std::string_view line_at(const Case& sample, const Place& place) {
  const std::vector<std::string_view> lines = split(sample.files.at(place.file), '\n');
  const auto number = static_cast<std::size_t>(place.line);
  return number >= 1 && number <= lines.size() ? trim(lines[number - 1]) : "";
}

}  // namespace rcg::eval
