# Writes OUTPUT, a source file that holds the hash of the files in INPUTS.
set(hashes "")
foreach(input IN LISTS INPUTS)
  file(SHA256 "${input}" hash)
  string(APPEND hashes "${hash}")
endforeach()
string(SHA256 fingerprint "${hashes}")
string(SUBSTRING "${fingerprint}" 0 16 fingerprint)
file(WRITE "${OUTPUT}" "#include \"rcg/store/fingerprint.hpp\"

const char* rcg::store::analyser_fingerprint() { return \"${fingerprint}\"; }
")
