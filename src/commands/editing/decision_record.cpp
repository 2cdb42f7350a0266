#include "commands/editing/decision_record.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/editing/project_files.hpp"
#include "commands/editing/rule_edit.hpp"
#include "rcg/config/input.hpp"
#include "rcg/model/location.hpp"
#include "rcg/model/names.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

constexpr int kRecordFormat = 1;
constexpr std::string_view kFormatMark = "<!-- rcg decision record, format ";
constexpr std::size_t kTitleBytes = 60;
constexpr std::size_t kPlacesListed = 20;
constexpr std::array<std::string_view, 4> kOptionTitles{"Add exception", "Edit", "Mark intentional", "Deprecate"};

// In a code block, a rule is text whatever it holds, and reads back exactly.
std::string fenced(std::string_view text, std::string_view margin) {
  std::string fence = "```";
  while (has_text(text, fence)) fence += '`';
  return fmt::format("{0}{1}text\n{2}{3}\n{0}{1}\n\n", margin, fence, text.empty() ? "" : margin, single_spaced(text));
}

std::string place_markdown(const Place& place) { return markdown_code(location_of(place)); }

std::string side_markdown(char letter, const Corpus& corpus, const Side& side, const std::string& age) {
  const Statement& rule = corpus.statements[side.statement];
  std::string out = fmt::format("## Rule {}\n\n{} ({})\n\n{}", letter, place_markdown(rule.place),
                                rcg::name_of(rule.modality), fenced(rule.text, ""));
  if (!age.empty()) out += age + "\n\n";
  for (const bool same : {true, false}) {
    std::vector<std::string> places;
    for (const std::size_t copy : side.copies) {
      if ((corpus.statements[copy].id == rule.id) == same)
        places.push_back(place_markdown(corpus.statements[copy].place));
    }
    if (places.empty()) continue;
    const std::string rest =
        places.size() > kPlacesListed ? fmt::format(" and {} more", places.size() - kPlacesListed) : "";
    places.resize(std::min(places.size(), kPlacesListed));
    out += fmt::format(
        "{}: {}{}.\n\n",
        same ? "Its copies change with it" : "These take the same side in other words, and do not change with it",
        join(places, ", "), rest);
  }
  return out;
}

std::string option_markdown(const Decision& decision) {
  const std::string rule = fmt::format("rule {}", decision.side == 0 ? 'A' : 'B');
  const std::array<std::string, 4> meanings{" to " + rule + ": it becomes this. Say when the exception applies.",
                                            ' ' + rule + ": it becomes this.",
                                            ": both stay, and the finding is accepted for this reason.",
                                            ' ' + rule + ": it is deleted, with this note in the commit message."};
  const auto index = static_cast<std::size_t>(decision.option);
  return fmt::format("- [ ] **{}**{}{}\n\n{}", kOptionTitles.at(index), meanings.at(index),
                     decision.wording.empty() ? " rcg found no wording that resolves the conflict; write one." : "",
                     fenced(decision.wording, "  "));
}

// In lower case and without emphasis or bullet, which editors and formatters change.
std::string bare_line(std::string_view line) {
  std::string bare = ascii_lower(line);
  std::erase_if(bare, [](char c) { return c == '*' || c == '_' || c == '`'; });
  return single_spaced(bare.substr(std::min(bare.find_first_not_of(" \t-+#"), bare.size())));
}

class RecordReader {
 public:
  explicit RecordReader(Record& record) : record_(record) {}

  void read(std::string_view text) {
    for (const std::string_view written : split(text, '\n')) {
      const std::string_view line = trim(written);
      if (!fence_.empty()) {
        read_fenced(line);
      } else if (line.starts_with("```") || line.starts_with("~~~")) {
        fence_ = line.substr(0, line.find_first_not_of(line[0]));
      } else {
        read_prose(line);
      }
    }
  }

 private:
  void read_fenced(std::string_view line) {
    if (line.starts_with(fence_) && line.find_first_not_of(fence_[0]) == std::string_view::npos) {
      fence_.clear();
      block_ = nullptr;
    } else if (block_ != nullptr) {
      *block_ = single_spaced(fmt::format("{} {}", *block_, line));
    }
  }

  void read_prose(std::string_view line) {
    if (line.starts_with(kFormatMark) && parse_number(line.substr(kFormatMark.size())) > kRecordFormat) {
      throw Error(fmt::format("{} is of a newer format than this rcg reads; upgrade rcg", record_.file));
    }
    const std::string bare = bare_line(line);
    if (line.starts_with('#')) {
      in_options_ = bare == "options";
      block_ = bare == "rule a" ? record_.rules.data() : bare == "rule b" ? &record_.rules[1] : nullptr;
    }
    if (bare.starts_with("status:") && record_.status.empty()) record_.status = trim(bare.substr(bare.find(':') + 1));
    if (bare.starts_with("finding:") && record_.finding.empty())
      record_.finding = trim(bare.substr(bare.find(':') + 1));
    if (const std::size_t close = bare.find(']'); in_options_ && bare.starts_with('[') && close <= kWidestBox) {
      block_ = nullptr;
      if (!trim(bare.substr(1, close - 1)).empty()) read_tick(single_spaced(bare.substr(close + 1)));
    }
  }

  void read_tick(const std::string& label) {
    const auto* title =
        std::ranges::find_if(kOptionTitles, [&](auto known) { return label.starts_with(ascii_lower(known)); });
    const std::string subject = label.substr(0, label.find(':')) + ' ';
    const bool on_a = has_text(subject, "rule a ");
    const bool on_b = has_text(subject, "rule b ");
    const auto option = static_cast<Option>(title - kOptionTitles.begin());
    if (title == kOptionTitles.end()) {
      record_.problem = "the ticked option is none of the four that rcg can carry out";
    } else if (option != Option::mark_intentional && on_a == on_b) {
      record_.problem = "the ticked option must name either rule A or rule B";
    } else {
      block_ = &record_.chosen.emplace_back(Decision{option, on_b ? 1U : 0U}).wording;
    }
  }

  static constexpr std::size_t kWidestBox = 4;

  Record& record_;
  std::string fence_;
  std::string* block_ = nullptr;  // what the next code block holds
  bool in_options_ = false;
};

}  // namespace

std::string_view name_of(Option option) {
  constexpr std::array kNames{"add_exception", "edit", "mark_intentional", "deprecate"};
  return kNames.at(static_cast<std::size_t>(option));
}

std::string Record::name() const { return fmt::format("CDR-{:03}", number); }

bool Record::is_open() const {
  constexpr std::array kSettled{"applied", "rejected", "superseded"};
  return std::ranges::none_of(kSettled, [&](const char* word) { return status.starts_with(word); });
}

std::string record_text(int number, const std::string& date, const Corpus& corpus, const Finding& finding,
                        const std::array<std::string, 2>& ages, const std::vector<Decision>& options) {
  const auto title_of = [&](const Side& side) {
    return markdown_text(clipped(single_spaced(corpus.statements[side.statement].text), kTitleBytes));
  };
  std::string out = fmt::format(
      "# CDR-{:03}: Resolve rule conflict: “{}” against “{}”\n\n{}{} -->\n\n"
      "- Status: Proposed\n- Date: {}\n- Severity: {}{}\n- Type: `{}`\n- Finding: `{}`\n- Why: {}\n\n",
      number, title_of(finding.a), title_of(finding.b), kFormatMark, kRecordFormat, date,
      rcg::name_of(finding.severity), finding.blocking ? ", blocking" : "", rcg::name_of(finding.type), finding.id,
      markdown_text(finding.reason));
  out += side_markdown('A', corpus, finding.a, ages[0]) + side_markdown('B', corpus, finding.b, ages[1]);
  out +=
      "## Options\n\nTick one, then run `rcg cdr apply`. You may change its wording, and whether it names rule A or "
      "B.\n\n";
  for (const Decision& option : options) out += option_markdown(option);
  out.pop_back();
  return out;
}

std::string marked_as_applied(const Record& record) {
  const std::string applied = "- Status: Applied";
  for (const std::string_view line : split(record.bytes, '\n')) {
    if (!bare_line(line).starts_with("status:")) continue;
    std::string bytes = record.bytes;
    bytes.replace(static_cast<std::size_t>(line.data() - record.bytes.data()),
                  line.size() - (line.ends_with('\r') ? 1 : 0), applied);
    // Within a code block, such a line is part of a rule.
    const Record marked = read_record(record.file, record.number, bytes);
    if (!marked.is_open() && marked.rules == record.rules) return bytes;
  }
  // At the end it could fall into a code block that was left open.
  return applied + "\n\n" + config::decode_text(record.bytes);
}

Record read_record(const std::string& file, int number, std::string bytes) {
  Record record{.file = file, .bytes = std::move(bytes), .number = number};
  try {
    RecordReader(record).read(config::decode_text(record.bytes));
  } catch (const config::InputError& error) {
    throw Error(fmt::format("{}:{}: {}", file, error.line(), error.what()));
  }
  return record;
}

std::vector<Record> read_records(const std::filesystem::path& root, const std::string& folder) {
  constexpr std::string_view kPrefix = "cdr-";
  std::vector<Record> records;
  if (!std::filesystem::is_directory(root / folder)) return records;
  for (const auto& entry : std::filesystem::directory_iterator(root / folder)) {
    const std::string name = ascii_lower(entry.path().filename().string());
    if (!name.starts_with(kPrefix) || !name.ends_with(".md")) continue;
    const std::string rest = name.substr(kPrefix.size());
    const std::optional<int> number = config::to_int(rest.substr(0, rest.find_first_not_of("0123456789")));
    if (!number) continue;
    const std::string file = folder + '/' + entry.path().filename().string();
    records.push_back(read_record(file, *number, read_project_file(root, file).value_or("")));
  }
  std::ranges::sort(records, {}, [](const Record& record) { return std::tie(record.number, record.file); });
  return records;
}

}  // namespace rcg::commands
