format: 1
packages:
  digits:
  - version: "0.2.0"
    sha256: eea2590def118a13822cf809a98a97f03c022a9f3a00ef99b1ef6a837c00fcb5
  units:
  - version: "1.0.0"
    sha256: 4620947696f0ee8ed10ae64214e74c6dfbfe0695a597ef077a3a2edd879512ff
    dependencies:
      digits: ">=0.1, <1"
  - version: "1.1.0"
    sha256: 5f47fa02430a3fb5b4b6eca4399004b40c3cf3856d7492b339594f8b5ab8a14b
