#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

/// The language-neutral wire format: every value is made of zigzag varints and byte strings.
namespace assay::wire {

/// The bytes are not a value of the expected type.
class Malformed : public std::runtime_error {
public:
    Malformed() : std::runtime_error("malformed value") {}
};

class Writer {
public:
    void integer(std::int64_t value) {
        auto bits =
            static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
        for (; bits >= 0x80; bits >>= 7) bytes.push_back(static_cast<char>(bits | 0x80));
        bytes.push_back(static_cast<char>(bits));
    }
    void natural(std::uint64_t value) { integer(static_cast<std::int64_t>(value)); }
    void text(std::string_view value) {
        natural(value.size());
        bytes.append(value);
    }

    std::string bytes;
};

/// Reads untrusted bytes: it throws Malformed rather than run past them.
class Reader {
public:
    explicit Reader(std::string_view bytes) : next_(bytes.data()), end_(next_ + bytes.size()) {}

    std::int64_t integer() {
        std::uint64_t bits = 0;
        for (int shift = 0; shift < 64 && next_ != end_; shift += 7) {
            const auto byte = static_cast<unsigned char>(*next_++);
            bits |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
        }
        throw Malformed();
    }
    std::uint64_t natural() { return static_cast<std::uint64_t>(integer()); }
    /// A count of things that follow, each of at least a byte, so it cannot ask for much memory.
    std::size_t count() {
        const std::uint64_t value = natural();
        if (value > static_cast<std::uint64_t>(end_ - next_)) throw Malformed();
        return value;
    }
    std::string_view text() {
        const std::size_t size = count();
        next_ += size;
        return {next_ - size, size};
    }
    bool isAtEnd() const { return next_ == end_; }
    void expectEnd() const {
        if (!isAtEnd()) throw Malformed();
    }

private:
    const char* next_;
    const char* end_;
};

}  // namespace assay::wire
