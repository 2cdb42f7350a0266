#include "formats/format.hpp"

namespace rcg::formats {

Format amazon_q_format() {
  return {
      .name = "amazon-q", .folders = {".amazonq/rules/"}, .extensions = {".md"}, .unread_extensions = {".mdc", ".txt"}};
}

}  // namespace rcg::formats
