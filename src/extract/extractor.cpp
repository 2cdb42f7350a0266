#include "rcg/extract/extractor.hpp"

#include <fmt/format.h>

#include <cmath>

#include "extract/code_lines.hpp"
#include "extract/controls.hpp"
#include "extract/keys.hpp"
#include "extract/neighbours.hpp"
#include "extract/outline.hpp"
#include "extract/phrases.hpp"
#include "extract/pieces.hpp"
#include "extract/prose.hpp"
#include "extract/reuse.hpp"
#include "extract/sentences.hpp"
#include "extract/summary.hpp"
#include "extract/tagger.hpp"
#include "extract/word_pool.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

constexpr std::size_t kLargestPool = 1 << 20;  // bytes, past which it is started afresh

// Further reading, not a rule.
bool is_lone_link(std::string_view text) {
  if (text.starts_with('@')) return !has_text(text, " ");
  return text.starts_with('[') && text.ends_with(')') && text.find("](") == text.find(']') &&
         text.find(')', text.find(']')) == text.size() - 1;
}

bool introduces(std::string_view sentence) {
  return sentence.ends_with(':') || sentence.ends_with(":**") || sentence.ends_with("：");
}

// A list entry's own field sets the strength. A negation in its text and one in the field are the same one.
void apply_declared(Modality declared, Statement& entry) {
  if (entry.claims.empty()) return;
  std::vector<Claim>& claims = entry.claims.edit();
  Claim& claim = claims.front();
  Act* act = std::get_if<Act>(&claim.content);
  const bool is_gated = act != nullptr && act->gate != Act::Gate::none;
  if (is_gated && forbids(declared)) act->gate = Act::Gate::ask_first;
  if (act != nullptr && !is_gated && (forbids(declared) || claim.bans())) {
    claim.modality = is_strict(declared) ? Modality::must_not : Modality::should_not;
    if (forbids(declared)) std::erase_if(claims, [](const Claim& other) { return other.as<Choice>() != nullptr; });
  } else {
    claim.modality = forbids(declared) ? Modality::must : declared;
  }
  claims.front().form = Claim::Form::order;
}

class FileReader {
 public:
  FileReader(const std::vector<Passage>& passages, const Lexicon& lexicon)
      : passages_(passages), lexicon_(lexicon), pool_(lexicon), outline_(passages, pool_) {}

  Extraction run(std::span<const Excerpt> excerpts, const Earlier& earlier) && {
    std::vector<Plan> plans = plan(excerpts, earlier);
    for (std::size_t i = 0; i < passages_.size(); ++i) take(passages_[i], plans[i], earlier);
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
  // Where a passage's statements are to come from.
  struct Plan {
    std::string hash;
    const std::vector<Demand>* demands = nullptr;
    bool is_reusable = false;
    const Origin* origin = nullptr;        // in the earlier version
    std::vector<std::string_view> pieces;  // if it has none
  };

  // Statements are large, so they are counted first, and never moved.
  std::vector<Plan> plan(std::span<const Excerpt> excerpts, const Earlier& earlier) {
    std::vector<Plan> plans(passages_.size());
    for (const Excerpt& excerpt : excerpts)
      plans.at(excerpt.passage).demands = excerpt.demands ? &*excerpt.demands : nullptr;
    vocabulary::WordMap<const Origin*> origins(earlier.origins.size());
    for (const Origin& origin : earlier.origins) origins[origin.passage] = &origin;
    const Declared nothing;
    std::size_t count = 0;
    for (std::size_t i = 0; i < passages_.size(); ++i) {
      const Passage& passage = passages_[i];
      Plan& plan = plans[i];
      plan.hash = hash_of(passage, passage.parent >= 0 ? std::string_view(plans.at(passage.parent).hash) : "",
                          outline_.is_under_title(passage));
      // The hash leaves out what is declared, which has lines of its own.
      plan.is_reusable = plan.demands == nullptr && passage.declared == nothing;
      if (const auto* origin = plan.is_reusable ? origins.find(plan.hash) : nullptr) {
        plan.origin = *origin;
      } else {
        plan.pieces = pieces_of(passage, lexicon_);
      }
      count += plan.origin != nullptr ? plan.origin->count : plan.pieces.size();
    }
    result_.statements.reserve(count);
    result_.origins.reserve(std::ranges::count(plans, true, &Plan::is_reusable));
    return plans;
  }

  void take(const Passage& passage, Plan& plan, const Earlier& earlier) {
    std::vector<Statement>& statements = result_.statements;
    const std::size_t first = statements.size();
    is_reusable_ = plan.is_reusable;
    if (plan.origin != nullptr) {
      take_over(earlier.statements, *plan.origin, passage.line, statements);
      result_.reused += plan.origin->count;
    } else if (!plan.pieces.empty()) {
      read(passage, plan.pieces, plan.demands);
      for (std::size_t i = first; i < statements.size(); ++i) summarise(statements[i], lexicon_);
    }
    if (is_reusable_ && statements.size() > first)
      result_.origins.push_back({std::move(plan.hash), passage.line, first, statements.size() - first});
  }

  // An exception joins two passages, so neither can be taken over by itself.
  void add_exception(const Statement& exception, TokenView words, bool is_opening) {
    except_from_previous(result_.statements, exception, words, lexicon_);
    if (!is_opening) return;
    is_reusable_ = false;
    if (result_.statements.empty()) return;
    summarise(result_.statements.back(), lexicon_);
    std::vector<Origin>& origins = result_.origins;
    if (!origins.empty() && origins.back().first + origins.back().count == result_.statements.size())
      origins.pop_back();
  }

  void read(const Passage& passage, std::span<const std::string_view> pieces, const std::vector<Demand>* demands) {
    const std::size_t first = result_.statements.size();
    const bool has_controls = !passage.declared.controls.empty();
    std::optional<CodeReader> code;
    if (passage.kind == PassageKind::code_block) code.emplace(passage, outline_.above(passage).frames, pool_);
    PieceCursor cursor(passage);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (pool_.arena.size() > kLargestPool) {
        outline_.clear();
        pool_.clear();
      }
      const auto& [frames, context] = outline_.above(passage);
      Statement statement = cursor.statement_of(pieces[i]);
      if (!has_controls) statement.context = context;
      if (has_controls) {
        read_controls(statement, pool_, keys_);
      } else if (code) {
        if (pieces[i].size() <= longest_sentence) code->read(pieces[i], frames, statement, keys_);
      } else {
        read_prose(passage, trim(pieces[i]), frames, i == 0, demands != nullptr, statement);
      }
      if (demands != nullptr) take_demands(*demands, i, statement);
      if (passage.declared.modality && !has_controls) apply_declared(*passage.declared.modality, statement);
      set_keys(statement, keys_);
      result_.statements.push_back(std::move(statement));
      if (!code) read_with_previous(result_.statements, i == 0);
    }
    // Other entries and results refer to an entry by its id, so it is a rule even if its words demand nothing.
    if (!passage.declared.name.empty()) result_.statements[first].is_rule = true;
  }

  void read_prose(const Passage& passage, std::string_view text, const Frames& frames, bool is_opening, bool has_model,
                  Statement& statement) {
    const Tagged tagged = text.size() > longest_sentence ? Tagged{.unsupported_language = true} : tag(text, pool_);
    if (tagged.unsupported_language) {
      if (!has_model && passage.kind != PassageKind::description) unread_.push_back(statement.place.line);
      is_reusable_ = false;
      return;
    }
    add_keys(tagged.tokens, pool_, keys_);
    add_entities(tagged.tokens, lexicon_, statement);
    if (passage.kind == PassageKind::description || is_lone_link(text)) return;
    if (passage.kind == PassageKind::table_row) {
      std::vector<Tokens> cells;
      cells.reserve(passage.cells.size());
      Frames columns;
      columns.reserve(passage.columns.size());
      for (const std::string& cell : passage.cells) cells.push_back(tag(cell, pool_).tokens);
      for (const std::string& title : passage.columns) columns.push_back(&outline_.frame_for(title, Role::heading));
      statement.claims = read_row(cells, columns, frames, lexicon_);
      return;
    }
    const bool is_heading = passage.kind == PassageKind::heading;
    // Its items hold the rest of this sentence.
    const Frame* own = is_heading || introduces(text) ? &outline_.frame_for(text, Role::label) : nullptr;
    if (own != nullptr &&
        (own->stance == Frame::Stance::orders || (is_heading && any_plays(tagged.tokens, Part::bad)) ||
         (!own->tokens.empty() && !own->tokens.back().is_content())))
      return;
    SentenceReading reading = read_sentence(tagged.tokens, frames, is_opening, lexicon_);
    statement.claims = std::move(reading.claims);
    // A heading is an order only if it says so outright.
    if (is_heading && std::ranges::none_of(tagged.tokens, is_modal))
      std::erase_if(statement.claims.edit(), [](const Claim& claim) {
        return claim.as<Quantity>() == nullptr || !std::isinf(claim.as<Quantity>()->low);
      });
    if (reading.is_exception) add_exception(statement, tagged.tokens, is_opening);
  }

  void take_demands(const std::vector<Demand>& demands, std::size_t sentence, Statement& statement) {
    std::vector<Claim> claims;
    for (const Demand& demand : demands) {
      if (demand.sentence != sentence) continue;
      std::ranges::move(read_demand(demand, pool_), std::back_inserter(claims));
      add_keys(tag(demand.action + ". " + demand.condition, pool_).tokens, pool_, keys_);
    }
    // The reply has no field for precedence, and a model that overlooks a plain "never" must not make it vanish.
    const bool is_kept = std::ranges::any_of(statement.claims, [&](const Claim& claim) {
      return claim.as<Ranking>() != nullptr || (claims.empty() && is_strict(claim.modality));
    });
    if (!is_kept) statement.claims = std::move(claims);
  }

  const std::vector<Passage>& passages_;
  const Lexicon& lexicon_;
  WordPool pool_;
  Outline outline_;
  bool is_reusable_ = false;  // the passage that is being read
  Keys keys_;                 // of the statement that is being read
  std::vector<int> unread_;   // lines
  Extraction result_;
};

}  // namespace

Extractor::Extractor(const Glossary& glossary) : lexicon_(Lexicon::with(glossary)) {}

Extraction Extractor::extract(const std::vector<Passage>& passages, std::span<const Excerpt> excerpts) const {
  return FileReader(passages, *lexicon_).run(excerpts, {});
}

Extraction Extractor::extract_again(const std::vector<Passage>& passages, const Earlier& earlier) const {
  return FileReader(passages, *lexicon_).run({}, earlier);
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
  if (text.size() > longest_sentence) return words;
  WordPool pool(*lexicon_);
  bool is_negated = false;
  for (const Token& token : with_asides(tag(text, pool).tokens)) {
    is_negated =
        is_negative(token) || token.plays(Part::without) || (is_negated && token.kind != Token::Kind::punctuation);
    if (!token.is_content()) continue;
    Phrase& word = words.emplace_back(make_phrase(Role::object, {&token, 1}, *lexicon_));
    word.is_negated = is_negated;
    Keys keys;
    add_keys({&token, 1}, pool, keys);
    word.implied.insert(word.implied.end(), keys.begin(), keys.end());
    if (!token.verb.empty()) word.implied.emplace_back(token.verb);
  }
  return words;
}

}  // namespace rcg::extract
