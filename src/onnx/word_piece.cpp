#include <utf8proc.h>

#include <array>
#include <unordered_map>

#include "onnx/tokeniser.hpp"
#include "rcg/support/error.hpp"

// BERT's tokeniser, for which Debian has no library.
namespace rcg::onnx {
namespace {

using CodePoint = utf8proc_int32_t;
using Word = std::vector<std::string>;  // its characters

bool is_ideograph(CodePoint c) {
  return (c >= 0x3400 && c <= 0x4DBF) || (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
         (c >= 0x20000 && c <= 0x2CEAF) || (c >= 0x2F800 && c <= 0x2FA1F);
}

bool is_punctuation(CodePoint c, utf8proc_category_t category) {
  const bool is_symbol = category >= UTF8PROC_CATEGORY_SM && category <= UTF8PROC_CATEGORY_SO;
  return (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO) || (c < 0x80 && is_symbol);
}

std::vector<CodePoint> code_points_of(const std::string& text, bool decomposed) {
  const auto decode = [&](std::vector<CodePoint>& buffer) {
    return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), buffer.data(),
                              std::ssize(buffer), decomposed ? UTF8PROC_DECOMPOSE : UTF8PROC_STABLE);
  };
  std::vector<CodePoint> points;
  const utf8proc_ssize_t count = decode(points);
  if (count < 0) throw Error("the text is not UTF-8");
  points.resize(static_cast<std::size_t>(count));
  decode(points);
  return points;
}

std::string utf8_of(CodePoint c) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(c, bytes.data())};
}

class WordPiece {
 public:
  explicit WordPiece(const nlohmann::json& definition) {
    const nlohmann::json& normaliser = definition.at("normalizer");
    if (normaliser.at("type") != "BertNormalizer") throw Error("its WordPiece tokeniser is not BERT's");
    lower_case_ = normaliser.at("lowercase");
    strips_accents_ = normaliser.at("strip_accents").is_null() ? lower_case_ : normaliser["strip_accents"].get<bool>();
    parts_ideographs_ = normaliser.at("handle_chinese_chars");
    const nlohmann::json& model = definition.at("model");
    model.at("vocab").get_to(ids_);
    unknown_ = ids_.at(model.at("unk_token"));
    continuation_ = model.at("continuing_subword_prefix");
    longest_word_ = model.at("max_input_chars_per_word");
  }

  std::vector<std::int64_t> operator()(const std::string& text) const {
    std::vector<std::int64_t> ids;
    for (const Word& word : words_of(text)) {
      for (const std::int64_t id : pieces_of(word)) ids.push_back(id);
    }
    return ids;
  }

 private:
  std::vector<Word> words_of(const std::string& text) const {
    std::vector<Word> words(1);
    for (const CodePoint c : code_points_of(text, strips_accents_)) {
      const utf8proc_category_t category = utf8proc_category(c);
      const bool is_blank =
          c == '\t' || c == '\n' || c == '\r' || (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP);
      const bool is_dropped =
          category >= UTF8PROC_CATEGORY_CC || c == 0xFFFD || (strips_accents_ && category == UTF8PROC_CATEGORY_MN);
      const bool stands_alone = is_punctuation(c, category) || (parts_ideographs_ && is_ideograph(c));
      if (is_blank || stands_alone) words.emplace_back();
      if (!is_blank && !is_dropped) words.back().push_back(utf8_of(lower_case_ ? utf8proc_tolower(c) : c));
      if (stands_alone) words.emplace_back();
    }
    return words;
  }

  // The longest known piece first.
  std::vector<std::int64_t> pieces_of(const Word& word) const {
    if (word.size() > longest_word_) return {unknown_};
    std::vector<std::int64_t> pieces;
    for (std::size_t start = 0; start < word.size();) {
      std::string piece = start == 0 ? "" : continuation_;
      auto longest = ids_.end();
      for (std::size_t end = start; end < word.size(); ++end) {
        const auto known = ids_.find(piece += word[end]);
        if (known == ids_.end()) continue;
        longest = known;
        start = end + 1;
      }
      if (longest == ids_.end()) return {unknown_};
      pieces.push_back(longest->second);
    }
    return pieces;
  }

  std::unordered_map<std::string, std::int64_t> ids_;
  std::int64_t unknown_ = 0;
  std::string continuation_;
  std::size_t longest_word_ = 0;
  bool lower_case_ = false;
  bool strips_accents_ = false;
  bool parts_ideographs_ = false;
};

}  // namespace

Splitter word_piece_splitter(const nlohmann::json& definition) { return WordPiece(definition); }

}  // namespace rcg::onnx
