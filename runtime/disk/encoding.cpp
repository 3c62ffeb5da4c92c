#include "runtime/disk/encoding.h"

#include "stdlib/primitives/hash.h"

namespace bwchain {
namespace {

constexpr unsigned bits_per_byte = 7;
constexpr std::uint64_t goes_on = 1U << bits_per_byte;

}  // namespace

std::string Encoder::sealed() {
  const std::uint64_t checksum = key_hash(bytes_);
  return std::move(bytes_.append(reinterpret_cast<const char*>(&checksum), sizeof checksum));
}

void Encoder::put_number(std::uint64_t number) {
  for (; number >= goes_on; number >>= bits_per_byte) bytes_ += static_cast<char>(number | goes_on);
  bytes_ += static_cast<char>(number);
}

void Decoder::refuse() const {
  throw ProcessError("{} is damaged: an entry fails its checksum. Restore the warehouse from a backup", catalog_);
}

std::string_view Decoder::unsealed(std::string_view blob) const {
  if (blob.size() < sizeof(std::uint64_t)) refuse();
  const std::string_view content = blob.substr(0, blob.size() - sizeof(std::uint64_t));
  if (key_hash(content) != load<std::uint64_t>(content.end())) refuse();
  return content;
}

std::string_view Decoder::take(std::size_t size) {
  if (size > rest_.size()) refuse();
  return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

std::uint64_t Decoder::number() {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64; shift += bits_per_byte) {
    const auto byte = static_cast<std::uint8_t>(take(1).front());
    number |= (byte & (goes_on - 1)) << shift;
    if (byte < goes_on) return number;
  }
  refuse();
}

SegmentPtr Decoder::segment() {
  if (number() == 0) return nullptr;
  SegmentPlace place;
  get(place);
  SegmentPtr& known = segments_[{place.file, place.directory}];
  if (!known) known = place.blocks == 0 ? MemorySpace().new_segment()->finish() : folder_.open(place);
  return known;
}

LayerPtr Decoder::layer() {
  const auto known = layers.find(static_cast<std::int64_t>(number()));
  if (known == layers.end()) refuse();
  return known->second;
}

}  // namespace bwchain
