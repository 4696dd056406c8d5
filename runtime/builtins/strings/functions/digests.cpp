// MD5, the SHA family and UUIDs.

// OpenSSL's newer interface allocates for each digest and loads its providers on first use.
#define OPENSSL_API_COMPAT 10101

#include <openssl/md5.h>
#include <openssl/sha.h>

#include <array>
#include <random>

#include "runtime/builtins/strings/codecs.h"
#include "runtime/builtins/strings/functions/groups.h"

namespace penstock::runtime {
namespace {

template <class Context, auto init, auto update, auto finish, size_t size>
Bytes digest(Arena& arena, std::string_view message) {
  Context context;
  init(&context);
  update(&context, message.data(), message.size());
  char* out = arena.allocate(size);
  finish(reinterpret_cast<unsigned char*>(out), &context);
  return {{out, size}};
}

constexpr auto kMd5 = digest<MD5_CTX, MD5_Init, MD5_Update, MD5_Final, MD5_DIGEST_LENGTH>;
constexpr auto kSha1 = digest<SHA_CTX, SHA1_Init, SHA1_Update, SHA1_Final, SHA_DIGEST_LENGTH>;
constexpr auto kSha224 = digest<SHA256_CTX, SHA224_Init, SHA224_Update, SHA224_Final, SHA224_DIGEST_LENGTH>;
constexpr auto kSha256 = digest<SHA256_CTX, SHA256_Init, SHA256_Update, SHA256_Final, SHA256_DIGEST_LENGTH>;
constexpr auto kSha384 = digest<SHA512_CTX, SHA384_Init, SHA384_Update, SHA384_Final, SHA384_DIGEST_LENGTH>;
constexpr auto kSha512 = digest<SHA512_CTX, SHA512_Init, SHA512_Update, SHA512_Final, SHA512_DIGEST_LENGTH>;

template <auto hash, class T>
Bytes as_binary(Call& call, T message) {
  return hash(call.arena(), bytes_in(message));
}

template <auto hash, class T>
Text as_hex(Call& call, T message) {
  return encode_hex(call.arena(), as_binary<hash>(call, message).data, LetterCase::Lower);
}

template <class T>
Result<Bytes> sha2_binary(Call& call, T message, Omittable<int64_t> bits) {
  switch (bits.value_or(256)) {
    case 224: return as_binary<kSha224>(call, message);
    case 256: return as_binary<kSha256>(call, message);
    case 384: return as_binary<kSha384>(call, message);
    case 512: return as_binary<kSha512>(call, message);
    default: return refuse_argument(call, "the size of the digest", "224, 256, 384 or 512", *bits);
  }
}

template <class T>
Result<Text> sha2_hex(Call& call, T message, Omittable<int64_t> bits) {
  const Result<Bytes> bytes = sha2_binary(call, message, bits);
  if (bytes.failed()) return Failed{};
  return encode_hex(call.arena(), bytes->data, LetterCase::Lower);
}

constexpr size_t kUuidBytes = 16;
constexpr size_t kUuidCharacters = 36;
constexpr std::array<size_t, 5> kUuidGroups = {8, 4, 4, 4, 12};

// From its 32 hex digits, two of which make way for the version and the variant.
Text format_uuid(Arena& arena, const char* digits, char version) {
  char* const text = arena.allocate(kUuidCharacters + 1);
  char* out = text;
  const int variant = (digits[16] + (digits[16] > '9' ? 1 : 0)) & 3;  // The digit's last two bits.
  for (const size_t group : kUuidGroups) {
    std::memcpy(out, std::exchange(digits, digits + group), kUuidGroups.back());
    out += group;
    *out++ = '-';
  }
  text[14] = version;
  text[19] = "89ab"[variant];
  return {text, kUuidCharacters};
}

std::optional<Bytes> parse_uuid(Arena& arena, Text text) {
  if (text.size() != kUuidCharacters) return std::nullopt;
  TextBuilder digits(arena);
  for (const size_t group : kUuidGroups) {
    digits.append(text.substr(0, group));
    if (text.size() > group && text[group] != '-') return std::nullopt;
    text.remove_prefix(std::min(group + 1, text.size()));
  }
  return decode_hex(arena, digits.text());
}

// Hashing a random secret and a counter gives unguessable bytes without a system call per row.
class RandomSource {
 public:
  RandomSource() {
    std::random_device device;
    std::ranges::generate(seed_.secret, std::ref(device));
  }

  const char* next_uuid_digits(Arena& arena) {
    if (used_ == digits_.size()) refill(arena);
    return &digits_[std::exchange(used_, used_ + 2 * kUuidBytes)];
  }

 private:
  static constexpr size_t kDigestsAtOnce = 16;

  // The seed is exactly one block, so SHA-256's compression function is all that is needed of it.
  void refill(Arena& arena) {
    TextBuilder bytes(arena, digits_.size() / 2);
    for (size_t i = 0; i < kDigestsAtOnce; ++i, ++seed_.counter) {
      SHA256_CTX context;
      SHA256_Init(&context);
      SHA256_Transform(&context, reinterpret_cast<const unsigned char*>(&seed_));
      bytes.append({reinterpret_cast<const char*>(context.h), sizeof context.h});
    }
    encode_hex(arena, bytes.text(), LetterCase::Lower).copy(digits_.data(), digits_.size());
    used_ = 0;
  }

  struct {
    uint64_t counter = 0;
    std::array<uint32_t, 14> secret{};
  } seed_;
  static_assert(sizeof seed_ == SHA256_CBLOCK);
  std::array<char, kDigestsAtOnce * SHA256_DIGEST_LENGTH * 2> digits_{};
  size_t used_ = digits_.size();
};

Text random_uuid(Call& call) {
  RandomSource& source = call.prepared({}, [] { return RandomSource(); });
  return format_uuid(call.arena(), source.next_uuid_digits(call.arena()), '4');
}

Result<Text> named_uuid(Call& call, Text space, Text name) {
  const std::optional<Bytes> prefix = parse_uuid(call.arena(), space);
  if (!prefix) return refuse_argument(call, "the namespace", "a UUID", space);
  TextBuilder message(call.arena(), kUuidBytes + name.size());
  message.append(prefix->data);
  message.append(name);
  return format_uuid(call.arena(), as_hex<kSha1>(call, message.text()).data(), '5');
}

constexpr std::string_view kFamily = "Encodings and hashes";

}  // namespace

void register_digests(Registry& registry) {
  registry.add({kFamily,
                "MD5",
                {"MD5_HEX"},
                "MD5(text)",
                "The MD5 digest of text or binary, in lower-case hex.",
                "MD5('abc')",
                "900150983cd24fb0d6963f7d28e17f72"},
               overloads<as_hex<kMd5, Text>, as_hex<kMd5, Bytes>>());
  registry.add({kFamily,
                "MD5_BINARY",
                {},
                "MD5_BINARY(text)",
                "The MD5 digest as 16 bytes.",
                "LEFT(MD5_BINARY('abc'), 4)",
                "90015098"},
               overloads<as_binary<kMd5, Text>, as_binary<kMd5, Bytes>>());
  registry.add({kFamily,
                "SHA1",
                {"SHA1_HEX"},
                "SHA1(text)",
                "The SHA-1 digest of text or binary, in lower-case hex.",
                "LEFT(SHA1('abc'), 8)",
                "a9993e36"},
               overloads<as_hex<kSha1, Text>, as_hex<kSha1, Bytes>>());
  registry.add({kFamily,
                "SHA1_BINARY",
                {},
                "SHA1_BINARY(text)",
                "The SHA-1 digest as 20 bytes.",
                "LEFT(SHA1_BINARY('abc'), 4)",
                "A9993E36"},
               overloads<as_binary<kSha1, Text>, as_binary<kSha1, Bytes>>());
  registry.add({kFamily,
                "SHA2",
                {"SHA2_HEX"},
                "SHA2(text [, bits])",
                "The SHA-2 digest of 224, 256 (the default), 384 or 512 bits, in lower-case hex.",
                "LEFT(SHA2('abc'), 8)",
                "ba7816bf"},
               overloads<sha2_hex<Text>, sha2_hex<Bytes>>());
  registry.add({kFamily,
                "SHA2_BINARY",
                {},
                "SHA2_BINARY(text [, bits])",
                "The SHA-2 digest as bytes.",
                "LEFT(SHA2_BINARY('abc', 512), 4)",
                "DDAF35A1"},
               overloads<sha2_binary<Text>, sha2_binary<Bytes>>());
  registry.add(
      {kFamily,
       "UUID_STRING",
       {},
       "UUID_STRING([namespace, name])",
       "A random UUID (version 4), or the one that a namespace's UUID and a name always give (version 5).",
       "UUID_STRING('6ba7b810-9dad-11d1-80b4-00c04fd430c8', 'www.example.com')",
       "2ed6657d-e927-568b-95e1-2665a8aea6a2"},
      {overload<random_uuid>({.is_volatile = true}), overload<named_uuid>()});
}

}  // namespace penstock::runtime
