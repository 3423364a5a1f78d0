#pragma once

#include <string>
#include <vector>

struct Rgb {
    unsigned char red, green, blue;
};

/// Writes an image whose pixels, row by row, are positions in the palette.
/// Throws std::runtime_error if the file cannot be written.
void writePng(const std::string& fileName, int width, const std::vector<unsigned char>& pixels,
              const std::vector<Rgb>& palette);
