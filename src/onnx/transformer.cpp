#include "onnx/transformer.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "onnx/graph.hpp"

namespace rcg::onnx {
namespace {

using Value = std::string;

void require_setting(const nlohmann::json& config, const char* key, const nlohmann::json& wanted,
                     const nlohmann::json& by_default) {
  const nlohmann::json& actual = config.contains(key) ? config[key] : by_default;
  if (actual == wanted) return;
  throw Error(std::string("with ") + key + " " + actual.dump() + " it needs an ONNX export, onnx/model.onnx");
}

void require_supported(const nlohmann::json& config, bool is_deberta) {
  require_setting(config, "hidden_act", "gelu", "gelu");
  if (!is_deberta) {
    require_setting(config, "model_type", "bert", nullptr);
    require_setting(config, "position_embedding_type", "absolute", "absolute");
    return;
  }
  require_setting(config, "relative_attention", true, false);
  require_setting(config, "share_att_key", true, false);
  require_setting(config, "position_biased_input", false, true);
  require_setting(config, "norm_rel_ebd", "layer_norm", "none");
  require_setting(config, "type_vocab_size", 0, 0);
  require_setting(config, "conv_kernel_size", 0, 0);
  require_setting(config, "pooler_hidden_act", "gelu", "gelu");
  if (config.value("pos_att_type", nlohmann::json()) != "p2c|c2p")
    require_setting(config, "pos_att_type", {"p2c", "c2p"}, nullptr);
}

// States have the shape [tokens, width], and within attention [heads, tokens, width / heads].
class TransformerBuilder {
 public:
  TransformerBuilder(const nlohmann::json& config, const Weights& weights)
      : config_(config),
        weights_(weights),
        is_deberta_(config.value("model_type", "") == "deberta-v2"),
        width_(config.value("hidden_size", 0)),
        heads_(config.value("num_attention_heads", 0)) {
    require_supported(config, is_deberta_);
    if (heads_ <= 0) throw Error("config.json gives no number of attention heads");
  }

  std::string build(bool classifier) && {
    Value states = embeddings();
    if (is_deberta_) prepare_distances();
    for (int layer = 0; layer < config_.at("num_hidden_layers").get<int>(); ++layer) {
      states = encoder_layer("encoder.layer." + std::to_string(layer), states);
    }
    if (classifier) {
      const Value pooled = dense("pooler.dense", graph_.node("Gather", {states, graph_.integers({0})}));
      states = dense("classifier", is_deberta_ ? gelu(pooled) : graph_.node("Tanh", {pooled}));
    }
    return std::move(graph_).model(states);
  }

 private:
  Value as_float(const Value& value) {
    return graph_.node("Cast", {value}, {{"to", static_cast<int>(Element::float32)}});
  }
  Value weight(const std::string& name) { return as_float(graph_.constant(weights_.at(name))); }
  Value gelu(const Value& x) { return graph_.node("com.microsoft.Gelu", {x}); }
  Value add(const Value& x, const Value& y) { return graph_.node("Add", {x, y}); }
  Value product(const Value& x, const Value& y) { return graph_.node("MatMul", {x, y}); }
  Value permuted(const Value& x, const Graph::Integers& order) {
    return graph_.node("Transpose", {x}, {{"perm", order}});
  }
  Value flipped(const Value& x) { return permuted(x, {0, 2, 1}); }
  Value reshaped(const Value& x, const Graph::Integers& shape) {
    return graph_.node("Reshape", {x, graph_.integers(shape)});
  }
  Value by_head(const Value& x) { return permuted(reshaped(x, {-1, heads_, width_ / heads_}), {1, 0, 2}); }
  Value indices(const std::string& input) { return reshaped(graph_.input(input, Element::int64), {-1}); }

  Value dense(const std::string& name, const Value& x) {
    return graph_.node("Gemm", {x, weight(name + ".weight"), weight(name + ".bias")}, {{"transB", 1}});
  }

  Value normalised(const std::string& name, const Value& x) {
    return graph_.node("LayerNormalization", {x, weight(name + ".LayerNorm.weight"), weight(name + ".LayerNorm.bias")},
                       {{"epsilon", config_.value("layer_norm_eps", 1e-12F)}});
  }

  Value residual(const std::string& name, const Value& x, const Value& skipped) {
    return normalised(name, add(dense(name + ".dense", x), skipped));
  }

  Value embeddings() {
    Value sum = as_float(
        graph_.node("Gather", {graph_.input(kWordTable, weights_.at(kWordTable).element), indices("input_ids")}));
    if (!is_deberta_) {
      sum = add(sum,
                graph_.node("Gather", {weight("embeddings.token_type_embeddings.weight"), indices("token_type_ids")}));
      sum = add(sum, graph_.node("Gather", {weight("embeddings.position_embeddings.weight"), indices("position_ids")}));
    }
    return normalised("embeddings", sum);
  }

  // `distances_[head][i][j]` is where the distance i - j stands in `distance_rows_`.
  void prepare_distances() {
    position_table_ = normalised("encoder", weight("encoder.rel_embeddings.weight"));
    distance_rows_ = indices("distance_rows");
    const Value places = indices("position_ids");
    const Value from_last = graph_.node("Sub", {graph_.node("ReduceMax", {places}), places});
    distances_ = graph_.node("Expand", {add(reshaped(places, {-1, 1}), from_last), graph_.integers({heads_, 1, 1})});
    reversed_distances_ = flipped(distances_);
  }

  // The score of each token against each distance, laid out by token pair. The projection of the table is a constant,
  // which the runtime works out once.
  Value against_distances(const Value& tokens, const std::string& projection, const Value& layout) {
    const Value rows = by_head(graph_.node("Gather", {dense(projection, position_table_), distance_rows_}));
    return graph_.node("GatherElements", {product(tokens, flipped(rows)), layout}, {{"axis", 2}});
  }

  Value attention(const std::string& name, const Value& states) {
    const auto part = [&](const char* role) { return name + role + (is_deberta_ ? "_proj" : ""); };
    const Value queries = by_head(dense(part(".query"), states));
    const Value keys = by_head(dense(part(".key"), states));
    Value scores = product(queries, flipped(keys));
    if (is_deberta_) {
      scores = add(scores, against_distances(queries, part(".key"), distances_));
      scores = add(scores, flipped(against_distances(keys, part(".query"), reversed_distances_)));
    }
    const float terms = is_deberta_ ? 3 : 1;
    scores = graph_.node("Mul", {scores, graph_.number(std::sqrt(static_cast<float>(heads_) / (terms * width_)))});
    const Value mixed = product(graph_.node("Softmax", {scores}), by_head(dense(part(".value"), states)));
    return reshaped(permuted(mixed, {1, 0, 2}), {-1, width_});
  }

  Value encoder_layer(const std::string& name, const Value& input) {
    const Value states = residual(name + ".attention.output", attention(name + ".attention.self", input), input);
    return residual(name + ".output", gelu(dense(name + ".intermediate.dense", states)), states);
  }

  const nlohmann::json& config_;
  const Weights& weights_;
  bool is_deberta_;
  std::int64_t width_;
  std::int64_t heads_;
  Graph graph_;
  Value position_table_;
  Value distance_rows_;
  Value distances_;
  Value reversed_distances_;
};

}  // namespace

std::string transformer_model(const nlohmann::json& config, const Weights& weights, bool classifier) {
  return TransformerBuilder(config, weights).build(classifier);
}

// Short distances have a row each, and longer ones share rows on a logarithmic scale.
std::vector<std::int64_t> distance_rows(const nlohmann::json& config, std::int64_t tokens) {
  const auto buckets = config.at("position_buckets").get<std::int64_t>();
  std::int64_t longest = config.value("max_relative_positions", -1);
  if (longest < 1) longest = config.at("max_position_embeddings").get<std::int64_t>();
  const double exact = std::floor(static_cast<double>(buckets) / 2);
  std::vector<std::int64_t> rows;
  for (std::int64_t distance = 1 - tokens; distance < tokens; ++distance) {
    double size = std::abs(static_cast<double>(distance));
    if (size > exact) size = exact + std::ceil(std::log(size / exact) / std::log((longest - 1) / exact) * (exact - 1));
    rows.push_back(std::clamp<std::int64_t>(buckets + std::llround(distance < 0 ? -size : size), 0, 2 * buckets - 1));
  }
  return rows;
}

}  // namespace rcg::onnx
