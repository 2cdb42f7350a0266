#include "providers/vectors.hpp"

#include <bit>
#include <cstring>

#include "rcg/support/encoding.hpp"

namespace rcg::providers {
namespace {

static_assert(std::endian::native == std::endian::little, "a cached vector is little-endian floats in base64");

Vector vector_in(const std::string& value) {
  const std::string bytes = from_base64(value).value_or("");
  if (bytes.empty() || bytes.size() % sizeof(float) != 0) return {};
  Vector vector(bytes.size() / sizeof(float));
  std::memcpy(vector.data(), bytes.data(), bytes.size());
  return vector;
}

}  // namespace

Reply to_reply(const Vector& vector) {
  if (vector.empty()) return {.problem = "the model gave no vector"};
  return {to_base64({reinterpret_cast<const char*>(vector.data()), vector.size() * sizeof(float)})};
}

std::vector<Vector> embed_cached(CachedModel& model, const std::vector<std::string>& texts, std::size_t batch,
                                 const std::function<std::vector<Reply>(const std::vector<std::string>&)>& embed) {
  Workload work{.task = "embed", .activity = "embedding", .inputs = texts, .batch = batch};
  work.ask = [&](std::span<const std::size_t> indices) {
    std::vector<std::string> chosen;
    for (const std::size_t index : indices) chosen.push_back(texts[index]);
    return embed(chosen);
  };
  work.is_sound = [](std::size_t, const std::string& value) { return !vector_in(value).empty(); };
  std::vector<Vector> vectors;
  for (const Reply& reply : model.run(work)) vectors.push_back(vector_in(reply.value));
  return vectors;
}

}  // namespace rcg::providers
