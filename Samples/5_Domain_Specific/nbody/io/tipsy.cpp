#include "nbody/io/tipsy.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <rungs/fail.hpp>
#include <rungs/host_memory.hpp>
#include <type_traits>

namespace nbody {
namespace {

constexpr std::size_t BareHeader = 28;  // The time, then total, dimensions, gas, dark and star.
constexpr std::size_t Pad = 4;
constexpr std::int32_t LongIdsPad = 2;

// A record is mass, position and velocity, then these floats.
struct Species {
  int fields;
  int softening_field;
};
constexpr Species AllSpecies[3] = {{5, 2}, {2, 0}, {4, 2}};

template <class Value>
Value reordered(Value value, std::endian order) {
  if (order == std::endian::native) return value;
  using Bits = std::conditional_t<sizeof value == 4, std::uint32_t, std::uint64_t>;
  return std::bit_cast<Value>(std::byteswap(std::bit_cast<Bits>(value)));
}

// Its user has checked that the bytes are there.
struct Reader {
  const char* at;
  std::endian order;

  template <class Value>
  Value next() {
    Value value;
    std::memcpy(&value, at, sizeof value);
    at += sizeof value;
    return reordered(value, order);
  }
  Vec3 vector(bool doubles) {
    if (doubles) return {next<double>(), next<double>(), next<double>()};
    return {next<float>(), next<float>(), next<float>()};
  }
};

struct Writer {
  char* at;
  std::endian order;

  template <class Value>
  void put(Value value) {
    value = reordered(value, order);
    std::memcpy(at, &value, sizeof value);
    at += sizeof value;
  }
};

// The format has no magic number, but only one byte order makes sense of the dimensions.
std::optional<std::endian> byte_order(std::string_view bytes) {
  if (bytes.size() < BareHeader) return std::nullopt;
  for (const std::endian order : {std::endian::big, std::endian::little}) {
    const auto dimensions = Reader{&bytes[12], order}.next<std::int32_t>();
    if (dimensions >= 1 && dimensions <= 3) return order;
  }
  return std::nullopt;
}

std::size_t field_count(const TipsyRest& rest) {
  std::size_t fields = 0;
  for (int s = 0; s < 3; ++s) fields += std::size_t{1} * rest.counts[s] * AllSpecies[s].fields;
  return fields;
}

std::size_t float_file_size(const TipsyRest& rest, std::size_t bodies) {
  return BareHeader + Pad + sizeof(float) * (7 * bodies + field_count(rest));
}

// Nothing but the file's size tells these.
struct Layout {
  bool padded;
  int double_vectors;  // 1: positions. 2: velocities too.
};

Layout find_layout(std::size_t size, const TipsyRest& rest, std::size_t bodies) {
  const std::size_t plain = float_file_size(rest, bodies);
  for (const int double_vectors : {0, 1, 2})
    for (const bool padded : {true, false})
      if (size + (padded ? 0 : Pad) == plain + 12 * bodies * double_vectors)
        return {padded, double_vectors};
  rungs::fail("its Tipsy header announces {} bodies, which take {} bytes, but it has {}: {}",
              bodies, plain, size,
              size < plain ? "it is truncated" : "it is damaged, or holds more than one snapshot");
}

}  // namespace

bool has_tipsy_header(std::string_view bytes) { return byte_order(bytes).has_value(); }

Snapshot read_tipsy(std::string_view bytes) {
  const std::optional<std::endian> order = byte_order(bytes);
  if (bytes.size() < BareHeader)
    rungs::fail("it is not text, and at {} bytes too short for a Tipsy header", bytes.size());
  if (!order)
    rungs::fail("it is neither UTF-8 text nor Tipsy: bytes 12 to 15 are not 1, 2 or 3 dimensions");

  Reader reader{&bytes.front(), *order};
  Snapshot snapshot;
  TipsyRest& rest = snapshot.tipsy.emplace();
  snapshot.time = reader.next<double>();
  const auto total = reader.next<std::int32_t>();
  rest.dimensions = reader.next<std::int32_t>();
  for (std::int32_t& count : rest.counts) count = reader.next<std::int32_t>();
  const auto [gas, dark, star] = rest.counts;
  if (std::min({gas, dark, star}) < 0 || std::int64_t{gas} + dark + star != total)
    rungs::fail("its Tipsy header is damaged: {} gas, {} dark and {} star bodies are not {}", gas,
                dark, star, total);
  if (total == 0) rungs::fail("it holds no bodies");
  if (!std::isfinite(snapshot.time)) rungs::fail("the time in its Tipsy header is not finite");

  const Layout layout = find_layout(bytes.size(), rest, total);
  rest.long_ids =
      layout.padded && reader.next<std::int32_t>() == LongIdsPad && order == std::endian::little;
  snapshot.has_softening = !rest.long_ids;
  rungs::require_host_memory(total * sizeof(Body) + field_count(rest) * sizeof(float), "it");
  snapshot.bodies.reserve(total);
  rest.fields.reserve(field_count(rest));
  for (int s = 0; s < 3; ++s)
    for (int k = 0; k < rest.counts[s]; ++k) {
      const auto place = reader.at - bytes.data();
      Body body{reader.next<float>(), reader.vector(layout.double_vectors >= 1),
                reader.vector(layout.double_vectors >= 2), 0};
      for (int field = 0; field < AllSpecies[s].fields; ++field) {
        rest.fields.push_back(reader.next<std::uint32_t>());
        if (field == AllSpecies[s].softening_field && !rest.long_ids)
          body.softening = std::bit_cast<float>(rest.fields.back());
      }
      if (const char* fault = fault_of(body))
        rungs::fail("body {} (at byte {}): {}", snapshot.bodies.size() + 1, place, fault);
      snapshot.bodies.push_back(body);
    }
  return snapshot;
}

void require_tipsy_range(const Bodies& bodies) {
  const Extent extent = extent_of(bodies);
  // Far enough above the least float that small values beside the largest keep their digits.
  for (const double value : {extent.size, extent.speed, extent.most_mass})
    if (value > std::numeric_limits<float>::max() || (value != 0 && value < 1e-25))
      rungs::fail(
          "Tipsy's floats cannot hold a system with values like {:g}.\nWrite a .csv file instead.",
          value);
}

std::string format_tipsy(const Snapshot& snapshot) {
  require_tipsy_range(snapshot.bodies);
  const auto total = static_cast<std::int32_t>(snapshot.bodies.size());
  const TipsyRest all_dark{.counts = {0, total, 0}, .fields = {}};
  const TipsyRest& rest = snapshot.tipsy ? *snapshot.tipsy : all_dark;

  std::string bytes(float_file_size(rest, total), '\0');
  Writer writer{bytes.data(), rest.long_ids ? std::endian::little : std::endian::big};
  writer.put(snapshot.time);
  for (const std::int32_t value : {total, rest.dimensions, rest.counts[0], rest.counts[1],
                                   rest.counts[2], rest.long_ids ? LongIdsPad : 0})
    writer.put(value);

  auto body = snapshot.bodies.begin();
  auto kept = rest.fields.begin();
  for (int s = 0; s < 3; ++s)
    for (int k = 0; k < rest.counts[s]; ++k, ++body) {
      const auto& [mass, x, v, softening] = *body;
      for (const double value : {mass, x.x, x.y, x.z, v.x, v.y, v.z})
        writer.put(static_cast<float>(value));
      for (int field = 0; field < AllSpecies[s].fields; ++field) {
        const std::uint32_t old = kept == rest.fields.end() ? 0 : *kept++;
        const bool is_softening = field == AllSpecies[s].softening_field && !rest.long_ids;
        writer.put(is_softening ? std::bit_cast<std::uint32_t>(static_cast<float>(softening))
                                : old);
      }
    }
  return bytes;
}

}  // namespace nbody
