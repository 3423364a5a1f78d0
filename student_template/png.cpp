// An uncompressed PNG writer, so that this folder builds anywhere with a compiler and no library.

#include "png.hpp"

#include <cstdint>
#include <fstream>
#include <stdexcept>

namespace {

std::string bigEndian(std::size_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::uint32_t crc32(const std::string& bytes) {
    std::uint32_t crc = 0xffffffff;
    for (const unsigned char byte : bytes) {
        crc ^= byte;
        for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xedb88320 : 0);
    }
    return ~crc;
}

std::uint32_t adler32(const std::string& bytes) {
    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (const unsigned char byte : bytes) {
        low = (low + byte) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

std::string chunk(const std::string& type, const std::string& data) {
    return bigEndian(data.size()) + type + data + bigEndian(crc32(type + data));
}

// A zlib stream of "stored" blocks.
std::string zlibStream(const std::string& bytes) {
    const std::size_t blockSize = 65535;
    std::string stream = "\x78\x01";
    for (std::size_t start = 0; start < bytes.size(); start += blockSize) {
        const std::string block = bytes.substr(start, blockSize);
        const std::size_t size = block.size();
        stream +=
            {static_cast<char>(start + size == bytes.size()), static_cast<char>(size),
             static_cast<char>(size >> 8), static_cast<char>(~size), static_cast<char>(~size >> 8)};
        stream += block;
    }
    return stream + bigEndian(adler32(bytes));
}

}  // namespace

void writePng(const std::string& fileName, int width, const std::vector<unsigned char>& pixels,
              const std::vector<Rgb>& palette) {
    std::string colours;
    for (const Rgb& colour : palette) {
        colours += {static_cast<char>(colour.red), static_cast<char>(colour.green),
                    static_cast<char>(colour.blue)};
    }
    std::string rows;
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        if (index % width == 0) rows += '\0';  // This row is not filtered.
        rows += static_cast<char>(pixels[index]);
    }
    const std::string eightBitPalette = {8, 3, 0, 0, 0};
    std::ofstream file(fileName, std::ios::binary);
    file << "\x89PNG\r\n\x1a\n"
         << chunk("IHDR", bigEndian(width) + bigEndian(pixels.size() / width) + eightBitPalette)
         << chunk("PLTE", colours) << chunk("IDAT", zlibStream(rows)) << chunk("IEND", "");
    if (!file.flush()) throw std::runtime_error("cannot write " + fileName);
}
