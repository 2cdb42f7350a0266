#include "extract/code_lines.hpp"

#include "extract/claims.hpp"
#include "extract/phrases.hpp"
#include "extract/prose.hpp"
#include "extract/tagger.hpp"
#include "extract/word_pool.hpp"
#include "rcg/support/text.hpp"
#include "rcg/vocabulary/word_lists.hpp"

namespace rcg::extract {
namespace {

// The line's code and its comment.
std::pair<std::string_view, std::string_view> split_comment(std::string_view line) {
  for (const std::string_view sign : {"#", "//", "/*", "*", "-- ", "<!--", "{/*"}) {
    if (line.front() == sign.front() && line.starts_with(sign) && !line.starts_with("#["))
      return {"", line.substr(sign.size())};
  }
  const auto start = std::min({line.find(" # "), line.find(" // "), line.size()});
  return {trim(line.substr(0, start)), line.substr(std::min(line.size(), start + 3))};
}

bool commends(const Frame& comment) { return comment.stance == Frame::Stance::affirms; }

}  // namespace

CodeReader::CodeReader(const Passage& block, const Frames& frames, WordPool& pool)
    : pool_(pool),
      lexicon_(pool.lexicon),
      is_shell_(pool.lexicon.commands.is_shell_fence(block.language)),
      is_configuration_(vocabulary::is_listed(block.language, "configuration languages")),
      is_source_(!vocabulary::is_listed(block.language, "languages of prose")),
      is_framed_as_bad_(governing_frame(frames) != nullptr && governing_frame(frames)->warns()),
      is_bad_(is_framed_as_bad_) {}

void CodeReader::read(std::string_view line, const Frames& frames, Statement& statement, Keys& keys) {
  const auto [code, comment] = split_comment(trim(line));
  const Tokens words = tag(comment, pool_).tokens;
  add_identifiers(code, pool_.arena, keys);
  add_keys(words, pool_, keys);
  const Frame remark = read_frame(words, Role::label, lexicon_);
  if (code.empty()) {
    // In a shell each comment starts afresh, while a bad example of code may have comments of its own.
    is_bad_ = remark.warns() || (!commends(remark) && (is_shell_ ? is_framed_as_bad_ : is_bad_));
    // Its conditions are copied to each command below it, so only its opening words count.
    constexpr std::size_t kLongestCaption = 300;
    comment_ = comment.size() <= kLongestCaption ? comment : comment.substr(0, comment.rfind(' ', kLongestCaption) + 1);
    return;
  }
  if (is_bad_ || remark.warns() || statement.kind == StatementKind::diagram_entry) return;
  if (const Token token = is_shell_ && !is_upper(code.front()) ? tag_code(code, pool_) : Token();
      !token.commands.empty()) {
    add_keys({&token, 1}, pool_, keys);
    read_command(token, remark, frames, statement);
  } else if (is_configuration_ || is_shell_) {
    read_configuration(line.substr(0, line.find(code) + code.size()), statement);
  } else if (is_source_) {
    Act use{.verb = "use"};
    use.objects.emplace_back().terms.push_back({std::string(code), Term::Shape::code});
    statement.claims.edit().push_back({std::move(use), Claim::Form::example});
  }
}

void CodeReader::read_command(const Token& code, const Frame& remark, const Frames& frames,
                              Statement& statement) const {
  const Frame explanation =
      remark.tokens.empty() ? read_frame(tag(comment_, pool_).tokens, Role::label, lexicon_) : remark;
  for (const Command& command : code.commands) {
    Clause clause{.tokens = {tag_code(command.text, pool_)}, .form = Claim::Form::recipe};
    clause.spans.push_back({Role::object, clause.tokens});
    for (const Frame* frame : frames) {
      clause.spans.insert(clause.spans.end(), frame->conditions.begin(), frame->conditions.end());
      if (frame->stance == Frame::Stance::orders) clause.gate = frame->order.gate;
    }
    clause.spans.insert(clause.spans.end(), explanation.conditions.begin(), explanation.conditions.end());
    clause.mood.hedged = any_plays(with_asides(explanation.tokens), Part::only, Part::optional, Part::hedge);
    std::vector<Claim> claims;
    add_claims({clause, {}, clause.tokens, {}, lexicon_}, claims);
    for (Claim& claim : claims) {
      if (!contains(statement.claims, claim)) statement.claims.edit().push_back(std::move(claim));
    }
  }
  // "yarn test  # Run the Jest tests"
  std::vector<Claim> described = read_sentence(remark.tokens, frames, false, lexicon_).claims;
  keep_as_description(described);
  std::ranges::move(described, std::back_inserter(statement.claims.edit()));
}

void CodeReader::read_configuration(std::string_view line, Statement& statement) {
  const std::size_t indent = line.find_first_not_of(" \t");
  std::string_view code = trim(line);
  if (code.starts_with("export ")) code = trim(code.substr(code.find(' ')));
  const bool is_table = code.starts_with('[');
  std::erase_if(open_keys_, [&](const auto& key) { return is_table || (key.first > indent); });
  // The items of a list each have their own values.
  if (is_table || code.ends_with(':') || code.starts_with('-')) {
    open_keys_.emplace_back(is_table ? 0 : indent + 1, code);
    return;
  }
  auto setting = read_setting(code);
  if (!setting || std::ranges::any_of(open_keys_, [](const auto& key) { return key.second.starts_with('-'); })) return;
  std::string parents;
  for (const auto& [depth, key] : open_keys_) parents += key + ' ';
  setting->name.insert(0, parents);
  statement.claims.edit().push_back({std::move(*setting), Claim::Form::example});
}

}  // namespace rcg::extract
