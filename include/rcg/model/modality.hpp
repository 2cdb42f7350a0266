#pragma once

namespace rcg {

enum class Modality { must, must_not, should, should_not, may };

constexpr bool forbids(Modality modality) { return modality == Modality::must_not || modality == Modality::should_not; }
constexpr bool is_strict(Modality modality) { return modality == Modality::must || modality == Modality::must_not; }

}  // namespace rcg
