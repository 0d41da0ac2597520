// Times Google's C++ and upb parsers on one payload, for the runner in ../src/google.rs.
//
// Usage: parsers SCHEMA PARSER
//
// Numbers on standard input and output are 64 bits in the machine's byte order, and a batch is a
// count followed by each message's length and bytes. The program reads a batch, and answers with
// the batch that it gets by parsing and serializing each message. Then, for each number that it
// reads, it parses the batch that many times and answers with the nanoseconds taken.

#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>
#include <vector>

#include "google/protobuf/arena.h"
#include "schemas.h"  // The generated headers, and EACH_SCHEMA.
#include "upb/mem/arena.h"
#include "upb/message/message.h"
#include "upb/wire/decode.h"
#include "upb/wire/encode.h"

namespace {

// Arenas start in this block, which holds any of the payloads, so that they never call malloc.
alignas(16) char arena_block[32 << 20];

void Require(bool condition, const char* failure) {
  if (!condition) {
    std::cerr << "parsers: " << failure << '\n';
    std::exit(1);
  }
}

bool ReadNumber(uint64_t& number) {
  return bool(std::cin.read(reinterpret_cast<char*>(&number), sizeof number));
}

void WriteNumber(uint64_t number) {
  std::cout.write(reinterpret_cast<const char*>(&number), sizeof number);
}

// Reads a batch into `storage`, end to end as the Rust contestants have it.
std::vector<std::string_view> ReadBatch(std::string& storage) {
  uint64_t count;
  Require(ReadNumber(count), "no batch");
  std::vector<uint64_t> lengths(count);
  for (uint64_t& length : lengths) {
    Require(ReadNumber(length), "the batch is cut short");
    storage.resize(storage.size() + length);
    std::cin.read(storage.data() + storage.size() - length, length);
  }
  Require(bool(std::cin), "the batch is cut short");
  std::vector<std::string_view> messages;
  const char* start = storage.data();
  for (uint64_t length : lengths) {
    messages.emplace_back(start, length);
    start += length;
  }
  return messages;
}

// `parse(bytes, copy)` parses one message and, unless `copy` is null, serializes it there.
template <typename Parse>
int Serve(Parse parse) {
  std::string storage;
  const std::vector<std::string_view> messages = ReadBatch(storage);
  WriteNumber(messages.size());
  for (std::string_view message : messages) {
    std::string copy;
    parse(message, &copy);
    WriteNumber(copy.size());
    std::cout << copy;
  }
  for (uint64_t passes; std::cout.flush() && ReadNumber(passes);) {
    const auto start = std::chrono::steady_clock::now();
    while (passes--) {
      for (std::string_view message : messages) parse(message, nullptr);
    }
    WriteNumber(std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count());
  }
  return 0;
}

template <typename Message>
void ParseCpp(Message& message, std::string_view bytes, std::string* copy) {
  Require(message.ParseFromString(bytes), "C++ refuses a message");
  if (copy) *copy = message.SerializeAsString();
}

void ParseUpb(const upb_MiniTable* table, std::string_view bytes, std::string* copy) {
  upb_Arena* arena = upb_Arena_Init(arena_block, sizeof arena_block, nullptr);
  upb_Message* message = upb_Message_New(table, arena);
  const upb_DecodeStatus status = upb_Decode(bytes.data(), bytes.size(), message, table, nullptr,
                                             kUpb_DecodeOption_AliasString, arena);
  Require(status == kUpb_DecodeStatus_Ok, "upb refuses a message");
  if (copy) {
    char* data;
    size_t size;
    Require(upb_Encode(message, table, 0, arena, &data, &size) == kUpb_EncodeStatus_Ok,
            "upb cannot serialize a message");
    copy->assign(data, size);
  }
  upb_Arena_Free(arena);
}

template <typename Message>
int Run(std::string_view parser, const upb_MiniTable* table) {
  if (parser == "cpp-arena") {
    return Serve([](std::string_view bytes, std::string* copy) {
      google::protobuf::Arena arena(arena_block, sizeof arena_block);
      ParseCpp(*google::protobuf::Arena::Create<Message>(&arena), bytes, copy);
    });
  }
  if (parser == "cpp-reused") {
    Message message;
    return Serve([&](std::string_view bytes, std::string* copy) { ParseCpp(message, bytes, copy); });
  }
  Require(parser == "upb", "unknown parser");
  return Serve([=](std::string_view bytes, std::string* copy) { ParseUpb(table, bytes, copy); });
}

}  // namespace

int main(int argc, char** argv) {
  Require(argc == 3, "usage: parsers SCHEMA PARSER");
  std::ios::sync_with_stdio(false);
  const std::string_view schema = argv[1];
#define RUN_IF_NAMED(package, root, table) \
  if (schema == #package) return Run<package::root>(argv[2], &table);
  EACH_SCHEMA(RUN_IF_NAMED)
  Require(false, "unknown schema");
}
