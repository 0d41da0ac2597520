# Builds parsers.cc in the current folder, which holds schemas.h and the .proto files.
# PREFIX is where protobuf is installed, with protoc, upb and their pkg-config files.

VPATH := $(dir $(lastword $(MAKEFILE_LIST)))
SCHEMAS := $(basename $(wildcard *.proto))
PKG_CONFIG := PATH="$(PREFIX)/bin:$$PATH" PKG_CONFIG_PATH="$(PREFIX)/lib/pkgconfig" pkg-config
CPPFLAGS := -I. -DNDEBUG $(shell $(PKG_CONFIG) --cflags protobuf upb)
CFLAGS := -O3
CXXFLAGS := -O3 -std=c++17
LDLIBS := -Wl,-rpath,"$(PREFIX)/lib" $(shell $(PKG_CONFIG) --libs upb utf8_range protobuf)

parsers: parsers.o $(SCHEMAS:=.pb.o) $(SCHEMAS:=.upb_minitable.o)
	$(CXX) -o $@ $^ $(LDLIBS)

parsers.o: CXXFLAGS += -Wall
parsers.o: schemas.h $(SCHEMAS:=.pb.cc)

%.pb.cc %.upb_minitable.c: %.proto $(PREFIX)/bin/protoc
	PATH="$(PREFIX)/bin:$$PATH" protoc --cpp_out=. --upb_minitable_out=. $<

.SECONDARY:
