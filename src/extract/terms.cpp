#include "extract/terms.hpp"

#include "extract/lexicon.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {
namespace {

using Shape = Term::Shape;

bool is_identifier_character(char c) { return is_alnum(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80; }

bool is_path(std::string_view code) {
  if (has_text(code, "/")) return !code.starts_with('@') && !code.starts_with("//") && !has_text(code, "://");
  return code.starts_with("*.");
}

class PhraseMaker {
 public:
  PhraseMaker(Phrase& phrase, const Lexicon& lexicon) : phrase_(phrase), lexicon_(lexicon) {}

  void add(const Token& token) {
    if (token.shape >= Shape::name) {
      phrase_.names.push_back(token.shape == Shape::name ? token.key : token.text);
      phrase_.labels.push_back(token.shape == Shape::name ? lexicon_.label_of_name(token) : token.text);
    }
    if (token.kind != Token::Kind::code) {
      add_term(token.key, token.shape);
      if (token.shape == Shape::name && token.options.empty()) imply(lexicon_.stem(token.lower));
      if (!token.verb.empty()) imply(std::string(token.verb));
    } else if (!token.commands.empty()) {
      for (const auto& command : token.commands) {
        // The program behind a launcher is listed again with the same text.
        if (&command == &token.commands.front() || (&command)[-1].text != command.text) add_command(command, token);
      }
    } else if (token.shape == Shape::name) {
      add_term(token.key, Shape::code);
    } else {
      for (const auto piece : split_words(token.lower)) add_code(piece, piece.size() == token.lower.size());
      imply_arguments(token.lower);
    }
  }

 private:
  void add_term(std::string key, Shape shape) {
    for (const auto& broader : lexicon_.broader(key)) imply(broader);
    if (!key.empty()) phrase_.terms.push_back({std::move(key), shape});
  }

  void imply(std::string key) {
    if (!key.empty() && !contains(phrase_.implied, key)) phrase_.implied.push_back(std::move(key));
  }

  void add_command(const Command& command, const Token& token) {
    if (command.text.starts_with("sudo ")) add_term("sudo", Shape::code);
    for (const auto& word : command.words) {
      const bool named = word == token.commands.back().words.front() && token.shape == Shape::name;
      named ? add_term(token.key, Shape::code) : add_code(ascii_lower(word), false);
    }
    for (const auto& flag : command.flags) add_term(ascii_lower(flag), Shape::code);
    for (const auto word : split_words(lexicon_.commands.action(command))) imply(lexicon_.key(word));
  }

  void add_code(std::string_view code, bool whole) {
    if (is_path(code)) return add_path(code);
    // A call is its name, and its arguments tell one use from another.
    const auto bracket = code.find_first_of("(<=", 1);
    auto name = code.substr(0, bracket);
    const bool flag = name.starts_with('-');
    while (!name.empty() && !is_identifier_character(name.back())) name.remove_suffix(1);
    while (!name.empty() && !flag && !is_identifier_character(name.front())) name.remove_prefix(1);
    if (name.empty()) {
      const bool is_operator = code == "*" || code.find_first_of("=!?&|") != std::string_view::npos;
      if (whole || is_operator) add_term(std::string(code), Shape::code);
      return;
    }
    const std::string plain(name);
    if (!whole && (plain == "from" || plain == "the" || plain == "a")) return;
    const auto* sense = lexicon_.nouns.find(singular(plain));
    const bool practice = sense != nullptr && sense->shape == Shape::name;
    add_term(practice ? sense->key : lexicon_.stem(plain), Shape::code);
    if (std::all_of(name.begin(), name.end(), is_alpha)) imply(lexicon_.key(name));
    for (auto dot = name.find_first_of(".:"); dot != std::string_view::npos; dot = name.find_first_of(".:", dot + 1)) {
      imply(lexicon_.stem(std::string(name.substr(0, dot))));
      if (dot + 1 < name.size() && is_identifier_character(name[dot + 1]))
        imply(lexicon_.stem(std::string(name.substr(dot + 1))));
    }
    if (bracket == std::string_view::npos || code[bracket] == '<') return;
    auto arguments = code.substr(bracket + 1);
    while (!arguments.empty() && has_text(")].:;\"'", arguments.substr(arguments.size() - 1)))
      arguments.remove_suffix(1);
    while (!arguments.empty() && has_text("\"'", arguments.substr(0, 1))) arguments.remove_prefix(1);
    if (std::any_of(arguments.begin(), arguments.end(), is_alnum) && arguments.front() != '<')
      phrase_.terms.insert(phrase_.terms.end() - 1, {std::string(arguments), Shape::code});
  }

  // `join(__dirname, name)` uses `__dirname`.
  void imply_arguments(std::string_view code) {
    std::string arguments(code.substr(std::min(code.size(), code.find('('))));
    std::replace_if(
        arguments.begin(), arguments.end(), [](char c) { return !is_identifier_character(c) && c != '.'; }, ' ');
    for (const auto name : split_words(arguments)) {
      if (name.find_first_of("_.") != std::string_view::npos && name.size() > 3)
        imply(lexicon_.stem(std::string(name)));
    }
  }

  // A path is an instance of its folders, its file name and its extension.
  void add_path(std::string_view code) {
    std::vector<std::string> segments;
    for (const auto segment : split(code, '/')) {
      if (!segment.empty() && segment != "." && segment != "*" && segment != "**" && !segment.starts_with('<') &&
          !segment.starts_with('{')) {
        segments.emplace_back(segment.starts_with("*.") ? segment.substr(2) : segment);
      }
    }
    if (segments.empty()) return;
    add_term(join(segments, "/"), Shape::path);
    for (auto first = segments.begin(); first != segments.end(); ++first) {
      for (auto last = first + 1; last <= segments.end() && last <= first + 4; ++last) imply(join({first, last}, "/"));
    }
    const auto& name = segments.back();
    if (const auto dot = name.rfind('.'); dot != std::string::npos) imply(name.substr(dot + 1));
    imply(lexicon_.key(name));
  }

  Phrase& phrase_;
  const Lexicon& lexicon_;
};

}  // namespace

Phrase make_phrase(const Span& span, const Lexicon& lexicon) {
  Phrase phrase{.role = span.role, .alternative = span.alternative};
  PhraseMaker maker(phrase, lexicon);
  for (const auto& token : span.tokens) maker.add(token);
  if (span.role != Role::topic) phrase.text = text_of(span.tokens);
  for (auto& term : phrase.terms) {
    if (span.role == Role::topic && lexicon.aspects.contains(term.key)) term.shape = Shape::light;
  }
  return phrase;
}

std::optional<Assignment> read_assignment(std::string_view code) {
  const auto sign = code.find_first_of("=:");
  if (sign == std::string_view::npos || (code[sign] == ':' && code.substr(sign + 1, 1) != " ")) return std::nullopt;
  const auto unquote = [](std::string_view text) {
    std::string plain = ascii_lower(trim(text));
    std::erase_if(plain, [](char c) { return c == '"' || c == '\'' || c == ',' || c == ';'; });
    return plain;
  };
  Assignment assignment{unquote(code.substr(0, sign)), unquote(code.substr(sign + 1))};
  const auto simple = [](const std::string& text) {
    return !text.empty() && std::all_of(text.begin(), text.end(),
                                        [](char c) { return is_alnum(c) || c == '_' || c == '-' || c == '.'; });
  };
  if (!simple(assignment.name) || assignment.name.front() == '-' || !simple(assignment.value) ||
      assignment.value.ends_with('.'))
    return std::nullopt;
  return assignment;
}

}  // namespace rcg::extract
