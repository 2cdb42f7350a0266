#include "rcg/extract/extractor.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "extract/code_lines.hpp"
#include "extract/controls.hpp"
#include "extract/lexicon.hpp"
#include "extract/neighbours.hpp"
#include "extract/phrases.hpp"
#include "extract/pieces.hpp"
#include "extract/prose.hpp"
#include "extract/reuse.hpp"
#include "extract/sentences.hpp"
#include "extract/summary.hpp"
#include "extract/tagger.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

constexpr std::size_t kMostLeadIns = 4;

// Further reading, not a rule.
bool is_lone_link(std::string_view text) {
  if (text.starts_with('@')) return !has_text(text, " ");
  return text.starts_with('[') && text.ends_with(')') && text.find("](") == text.find(']') &&
         text.find(')', text.find(']')) == text.size() - 1;
}

bool is_lone_import(std::string_view text) { return text.starts_with('@') && split_words(text).size() == 1; }

bool introduces(std::string_view sentence) {
  return sentence.ends_with(':') || sentence.ends_with(":**") || sentence.ends_with("：");
}

// A list entry's own field sets the strength. A negation in its text and one in the field are the same one.
void apply_declared(Modality declared, Statement& entry) {
  if (entry.claims.empty()) return;
  Claim& claim = entry.claims.front();
  Act* act = std::get_if<Act>(&claim.content);
  const bool is_gated = act != nullptr && act->gate != Act::Gate::none;
  if (is_gated && forbids(declared)) act->gate = Act::Gate::ask_first;
  if (act != nullptr && !is_gated && (forbids(declared) || claim.bans())) {
    claim.modality = is_strict(declared) ? Modality::must_not : Modality::should_not;
    if (forbids(declared))
      std::erase_if(entry.claims, [](const Claim& other) { return other.as<Choice>() != nullptr; });
  } else {
    claim.modality = forbids(declared) ? Modality::must : declared;
  }
  entry.claims.front().form = Claim::Form::order;
}

class FileReader {
 public:
  FileReader(const std::vector<Passage>& passages, const Lexicon& lexicon, const Earlier& earlier = {})
      : passages_(passages), lexicon_(lexicon), reuse_(earlier) {}

  Extraction run(std::span<const Excerpt> excerpts) && {
    for (const Passage& passage : passages_) {
      const bool is_excerpted = !excerpts.empty() && &passages_[excerpts.front().passage] == &passage;
      take(passage, is_excerpted && excerpts.front().demands ? &*excerpts.front().demands : nullptr);
      excerpts = excerpts.subspan(is_excerpted ? 1 : 0);
    }
    note_options_alongside(result_.statements);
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
  void take(const Passage& passage, const std::vector<Demand>* demands) {
    std::vector<Statement>& statements = result_.statements;
    const std::size_t first = statements.size();
    hashes_.push_back(hash_of(passage, passage.parent >= 0 ? std::string_view(hashes_.at(passage.parent)) : "",
                              is_under_title(passage)));
    // The hash leaves out what is declared, which has lines of its own.
    is_reusable_ = demands == nullptr && passage.declared == Declared();
    if (is_reusable_ && reuse_.take(hashes_.back(), passage.line, statements)) {
      result_.reused += statements.size() - first;
    } else {
      read(passage, demands);
      for (std::size_t i = first; i < statements.size(); ++i) summarise(statements[i]);
    }
    if (is_reusable_ && statements.size() > first)
      result_.origins.push_back({hashes_.back(), passage.line, first, statements.size() - first});
  }

  // An exception joins two passages, so neither can be taken over by itself.
  void add_exception(const Statement& exception, TokenView words, bool is_opening) {
    except_from_previous(result_.statements, exception, words, lexicon_);
    if (!is_opening) return;
    is_reusable_ = false;
    if (result_.statements.empty()) return;
    summarise(result_.statements.back());
    std::vector<Origin>& origins = result_.origins;
    if (!origins.empty() && origins.back().first + origins.back().count == result_.statements.size())
      origins.pop_back();
  }

  const Frame& frame_for(std::string_view text, Role role) {
    const auto [entry, is_new] = frames_.try_emplace({std::string(text), role});
    if (is_new && text.size() <= longest_sentence)
      entry->second = read_frame(tag(text, lexicon_).tokens, role, lexicon_);
    return entry->second;
  }

  const Frame* lead_in_at(int index) {
    const auto [entry, is_new] = lead_ins_.try_emplace(index);
    const Passage& passage = passages_[index];
    const auto sentences = is_new ? split_sentences(passage.text, lexicon_) : std::vector<std::string_view>();
    // A paragraph that ends in a full stop is only the one before the list.
    if (!sentences.empty() &&
        (passage.kind != PassageKind::paragraph || !(passage.text.ends_with('.') || passage.text.ends_with("。"))))
      entry->second = &frame_for(sentences.back(), Role::label);
    return entry->second;
  }

  // A file's title names the file, and no part of it.
  bool is_under_title(const Passage& passage) const {
    const auto& last = passages_.back().headings;
    const auto first = std::ranges::find(passages_, PassageKind::heading, &Passage::kind);
    return !passage.headings.empty() && !last.empty() && passage.headings.front() == last.front() &&
           first != passages_.end() && first - passages_.begin() <= 2 && first->text == last.front();
  }

  Frames frames_around(const Passage& passage) {
    Frames frames;
    for (const std::string& heading : passage.headings) frames.push_back(&frame_for(heading, Role::heading));
    const auto headings = static_cast<std::ptrdiff_t>(frames.size());
    for (int parent = passage.parent; parent >= 0 && frames.size() < headings + kMostLeadIns;
         parent = passages_[parent].parent) {
      if (const Frame* lead_in = lead_in_at(parent)) frames.insert(frames.begin() + headings, lead_in);
    }
    return frames;
  }

  void read(const Passage& passage, const std::vector<Demand>* demands) {
    Frames frames = frames_around(passage);
    std::vector<Phrase> context;
    for (const Frame* frame : frames) {
      Phrase& above = context.emplace_back(
          make_phrase({frame->role == Role::label ? Role::lead_in : Role::heading, frame->tokens}, lexicon_));
      // Its words are part of each item's claims already.
      if (frame->stance == Frame::Stance::orders) above.terms.clear();
    }
    if (is_under_title(passage)) {
      context.front().role = Role::title;
      if (passage.headings.size() > 1) frames.erase(frames.begin());
    }
    const auto pieces = pieces_of(passage, lexicon_);
    const std::size_t first = result_.statements.size();
    std::optional<CodeReader> code;
    if (passage.kind == PassageKind::code_block) code.emplace(passage, frames, lexicon_);
    for (std::size_t i = 0; Statement & statement : statements_of(passage, pieces)) {
      if (passage.declared.controls.empty()) statement.context = context;
      if (!passage.declared.controls.empty()) {
        read_controls(statement, lexicon_);
      } else if (code) {
        if (pieces[i].size() <= longest_sentence) code->read(pieces[i], statement);
      } else {
        read_prose(passage, frames, i == 0, demands != nullptr, statement);
      }
      if (demands != nullptr) take_demands(*demands, i, statement);
      if (passage.declared.modality && passage.declared.controls.empty())
        apply_declared(*passage.declared.modality, statement);
      result_.statements.push_back(std::move(statement));
      if (!code) read_with_previous(result_.statements, i == 0);
      ++i;
    }
    // Other entries and results refer to an entry by its id, so it is a rule even if its words demand nothing.
    if (!passage.declared.name.empty() && !pieces.empty()) result_.statements[first].is_rule = true;
  }

  void read_prose(const Passage& passage, const Frames& frames, bool is_opening, bool has_model, Statement& statement) {
    const Tagged tagged =
        statement.text.size() > longest_sentence ? Tagged{.unsupported_language = true} : tag(statement.text, lexicon_);
    if (tagged.unsupported_language) {
      if (!has_model && passage.kind != PassageKind::description) unread_.push_back(statement.place.line);
      is_reusable_ = false;
      return;
    }
    add_keys(tagged.tokens, lexicon_, statement.keys);
    add_entities(tagged.tokens, lexicon_, statement);
    if (passage.kind == PassageKind::description || is_lone_link(statement.text) || is_lone_import(statement.text))
      return;
    if (passage.kind == PassageKind::table_row) {
      std::vector<Tokens> cells;
      Frames columns;
      for (const std::string& cell : passage.cells) cells.push_back(tag(cell, lexicon_).tokens);
      for (const std::string& title : passage.columns) columns.push_back(&frame_for(title, Role::heading));
      statement.claims = read_row(cells, columns, frames, lexicon_);
      return;
    }
    const bool is_heading = passage.kind == PassageKind::heading;
    // Its items hold the rest of this sentence.
    const Frame* own = is_heading || introduces(statement.text) ? &frame_for(statement.text, Role::label) : nullptr;
    if (own != nullptr &&
        (own->stance == Frame::Stance::orders || (is_heading && any_plays(tagged.tokens, Part::bad)) ||
         (!own->tokens.empty() && !own->tokens.back().is_content())))
      return;
    SentenceReading reading = read_sentence(tagged.tokens, frames, is_opening, lexicon_);
    statement.claims = std::move(reading.claims);
    // A heading is an order only if it says so outright.
    if (is_heading && std::ranges::none_of(tagged.tokens, is_modal))
      std::erase_if(statement.claims, [](const Claim& claim) {
        return claim.as<Quantity>() == nullptr || !std::isinf(claim.as<Quantity>()->low);
      });
    if (reading.is_exception) add_exception(statement, tagged.tokens, is_opening);
  }

  void take_demands(const std::vector<Demand>& demands, std::size_t sentence, Statement& statement) const {
    std::vector<Claim> claims;
    for (const Demand& demand : demands) {
      if (demand.sentence != sentence) continue;
      std::ranges::move(read_demand(demand, lexicon_), std::back_inserter(claims));
      add_keys(tag(demand.action + ". " + demand.condition, lexicon_).tokens, lexicon_, statement.keys);
    }
    // The reply has no field for precedence, and a model that overlooks a plain "never" must not make it vanish.
    const bool is_kept = std::ranges::any_of(statement.claims, [&](const Claim& claim) {
      return claim.as<Ranking>() != nullptr || (claims.empty() && is_strict(claim.modality));
    });
    if (!is_kept) statement.claims = std::move(claims);
  }

  const std::vector<Passage>& passages_;
  const Lexicon& lexicon_;
  Reuse reuse_;
  std::vector<std::string> hashes_;  // of the passages so far
  bool is_reusable_ = false;         // the passage that is being read
  std::map<std::pair<std::string, Role>, Frame> frames_;
  std::map<int, const Frame*> lead_ins_;  // by passage
  std::vector<int> unread_;               // lines
  Extraction result_;
};

}  // namespace

Extractor::Extractor(const Glossary& glossary) : lexicon_(std::make_unique<Lexicon>(glossary)) {}

Extractor::~Extractor() = default;

Extraction Extractor::extract(const std::vector<Passage>& passages, std::span<const Excerpt> excerpts) const {
  return FileReader(passages, *lexicon_).run(excerpts);
}

Extraction Extractor::extract_again(const std::vector<Passage>& passages, const Earlier& earlier) const {
  return FileReader(passages, *lexicon_, earlier).run({});
}

std::vector<Excerpt> Extractor::excerpts_of(const std::vector<Passage>& passages) const {
  std::vector<Excerpt> excerpts;
  for (std::size_t i = 0; i < passages.size(); ++i) {
    const Passage& passage = passages[i];
    if (passage.kind == PassageKind::code_block || passage.kind == PassageKind::description ||
        !passage.declared.controls.empty())
      continue;
    // A heading is seldom a rule, and is worth a call only if the grammar cannot tell.
    if (passage.kind == PassageKind::heading &&
        extract({{.kind = passage.kind, .text = passage.text}}).diagnostics.empty())
      continue;
    Excerpt excerpt{i, passage.headings};
    for (int parent = passage.parent; parent >= 0; parent = passages[parent].parent) {
      const auto lead_in = split_sentences(passages[parent].text, *lexicon_);
      if (!lead_in.empty()) excerpt.context.emplace(excerpt.context.begin() + passage.headings.size(), lead_in.back());
    }
    if (passage.kind == PassageKind::table_row) excerpt.context.push_back(join(passage.columns, " | "));
    for (const std::string_view piece : pieces_of(passage, *lexicon_)) excerpt.sentences.emplace_back(piece);
    if (!excerpt.sentences.empty()) excerpts.push_back(std::move(excerpt));
  }
  return excerpts;
}

std::vector<Phrase> Extractor::words_of(std::string_view text) const {
  std::vector<Phrase> words;
  bool is_negated = false;
  for (const Token& token :
       with_asides(tag(text.substr(0, text.size() > longest_sentence ? 0 : text.size()), *lexicon_).tokens)) {
    is_negated =
        is_negative(token) || token.plays(Part::without) || (is_negated && token.kind != Token::Kind::punctuation);
    if (!token.is_content()) continue;
    Phrase& word = words.emplace_back(make_phrase({Role::object, {token}}, *lexicon_));
    word.is_negated = is_negated;
    add_keys({&token, 1}, *lexicon_, word.implied);
    if (!token.verb.empty()) word.implied.emplace_back(token.verb);
  }
  return words;
}

}  // namespace rcg::extract
