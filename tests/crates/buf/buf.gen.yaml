# The recipe of docs/schemas.md, with more options.
version: v2
clean: true
inputs:
  - directory: proto
plugins:
  - local: protoc-gen-wireview
    out: gen
    include_imports: true
    include_wkt: true
    opt:
      - file_per_package
      - embed_descriptor_set=true
      - tonic_clients
      - tonic_transport=false
      - boxed=.shop.v1.Coupon.order
