#include "toolchain/cpp/elf.hpp"

#include <elf.h>

#include <cstring>
#include <set>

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

std::string_view nameAt(std::string_view names, std::uint64_t offset) {
    const std::string_view rest = slice(names, offset, longestName);
    return rest.substr(0, rest.find('\0'));
}

bool isInLibrary(std::string_view function) {
    static const Pattern start("^_ZZ?(?:N[KVRO]*)?(?:S[tabsiod]|9__gnu_cxx)");
    return static_cast<bool>(start.search(function.substr(0, longestSearched)));
}

// less, greater or hash of a pointer; <=> on a pair or tuple with one; sorting pointers.
bool comparesPointers(std::string_view function) {
    static const Pattern part(
        "St(?:4less|7greater|4hash)I(?:vEclI[RK]*)?PK?[0-9NS]|^_ZStssI.*PK?[0-9NS]|"
        "_less_(?:iter|val)cl.*PPK?[0-9NS]");
    return part.search(function.substr(0, longestSearched)) && isInLibrary(function);
}

// A function that was inlined has no symbol, but the debugging information names it.
bool anyComparesPointers(std::string_view debugNames) {
    for (std::size_t at = 0; at < debugNames.size(); at += nameAt(debugNames, at).size() + 1) {
        if (comparesPointers(nameAt(debugNames, at))) return true;
    }
    return false;
}

// The dynamic symbols that the loader looks up. mold lists those of discarded code as well.
std::set<std::size_t> relocatedSymbols(std::string_view bytes,
                                       const std::vector<Elf64_Shdr>& sections) {
    std::set<std::size_t> symbols;
    for (const Elf64_Shdr& section : sections) {
        if (section.sh_type != SHT_RELA || (section.sh_flags & SHF_ALLOC) == 0) continue;
        for (const Elf64_Rela& relocation :
             records<Elf64_Rela>(slice(bytes, section.sh_offset, section.sh_size)))
            symbols.insert(ELF64_R_SYM(relocation.r_info));
    }
    return symbols;
}

}  // namespace

ElfFacts readElf(std::string_view bytes) {
    ElfFacts facts;
    const auto headers = records<Elf64_Ehdr>(slice(bytes, 0, sizeof(Elf64_Ehdr)));
    if (headers.empty()) return facts;
    const auto sections = records<Elf64_Shdr>(
        slice(bytes, headers[0].e_shoff, headers[0].e_shnum * sizeof(Elf64_Shdr)));
    const std::string_view sectionNames =
        headers[0].e_shstrndx < sections.size()
            ? slice(bytes, sections[headers[0].e_shstrndx].sh_offset)
            : "";
    const std::set<std::size_t> relocated = relocatedSymbols(bytes, sections);
    for (const Elf64_Shdr& section : sections) {
        if (nameAt(sectionNames, section.sh_name) == ".debug_str" &&
            anyComparesPointers(slice(bytes, section.sh_offset, section.sh_size)))
            facts.usesAddresses = true;
        if (section.sh_type == SHT_NOBITS)
            facts.zeroedBytes += std::min<std::uint64_t>(section.sh_size, 1ULL << 46);
        const bool isDynamic = section.sh_type == SHT_DYNSYM;
        if ((section.sh_type != SHT_SYMTAB && !isDynamic) || section.sh_link >= sections.size())
            continue;
        const std::string_view names = slice(bytes, sections[section.sh_link].sh_offset);
        const auto symbols = records<Elf64_Sym>(slice(bytes, section.sh_offset, section.sh_size));
        for (std::size_t index = 0; index < symbols.size(); ++index) {
            const Elf64_Sym& symbol = symbols[index];
            const std::string_view name = nameAt(names, symbol.st_name);
            if (isDynamic) {
                if (symbol.st_shndx != SHN_UNDEF) {
                    facts.exported.emplace_back(name);
                } else if (ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL &&
                           relocated.contains(index)) {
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
            if (!isInLibrary(name)) {
                facts.ownFunctions.push_back(symbol.st_value);
                facts.ownNames.emplace_back(name);
                if (ELF64_ST_BIND(symbol.st_info) == STB_WEAK) facts.inlined.emplace_back(name);
            } else if (comparesPointers(name)) {
                facts.usesAddresses = true;
            }
        }
    }
    return facts;
}

}  // namespace assay
