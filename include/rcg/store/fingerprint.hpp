#pragma once

namespace rcg::store {

// A hash, made at build time, of the sources and data that decide results.
const char* analyser_fingerprint();

}  // namespace rcg::store
