#include "rcg/config/reviews.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <array>

#include "config/fields.hpp"
#include "rcg/support/hash.hpp"
#include "rcg/support/paths.hpp"
#include "rcg/support/text.hpp"

namespace rcg::config {
namespace {

constexpr std::array<std::string_view, 3> verdict_names = {"conflict", "compatible", "stale_fact"};

std::vector<std::string> keys_in(const Value& member) {
  const auto words = split_words(member.text);
  return {words.begin(), words.end()};
}

constexpr Field<Wording> wording_fields[] = {
    {{"text", "", "Required. The statement, as the reader saw it"},
     [](const Value& member, Wording& wording) { wording.text = member.text; }},
    {{"under", "", "The heading and the lead-in above it"},
     [](const Value& member, Wording& wording) { wording.context = member.text; }},
    {{"file", "", "Where it stood"}, [](const Value& member, Wording& wording) { wording.file = member.text; }},
    {{"quote", "", "The words at issue"}, [](const Value& member, Wording& wording) { wording.quote = member.text; }},
    {{"unlike", "", "Hashes of the statements that resembled it then, and so are no later form of it"},
     [](const Value& member, Wording& wording) { wording.unlike = keys_in(member); }},
};

std::vector<Wording> to_wordings(const Value& member) {
  std::vector<Wording> wordings;
  for (const Value& entry : member.kind == Value::Kind::list ? member.items : std::vector{member}) {
    read_fields(entry, "a side", wording_fields, wordings.emplace_back());
    if (trim(wordings.back().text).empty()) throw InputError(entry.line, "a side needs its `text`");
  }
  return wordings;
}

constexpr Field<Evidence> evidence_fields[] = {
    {{"file", "", "Required. A tracked file that holds no rules"},
     [](const Value& member, Evidence& evidence) { evidence.file = member.text; }},
    {{"quote", "", "The words at issue"},
     [](const Value& member, Evidence& evidence) { evidence.quote = member.text; }},
    {{"line_key", "", "A hash of their line"},
     [](const Value& member, Evidence& evidence) { evidence.line_key = member.text; }},
};

void read_verdict_kind(const Value& member, Verdict& verdict) {
  const auto name = one_of(member.text, {verdict_names.begin(), verdict_names.end()}, "verdict", member.line);
  verdict.kind = static_cast<Verdict::Kind>(std::ranges::find(verdict_names, name) - verdict_names.begin());
}

constexpr Field<Verdict> verdict_fields[] = {
    {version_key},
    {{"verdict", "", "Required. `conflict`, `compatible` or `stale_fact`"}, read_verdict_kind},
    {{"sure", "false", "Whether the reader was sure. Only then can it fail the gate"},
     [](const Value& member, Verdict& verdict) { verdict.is_sure = to_switch(member); }},
    {{"why", "", "Required. The reader's reason"},
     [](const Value& member, Verdict& verdict) { verdict.why = member.text; }},
    {{"reader", "", "Required. Whose verdict it is"},
     [](const Value& member, Verdict& verdict) { verdict.reader = member.text; }},
    {{"a", "", "Required. A side, or a list of them"},
     [](const Value& member, Verdict& verdict) { verdict.a = to_wordings(member); }},
    {{"b", "", "The other side. Required, except in a `stale_fact`"},
     [](const Value& member, Verdict& verdict) { verdict.b = to_wordings(member); }},
    {{"evidence", "", "What disproves `a`. Required in a `stale_fact`"},
     [](const Value& member, Verdict& verdict) {
       read_fields(member, "`evidence`", evidence_fields, verdict.evidence);
     }},
};

Verdict to_verdict(const Value& root) {
  Verdict verdict;
  read_fields(root, "a record", verdict_fields, verdict);
  const bool has_b = verdict.kind == Verdict::Kind::stale_fact ? !verdict.evidence.file.empty() : !verdict.b.empty();
  if (verdict.a.empty() || !has_b || trim(verdict.why).empty() || trim(verdict.reader).empty())
    throw InputError(root.line, "a verdict needs `why`, `reader` and its two sides; `rcg review` writes one");
  return verdict;
}

constexpr Field<Reading> reading_fields[] = {
    {version_key},
    {{"reader", "", "Who read the task"}, [](const Value& member, Reading& reading) { reading.reader = member.text; }},
    {{"weak", "false", "The reader failed its trial, so its silence ends no verdict"},
     [](const Value& member, Reading& reading) { reading.is_weak = to_switch(member); }},
    {{"asked", "", "Required. Hashes of the statements in question, separated by spaces"},
     [](const Value& member, Reading& reading) { reading.asked = keys_in(member); }},
    {{"with", "", "Hashes of those that stood beside them"},
     [](const Value& member, Reading& reading) { reading.with = keys_in(member); }},
    {{"like", "", "Another mark's file name. All that it saw stood beside them too"},
     [](const Value& member, Reading& reading) { reading.like = in_folder(reviews_folder, member.text); }},
    {{"without", "", "Hashes of the exceptions to `like`"},
     [](const Value& member, Reading& reading) { reading.without = keys_in(member); }},
    {{"untracked", "[]", "The files that git does not track, which make the record a personal one"},
     [](const Value& member, Reading& reading) { reading.untracked = texts_of(member); }},
};

Reading to_reading(const Value& root) {
  Reading reading;
  read_fields(root, "a record", reading_fields, reading);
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

std::vector<KeyTable> keys_of_records() {
  return {table_of("a verdict", verdict_fields), table_of("a side", wording_fields),
          table_of("evidence", evidence_fields), table_of("a mark", reading_fields)};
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
