#include "rcg/extract/extractor.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "extract/controls.hpp"
#include "extract/lexicon.hpp"
#include "extract/recipes.hpp"
#include "extract/rule_summary.hpp"
#include "extract/sentence_reader.hpp"
#include "extract/sentences.hpp"
#include "extract/statements.hpp"
#include "extract/tagger.hpp"
#include "extract/terms.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

int count_lines(std::string_view text) { return static_cast<int>(std::count(text.begin(), text.end(), '\n')); }

// Further reading, not a rule.
bool is_lone_link(std::string_view text) {
  return text.starts_with('[') && text.ends_with(')') && text.find("](") == text.find(']') &&
         text.find(')', text.find(']')) == text.size() - 1;
}

// Each accepted option knows the others of its decision, as in "npm or pnpm".
template <class Test>
void note_options_alongside(std::span<Statement> rules, const Test& is_accepted) {
  std::map<std::string, std::set<std::string>> accepted;
  const auto each_choice = [&](const auto& visit) {
    for (auto& rule : rules) {
      for (auto& clause : rule.clauses) {
        for (auto& choice : clause.choices) {
          if (!forbids(clause.modality) && !choice.per_kind && is_accepted(clause, choice)) visit(choice);
        }
      }
    }
  };
  each_choice([&](const Choice& choice) { accepted[choice.decision].insert(choice.option); });
  each_choice([&](Choice& choice) {
    for (const auto& option : accepted[choice.decision]) {
      if (option != choice.option && !contains(choice.alongside, option)) choice.alongside.push_back(option);
    }
  });
}

// A section that lists two tools for one job says that the project has both, unless it can have only one.
void note_inventories(std::span<Statement> rules) {
  while (!rules.empty()) {
    const auto end =
        std::ranges::find_if(rules, [&](const Statement& rule) { return rule.section != rules[0].section; });
    note_options_alongside({rules.begin(), end}, [](const Clause& clause, const Choice& choice) {
      return clause.form == Clause::Form::listing && choice.stated && choice.rivalry != Choice::Rivalry::sole;
    });
    rules = {end, rules.end()};
  }
}

class FileReader {
 public:
  FileReader(const std::vector<Passage>& passages, const Lexicon& lexicon) : passages_(passages), lexicon_(lexicon) {}

  Extraction run() {
    std::vector<std::size_t> ends;
    for (const auto& passage : passages_) {
      const auto first = result_.statements.size();
      if (passage.kind != PassageKind::description) read(passage);
      ends.push_back(result_.statements.size());
      note_options_alongside(std::span(result_.statements).subspan(first),
                             [](const Clause&, const Choice&) { return true; });
      note_lead_in_conditions(passage, std::span(result_.statements).subspan(first));
    }
    note_inventories(result_.statements);
    for (auto& rule : result_.statements) summarise(rule, lexicon_);
    std::vector<Statement> rules = std::exchange(result_.statements, {});
    for (std::size_t i = 0, first = 0; i < passages_.size(); first = ends[i++])
      add_statements(passages_[i], std::span(rules).subspan(first, ends[i] - first), lexicon_, result_.statements);
    if (!unread_.empty()) {
      result_.diagnostics.push_back(
          {{"", unread_.front(), unread_.front()},
           "unanalysed_text",
           Level::warning,
           fmt::format(
               "{} {} not analysed, the first on this line: too long, or in a language that rcg has no vocabulary for",
               unread_.size(), unread_.size() == 1 ? "sentence was" : "sentences were")});
    }
    return std::move(result_);
  }

 private:
  const Frame& frame_for(std::string_view text, Role role) {
    const auto [entry, added] = frames_.try_emplace({std::string(text), role});
    if (added)
      entry->second = read_frame(tag(text.substr(0, text.size() > longest_sentence ? 0 : text.size()), lexicon_).tokens,
                                 role, lexicon_);
    return entry->second;
  }

  Frames frames_around(const Passage& passage) {
    Frames frames;
    for (const auto& heading : passage.headings) frames.push_back(&frame_for(heading, Role::topic));
    const auto headings = frames.size();
    for (auto parent = passage.parent; parent >= 0 && frames.size() < headings + 4; parent = passages_[parent].parent) {
      const auto [entry, added] = sentences_.try_emplace(parent);
      if (added) entry->second = split_sentences(passages_[parent].text, lexicon_);
      const auto& sentences = entry->second;
      if (sentences.empty()) continue;
      // A paragraph that ends in a full stop is only the one before the list, not its lead-in.
      const auto lead = sentences.back();
      if (passages_[parent].kind == PassageKind::paragraph && (lead.ends_with('.') || lead.ends_with("。"))) continue;
      frames.insert(frames.begin() + static_cast<std::ptrdiff_t>(headings), &frame_for(lead, Role::label));
    }
    return frames;
  }

  // "If the build fails:" is a condition of each item below it.
  void note_lead_in_conditions(const Passage& passage, std::span<Statement> rules) {
    for (const Frame* frame : rules.empty() ? Frames() : frames_around(passage)) {
      const bool is_condition = frame->role == Role::label && at(frame->tokens, 0).plays(Part::when, Part::condition);
      if (!is_condition || frame->cases) continue;
      const auto end = find_token(frame->tokens, 0, [](const Token& token) { return token.is(","); });
      for (auto& rule : rules) rule.conditions.push_back(text_of(TokenView(frame->tokens).first(end)));
    }
  }

  void add_rule(const Passage& passage, std::string_view text, int line, std::vector<Clause> clauses,
                std::string action) {
    for (auto& clause : clauses) clause.step = passage.step;
    if (passage.declared.modality) apply_declared(*passage.declared.modality, clauses.front());
    result_.statements.push_back(
        {.text = std::string(text),
         .place = {"", line, passage.kind == PassageKind::entry ? passage.end_line : line + count_lines(text)},
         .section = join(passage.headings, " > "),
         .action = std::move(action),
         .declared = passage.declared,
         .clauses = std::move(clauses)});
  }

  // A list entry's own field sets the strength. A negation in its text and one in the field are the same one.
  static void apply_declared(Modality declared, Clause& clause) {
    const bool negative = clause.gate == Clause::Gate::none && (forbids(declared) || forbids(clause.modality));
    clause.modality = !negative             ? (forbids(declared) ? Modality::must : declared)
                      : is_strict(declared) ? Modality::must_not
                                            : Modality::should_not;
    if (forbids(declared) && clause.gate == Clause::Gate::unasked) clause.gate = Clause::Gate::ask_first;
    clause.form = Clause::Form::directive;
  }

  void read(const Passage& passage) {
    const auto frames = frames_around(passage);
    if (!passage.declared.controls.empty()) {
      result_.statements.push_back(read_controls(passage, lexicon_));
    } else if (passage.kind == PassageKind::code_block) {
      if (!lexicon_.commands.is_shell_fence(passage.language)) return;
      for (auto& line : read_recipe(passage.text, frames, lexicon_)) {
        auto action =
            line.clauses.front().commands.empty() ? std::string(line.text) : line.clauses.front().commands.front().text;
        add_rule(passage, line.text, passage.line + line.offset, std::move(line.clauses), std::move(action));
      }
    } else if (passage.kind == PassageKind::table_row) {
      read_row(passage, frames);
    } else if (!is_lone_link(passage.text)) {
      read_prose(passage, frames);
    }
  }

  std::optional<Tokens> tokens_of(std::string_view sentence, int line) {
    auto tagged = sentence.size() > longest_sentence ? Tagged{.unsupported_language = true} : tag(sentence, lexicon_);
    if (!tagged.unsupported_language) return std::move(tagged.tokens);
    unread_.push_back(line);
    return std::nullopt;
  }

  void read_prose(const Passage& passage, Frames frames) {
    static const Frame entry{.role = Role::label,
                             .order = Draft{.mood = {.marked = true}, .form = Clause::Form::directive}};
    if (passage.kind == PassageKind::entry) frames.push_back(&entry);
    SentenceReader reader(frames, lexicon_);
    const std::string_view text = passage.text;
    auto line = passage.line;
    const auto* counted_to = text.data();
    const char* last_start = nullptr;  // of this passage's latest rule
    for (const auto sentence : split_sentences(text, lexicon_)) {
      if (passage.kind != PassageKind::entry)
        line += count_lines({std::exchange(counted_to, sentence.data()), sentence.data()});
      const auto tokens = tokens_of(sentence, line);
      if (!tokens) continue;
      auto reading = reader.read(*tokens);
      if (reading.gate != Clause::Gate::none && last_start != nullptr)
        gate_previous({last_start, sentence.data() + sentence.size()}, reading.gate);
      // A bullet that is a whole rule excepts itself, from whichever rule it meets.
      const bool stands_alone = sentence.data() == text.data() && !reading.clauses.empty() &&
                                reading.clauses.front().form == Clause::Form::directive;
      if (reading.exception && !stands_alone) except_from_previous(passage, line, *tokens);
      if (passage.kind == PassageKind::heading) {
        // A heading is a rule only if it says so outright.
        const auto& frame = frame_for(sentence, Role::topic);
        const bool sets_limit = any_plays(*tokens, Part::at_least, Part::at_most) && !reading.clauses.empty() &&
                                !reading.clauses.back().quantities.empty();
        if (frame.order || (std::none_of(tokens->begin(), tokens->end(), is_modal) && !sets_limit)) continue;
        // Beside a cross it is the title of a bad example.
        if (any_plays(*tokens, Part::bad) && !any_plays(*tokens, Part::negation, Part::never, Part::no, Part::avoid))
          continue;
      }
      if (sentence.ends_with(':') || sentence.ends_with(":**") || sentence.ends_with("：")) {
        const auto& frame = frame_for(sentence, Role::label);
        if (frame.order || frame.faults) continue;
        // The list holds the rest of this sentence.
        for (auto& clause : reading.clauses) clause.certainty *= frame.cases ? 0.6 : 0.9;
      }
      if (reading.clauses.empty()) continue;
      add_rule(passage, sentence, line, std::move(reading.clauses), std::move(reading.action));
      last_start = sentence.data();
    }
    // Other entries and results refer to an entry by its id, so it stays a rule even if its words demand nothing.
    if (last_start == nullptr && !passage.declared.name.empty())
      add_rule(passage, text, passage.line, {{.form = Clause::Form::statement, .certainty = 0.3}}, "");
  }

  // "Push when done. No need to ask." is one rule, and `text` is all of it.
  void gate_previous(std::string_view text, Clause::Gate gate) {
    auto& rule = result_.statements.back();
    rule.text = text;
    rule.place.end_line = std::max(rule.place.end_line, rule.place.line + count_lines(text));
    for (auto& clause : rule.clauses) clause.gate = forbids(clause.modality) ? clause.gate : gate;
  }

  // An exception arrives in the next sentence or bullet.
  void except_from_previous(const Passage& passage, int line, TokenView tokens) {
    if (result_.statements.empty()) return;
    auto& previous = result_.statements.back();
    if (previous.place.end_line < line - 2 || previous.section != join(passage.headings, " > ")) return;
    Span span{.role = Role::exception};
    std::copy_if(tokens.begin(), tokens.end(), std::back_inserter(span.tokens),
                 [&](const Token& token) { return is_specific(token, lexicon_); });
    if (span.tokens.empty()) return;
    span.tokens.resize(std::min<std::size_t>(span.tokens.size(), 6));
    for (auto& clause : previous.clauses) clause.phrases.push_back(make_phrase(span, lexicon_));
  }

  // "| Restart the server | Never |"
  SentenceReader::Reading read_verdict(const Passage& passage, std::size_t column, const Frames& frames) {
    const auto& verdict = frame_for(passage.cells[column], Role::label).tokens;
    auto tokens = frame_for(passage.cells.front(), Role::label).tokens;
    const bool judges =
        !verdict.empty() && verdict.size() <= 3 &&
        (is_negative(verdict.front()) || is_predicate(verdict.front()) ||
         verdict.front().plays(Part::always, Part::ask, Part::bad, Part::auxiliary)) &&
        std::none_of(verdict.begin(), verdict.end(), [](const Token& token) { return token.is_content(); });
    const bool acts = (is_imperative(tokens, 0) && tokens.size() > 1) || !at(tokens, 0).commands.empty();
    if (!judges || !acts || (passage.cells.size() > 3)) return {};
    tokens.push_back(punctuation(":"));
    append(tokens, verdict);
    return SentenceReader(frames, lexicon_).read(tokens);
  }

  // Each cell is read under its column's title and its row's first cell.
  void read_row(const Passage& passage, const Frames& outer) {
    std::vector<Clause> clauses;
    std::string action;
    for (std::size_t i = 0; i < passage.cells.size(); ++i) {
      auto frames = outer;
      if (i < passage.columns.size()) frames.push_back(&frame_for(passage.columns[i], Role::topic));
      const auto* label = passage.cells.size() > 1 ? &frame_for(passage.cells[i == 0 ? 1 : 0], Role::label) : nullptr;
      const bool contrasted =
          std::any_of(passage.columns.begin(), passage.columns.end(), [&](const std::string& title) {
            const auto& frame = frame_for(title, Role::topic);
            return frame.order && frame.order->mood.negative;
          });
      if (label != nullptr && !contrasted && !label->order && label->tokens.size() <= 6) frames.push_back(label);
      // Beside a command, a cell says what the command does.
      const bool explains =
          i > 0 && label != nullptr && label->tokens.size() == 1 && label->tokens.front().kind == Token::Kind::code;
      if (auto verdict = i > 0 ? read_verdict(passage, i, outer) : SentenceReader::Reading{};
          !verdict.clauses.empty()) {
        // The verdict replaces what the first cell seemed to order.
        add_rule(passage, passage.text, passage.line, std::move(verdict.clauses), std::move(verdict.action));
        return;
      }
      SentenceReader reader(frames, lexicon_);
      for (const auto sentence : split_sentences(passage.cells[i], lexicon_)) {
        const auto tokens = tokens_of(sentence, passage.line);
        if (!tokens) continue;
        auto reading = reader.read(*tokens);
        if (!contrasted && std::none_of(tokens->begin(), tokens->end(), is_modal)) {
          std::erase_if(reading.clauses, [&](const Clause& clause) {
            return explains ? clause.quantities.empty()
                            : i == 0 && clause.commands.empty() && clause.choices.empty() &&
                                  clause.gate == Clause::Gate::none;
          });
          for (auto& clause : reading.clauses) clause.certainty *= i < 2 ? 0.95 : 0.85;
        }
        if (clauses.empty()) action = reading.action;
        std::move(reading.clauses.begin(), reading.clauses.end(), std::back_inserter(clauses));
      }
    }
    if (!clauses.empty()) add_rule(passage, passage.text, passage.line, std::move(clauses), std::move(action));
  }

  const std::vector<Passage>& passages_;
  const Lexicon& lexicon_;
  std::map<std::pair<std::string, Role>, Frame> frames_;
  std::map<int, std::vector<std::string_view>> sentences_;  // of the passages that introduce others
  std::vector<int> unread_;                                 // lines
  Extraction result_;
};

}  // namespace

Extractor::Extractor(const Glossary& glossary) : lexicon_(std::make_unique<Lexicon>(glossary)) {}

Extractor::~Extractor() = default;

Extraction Extractor::extract(const std::vector<Passage>& passages) { return FileReader(passages, *lexicon_).run(); }

}  // namespace rcg::extract
