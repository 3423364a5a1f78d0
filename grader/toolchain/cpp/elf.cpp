#include "toolchain/cpp/elf.hpp"

#include <elf.h>

#include <cstring>

#include "util/pattern.hpp"

namespace assay {
namespace {

constexpr std::size_t longestName = 4096;
constexpr std::size_t longestSearched = 300;

std::string_view slice(std::string_view bytes, std::uint64_t offset,
                       std::uint64_t size = std::string_view::npos) {
    return offset <= bytes.size() ? bytes.substr(offset, size) : std::string_view();
}

template <class T>
std::vector<T> records(std::string_view bytes) {
    std::vector<T> all(bytes.size() / sizeof(T));
    if (!all.empty()) std::memcpy(all.data(), bytes.data(), all.size() * sizeof(T));
    return all;
}

}  // namespace

ElfFacts readElf(std::string_view bytes) {
    static const Pattern inLibrary("^_ZZ?(?:N[KVRO]*)?(?:S[tabsiod]|9__gnu_cxx)");
    // less, greater or hash of a pointer; <=> on a pair or tuple with one; sorting pointers.
    static const Pattern comparesPointers(
        "St(?:4less|7greater|4hash)I(?:vEclI[RK]*)?PK?[0-9NS]|^_ZStssI.*PK?[0-9NS]|"
        "_less_(?:iter|val)cl.*PPK?[0-9NS]");
    ElfFacts facts;
    const auto headers = records<Elf64_Ehdr>(slice(bytes, 0, sizeof(Elf64_Ehdr)));
    if (headers.empty()) return facts;
    const auto sections = records<Elf64_Shdr>(
        slice(bytes, headers[0].e_shoff, headers[0].e_shnum * sizeof(Elf64_Shdr)));
    for (const Elf64_Shdr& section : sections) {
        if (section.sh_type == SHT_NOBITS)
            facts.zeroedBytes += std::min<std::uint64_t>(section.sh_size, 1ULL << 46);
        const bool isDynamic = section.sh_type == SHT_DYNSYM;
        if ((section.sh_type != SHT_SYMTAB && !isDynamic) || section.sh_link >= sections.size())
            continue;
        const std::string_view names = slice(bytes, sections[section.sh_link].sh_offset);
        for (const Elf64_Sym& symbol :
             records<Elf64_Sym>(slice(bytes, section.sh_offset, section.sh_size))) {
            std::string_view name = slice(names, symbol.st_name, longestName);
            name = name.substr(0, name.find('\0'));
            if (isDynamic) {
                if (symbol.st_shndx != SHN_UNDEF) {
                    facts.exported.emplace_back(name);
                } else if (ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL) {
                    facts.imported.emplace_back(name);
                }
                continue;
            }
            if (symbol.st_shndx == SHN_UNDEF) {
                facts.undefined.emplace_back(name);
                continue;
            }
            if (ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL) facts.defined.emplace_back(name);
            if (ELF64_ST_TYPE(symbol.st_info) != STT_FUNC) continue;
            name = name.substr(0, longestSearched);
            if (!inLibrary.search(name)) {
                facts.ownFunctions.push_back(symbol.st_value);
            } else if (comparesPointers.search(name)) {
                facts.usesAddresses = true;
            }
        }
    }
    return facts;
}

}  // namespace assay
