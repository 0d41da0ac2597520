version: v2
modules:
  - path: proto
  # This stands for dependencies from a registry: it is imported, and is no input.
  - path: vendor
