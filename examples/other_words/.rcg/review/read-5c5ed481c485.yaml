# Hashes of the statements that `rcg review` has had read.
version: 1
reader: "outside reader"
asked: "1991eb7777 1c4382bce5 287a6d6341 2a7ebef62a 3a29ea5559 3b597e1120 4515e8a9de 49d6f42799 576263fe9c 5b0cc7b146 5f0bb76eaa 5f3c5a9042 60e4ba40d3 6323aa8835 63fcb4d771 706a5cdd73 7b7d4e2398 8ee487a263 8fabd99d6d b713283098 bb521555e4 bd4d31b2f8 c0e5d87d65 ca75e77c38 f5eef28a4f f830740177 fe2c1703f1"
