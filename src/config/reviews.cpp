#include "rcg/config/reviews.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include "config/fields.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

const std::vector<std::string_view> verdict_names = {"conflict", "compatible", "stale_fact"};

std::vector<std::string> keys_in(const Value& member) {
  const auto words = split_words(member.text);
  return {words.begin(), words.end()};
}

Wording to_wording(const Value& entry) {
  Wording wording;
  for (const Value& member : members_of(entry, "a side")) {
    const auto key = one_of(member.key, {"text", "under", "file", "quote", "unlike"}, "key", member.line);
    if (key == "text") wording.text = member.text;
    if (key == "under") wording.context = member.text;
    if (key == "file") wording.file = member.text;
    if (key == "quote") wording.quote = member.text;
    if (key == "unlike") wording.unlike = keys_in(member);
  }
  if (trim(wording.text).empty()) throw InputError(entry.line, "a side needs its `text`");
  return wording;
}

std::vector<Wording> to_wordings(const Value& member) {
  if (member.kind != Value::Kind::list) return {to_wording(member)};
  std::vector<Wording> wordings;
  wordings.reserve(member.items.size());
  for (const Value& entry : member.items) wordings.push_back(to_wording(entry));
  return wordings;
}

Evidence to_evidence(const Value& entry) {
  Evidence evidence;
  for (const Value& member : members_of(entry, "`evidence`")) {
    const auto key = one_of(member.key, {"file", "quote", "line_key"}, "key", member.line);
    (key == "file" ? evidence.file : key == "quote" ? evidence.quote : evidence.line_key) = member.text;
  }
  return evidence;
}

bool to_answer(const Value& member) {
  if (const auto answer = to_bool(member.text)) return *answer;
  throw InputError(member.line, fmt::format("`{}` must be true or false", member.key));
}

Verdict to_verdict(const Value& root) {
  Verdict verdict;
  for (const Value& member : root.items) {
    const auto key =
        one_of(member.key, {"version", "verdict", "sure", "why", "reader", "a", "b", "evidence"}, "key", member.line);
    if (key == "verdict") {
      const auto name = std::ranges::find(verdict_names, one_of(member.text, verdict_names, "verdict", member.line));
      verdict.kind = static_cast<Verdict::Kind>(name - verdict_names.begin());
    }
    if (key == "sure") verdict.is_sure = to_answer(member);
    if (key == "why") verdict.why = member.text;
    if (key == "reader") verdict.reader = member.text;
    if (key == "a") verdict.a = to_wordings(member);
    if (key == "b") verdict.b = to_wordings(member);
    if (key == "evidence") verdict.evidence = to_evidence(member);
  }
  const bool has_b = verdict.kind == Verdict::Kind::stale_fact ? !verdict.evidence.file.empty() : !verdict.b.empty();
  if (verdict.a.empty() || !has_b || trim(verdict.why).empty() || trim(verdict.reader).empty())
    throw InputError(root.line, "a verdict needs `why`, `reader` and its two sides; `rcg review` writes one");
  return verdict;
}

Reading to_reading(const Value& root) {
  Reading reading;
  for (const Value& member : root.items) {
    const auto key = one_of(member.key, {"version", "reader", "weak", "asked", "like", "with", "without", "untracked"},
                            "key", member.line);
    if (key == "reader") reading.reader = member.text;
    if (key == "weak") reading.is_weak = to_answer(member);
    if (key == "asked") reading.asked = keys_in(member);
    if (key == "like") reading.like = in_folder(reviews_folder, member.text);
    if (key == "with") reading.with = keys_in(member);
    if (key == "without") reading.without = keys_in(member);
    if (key != "untracked") continue;
    for (const Value& path : scalars_of(member, key)) reading.untracked.push_back(path.text);
  }
  if (reading.asked.empty())
    throw InputError(root.line, "this is neither a `verdict` nor a list of what was `asked`; delete the file");
  return reading;
}

// Leaves out an empty one.
void put_text(YAML::Emitter& out, const char* key, std::string_view text) {
  const auto words = split_words(text);
  if (!words.empty()) out << key << YAML::DoubleQuoted << fmt::to_string(fmt::join(words, " "));
}

void put_side(YAML::Emitter& out, const char* key, const std::vector<Wording>& wordings) {
  if (wordings.empty()) return;
  out << key << YAML::Value;
  if (wordings.size() > 1) out << YAML::BeginSeq;
  for (const Wording& wording : wordings) {
    out << YAML::BeginMap;
    put_text(out, "file", wording.file);
    put_text(out, "under", wording.context);
    put_text(out, "text", wording.text);
    put_text(out, "quote", wording.quote);
    put_text(out, "unlike", join(wording.unlike, " "));
    out << YAML::EndMap;
  }
  if (wordings.size() > 1) out << YAML::EndSeq;
}

std::string path_of_record(std::string_view kind, const std::string& text) {
  return fmt::format("{}/{}-{:.12}.yaml", reviews_folder, kind, content_hash(text));
}

}  // namespace

bool is_review_record(std::string_view path) { return is_below(path, reviews_folder) && path.ends_with(".yaml"); }

void Reviews::add(const Reviews& more) {
  verdicts.insert(verdicts.end(), more.verdicts.begin(), more.verdicts.end());
  readings.insert(readings.end(), more.readings.begin(), more.readings.end());
}

std::string_view name_of(Verdict::Kind kind) { return verdict_names.at(static_cast<std::size_t>(kind)); }

Reviews parse_record(std::string_view bytes, std::string_view path) {
  Reviews reviews;
  read_versioned(bytes, path, [&](const Value& root) {
    const auto is_verdict = [](const Value& member) { return plain_key(member.key) == "verdict"; };
    if (std::ranges::any_of(members_of(root, "a record"), is_verdict)) {
      reviews.verdicts.emplace_back(to_verdict(root)).path = path;
    } else {
      reviews.readings.emplace_back(to_reading(root)).path = path;
    }
  });
  return reviews;
}

std::string text_of(const Verdict& verdict) {
  YAML::Emitter out;
  out << YAML::BeginMap << "version" << 1 << "verdict" << std::string(name_of(verdict.kind));
  if (verdict.kind != Verdict::Kind::compatible) out << "sure" << verdict.is_sure;
  put_text(out, "why", verdict.why);
  put_text(out, "reader", verdict.reader);
  put_side(out, "a", verdict.a);
  put_side(out, "b", verdict.b);
  if (verdict.kind == Verdict::Kind::stale_fact) {
    out << "evidence" << YAML::BeginMap;
    put_text(out, "file", verdict.evidence.file);
    put_text(out, "quote", verdict.evidence.quote);
    put_text(out, "line_key", verdict.evidence.line_key);
    out << YAML::EndMap;
  }
  out << YAML::EndMap;
  return fmt::format("{}\n", out.c_str());
}

std::string text_of(const Reading& reading) {
  YAML::Emitter out;
  out << YAML::BeginMap << "version" << 1;
  put_text(out, "reader", reading.reader);
  if (reading.is_weak) out << "weak" << true;
  put_text(out, "asked", join(reading.asked, " "));
  put_text(out, "like", name_of_file(reading.like));
  put_text(out, "with", join(reading.with, " "));
  put_text(out, "without", join(reading.without, " "));
  if (!reading.untracked.empty()) out << "untracked" << reading.untracked;
  out << YAML::EndMap;
  return fmt::format("# Hashes of the statements that `rcg review` has had read.\n{}\n", out.c_str());
}

std::string path_for(const Verdict& verdict) { return path_of_record(name_of(verdict.kind), text_of(verdict)); }

std::string path_for(const Reading& reading) { return path_of_record("read", text_of(reading)); }

}  // namespace rcg::config
