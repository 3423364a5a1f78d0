#pragma once

#include "build/workshop.hpp"

namespace assay {

/// A C++ compiler, and cached objects built by it from trusted sources.
class Compiler {
public:
    /// A missing compiler is a GraderError that names the package to install.
    Compiler(const Workshop& workshop, const std::string& name);

    const std::string& path() const { return path_; }
    const std::string& version() const { return version_; }
    const std::string& identity() const { return identity_; }
    bool isClang() const { return contains(version_, "clang"); }
    int majorVersion() const;

    /// Compiles one file. `inputsHash` must cover the file and every header that can change.
    fs::path object(const fs::path& source, const Strings& flags,
                    const std::string& inputsHash) const;

    /// The folder of a precompiled header with this text, to be named with `-include`.
    fs::path precompile(const std::string& text, const Strings& flags,
                        const std::string& inputsHash) const;
    std::optional<fs::path> findPrecompiled(const std::string& text, const Strings& flags,
                                            const std::string& inputsHash) const;
    static constexpr const char* precompiledName = "common.hpp";

    /// Flags that select mold, if it is installed.
    static Strings fastLinker();

private:
    fs::path settlePlugin() const;
    Strings key(const std::string& what, const Strings& flags, const std::string& inputsHash) const;

    const Workshop& workshop_;
    std::string path_;
    std::string identity_;
    std::string version_;
};

}  // namespace assay
