name: shop
version: 1.0.0
index: ../index
dependencies:
  units: ^1.0
  local: {path: ../local}
