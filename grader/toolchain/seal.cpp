#include "toolchain/seal.hpp"

#include <fcntl.h>
#include <xxhash.h>

#include <array>
#include <memory>

#include "util/descriptor.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/hash.hpp"

namespace assay {
namespace {

constexpr const char* sealName = ".seal";

// Not SHA-256: a precompiled header has tens of megabytes, and is read at every run.
std::uint64_t checksumOf(const fs::path& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const std::unique_ptr<XXH3_state_t, decltype(&::XXH3_freeState)> state(::XXH3_createState(),
                                                                           ::XXH3_freeState);
    ::XXH3_64bits_reset(state.get());
    std::array<char, 128 * kibibyte> buffer;
    for (ssize_t count = 0; (count = ::read(file.get(), buffer.data(), buffer.size())) != 0;) {
        if (count < 0) throwSystemError("read " + path.string());
        ::XXH3_64bits_update(state.get(), buffer.data(), count);
    }
    return ::XXH3_64bits_digest(state.get());
}

std::string sealOf(const fs::path& folder, const std::string& entryName) {
    std::string seal = entryName + "\n";
    for (const fs::path& file : filesUnder(folder)) {
        if (file == sealName) continue;
        const fs::perms runs = fs::status(folder / file).permissions() & fs::perms::owner_exec;
        seal += format("{:016x} {:03o} {}\n", checksumOf(folder / file), static_cast<int>(runs),
                       file.string());
    }
    return seal;
}

}  // namespace

void sealFolder(const fs::path& folder, const std::string& entryName) {
    writeFile(folder / sealName, sealOf(folder, entryName));
}

bool isFolderIntact(const fs::path& folder) {
    try {
        const auto seal = readIfPresent(folder / sealName);
        return seal && seal == sealOf(folder, folder.filename());
    } catch (const std::runtime_error&) {
        return false;
    }
}

std::string sealText(std::string_view text, const std::string& entryName) {
    return sha256(entryName + std::string(text)).append("\n").append(text);
}

std::optional<std::string> unsealText(std::string_view bytes, const std::string& entryName) {
    const std::string_view text = bytes.substr(bytes.find('\n') + 1);
    return sealText(text, entryName) == bytes ? std::optional<std::string>(text) : std::nullopt;
}

}  // namespace assay
