#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rcg {

std::string to_hex(std::string_view bytes);
std::string to_base64(std::string_view bytes);
std::optional<std::string> from_base64(std::string_view text);

std::string sha256(std::string_view bytes);
std::string sha256_hex(std::string_view bytes);
std::string hmac_sha256(std::string_view key, std::string_view bytes);

// Leaves only letters, digits, "-._~" and the characters of `also_kept`.
std::string percent_encode(std::string_view text, std::string_view also_kept = "");

}  // namespace rcg
