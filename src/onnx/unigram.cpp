#include <nettle/base64.h>
#include <sentencepiece_processor.h>

#include <memory>
#include <protozero/pbf_writer.hpp>
#include <set>

#include "onnx/tokeniser.hpp"
#include "rcg/support/error.hpp"

namespace rcg::onnx {
namespace {

std::string from_base64(const std::string& text) {
  std::string bytes(BASE64_DECODE_LENGTH(text.size()), '\0');
  std::size_t size = 0;
  base64_decode_ctx decoder{};
  base64_decode_init(&decoder);
  if (base64_decode_update(&decoder, &size, reinterpret_cast<std::uint8_t*>(bytes.data()), text.size(), text.data()) ==
      0)
    throw Error("the character map in tokenizer.json is damaged");
  bytes.resize(size);
  return bytes;
}

// The other steps that a converted tokeniser lists only tidy spaces, as SentencePiece does by itself.
std::string character_map_of(const nlohmann::json& normaliser) {
  if (normaliser.is_null()) return "";
  std::string map;
  for (const nlohmann::json& step : normaliser.value("normalizers", nlohmann::json::array({normaliser}))) {
    const std::string type = step.at("type");
    if (type == "Precompiled") {
      map = from_base64(step.at("precompiled_charsmap"));
    } else if (type != "Strip" && !(type == "Replace" && step.at("pattern").contains("Regex"))) {
      throw Error("its tokeniser has the step " + type + ", which rcg lacks");
    }
  }
  return map;
}

// Not every model comes with SentencePiece's own file, but tokenizer.json holds all of it.
// The numbers are those of sentencepiece_model.proto.
std::string sentencepiece_model(const nlohmann::json& definition) {
  enum ModelField { pieces = 1, normalizer_spec = 3 };
  enum PieceField { text = 1, score = 2, type = 3 };
  enum PieceType { normal = 1, unknown = 2, control = 3 };
  std::set<std::size_t> special;
  for (const nlohmann::json& token : definition.at("added_tokens")) special.insert(token.at("id").get<std::size_t>());
  const auto unknown_id = definition.at("model").at("unk_id").get<std::size_t>();
  const nlohmann::json& vocabulary = definition.at("model").at("vocab");

  std::string bytes;
  protozero::pbf_writer model(bytes);
  for (std::size_t id = 0; id < vocabulary.size(); ++id) {
    protozero::pbf_writer piece(model, pieces);
    piece.add_string(text, vocabulary[id].at(0).get<std::string>());
    piece.add_float(score, vocabulary[id].at(1).get<float>());
    piece.add_enum(type, id == unknown_id ? unknown : special.contains(id) ? control : normal);
  }
  protozero::pbf_writer(model, normalizer_spec).add_bytes(2, character_map_of(definition.at("normalizer")));
  return bytes;
}

}  // namespace

Splitter unigram_splitter(const nlohmann::json& definition) {
  const auto processor = std::make_shared<sentencepiece::SentencePieceProcessor>();
  const auto status = processor->LoadFromSerializedProto(sentencepiece_model(definition));
  if (!status.ok()) throw Error("SentencePiece rejects its tokeniser: " + status.ToString());
  return [processor](const std::string& text) {
    const std::vector<int> ids = processor->EncodeAsIds(text);
    return std::vector<std::int64_t>(ids.begin(), ids.end());
  };
}

}  // namespace rcg::onnx
