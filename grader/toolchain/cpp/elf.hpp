#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// Facts about a 64-bit ELF file. A student can shape its bytes, so damage only loses facts.
struct ElfFacts {
    std::vector<std::uint64_t> ownFunctions;  ///< addresses of those outside the standard library
    std::vector<std::string> ownNames;        ///< and their symbols
    std::uint64_t zeroedBytes = 0;            ///< the size of its uninitialised global variables
    /// Whether it has the library order or hash pointers to objects, so that its work depends on
    /// where they happen to lie.
    bool usesAddresses = false;
    std::vector<std::string> defined;    ///< symbols for other files; not inline ones
    std::vector<std::string> inlined;    ///< functions that other files may define too, alike
    std::vector<std::string> undefined;  ///< symbols from other files
    std::vector<std::string> exported;   ///< symbols for other libraries
    std::vector<std::string> imported;   ///< symbols without which it cannot be loaded
};

ElfFacts readElf(std::string_view bytes);

}  // namespace assay
