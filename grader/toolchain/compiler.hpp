#pragma once

#include "assignment/assignment.hpp"
#include "toolchain/compile_cache.hpp"
#include "toolchain/machine.hpp"

namespace assay {

/// A compiler of C and C++, and cached objects built by it from trusted sources.
class Compiler {
public:
    /// A missing compiler is a GraderError that names the package to install.
    Compiler(const Assignment& assignment, const Machine& machine, const std::string& name);

    const std::string& path() const { return path_; }
    const std::string& version() const { return version_; }
    const std::string& identity() const { return identity_; }
    bool isClang() const { return contains(version_, "clang"); }
    int majorVersion() const;

    struct Unit {
        fs::path source;
        Strings flags;
        Strings otherInputs;  ///< files that the flags name, and a depfile does not
    };
    static constexpr const char* objectName = "file.o";
    /// `header` gives a precompiled form of what the unit includes first. The unit is compiled
    /// without it if anything goes wrong with it.
    Compiled object(const Unit& unit, const std::function<Compiled()>& header = {}) const;
    std::optional<Compiled> findObject(const Unit& unit) const;

    /// When the templates that a header uses are instantiated.
    enum class Instantiation {
        AsUsual,
        /// Once and for all, where the plugin for that is known to work. It changes what g++ knows
        /// of which calls can throw, and with that the steps, so it is not for code that is
        /// counted.
        Early
    };
    struct Header {
        std::string text;
        Strings flags;
        Instantiation instantiation = Instantiation::AsUsual;
    };
    /// The file in a precompiled header's folder to name with `-include`.
    static constexpr const char* precompiledName = "common.hpp";
    Compiled precompile(const Header& header) const;
    std::optional<Compiled> findPrecompiled(const Header& header) const;

    /// The flags that say which language a file is in, by its ending.
    static Strings languageFlags(const std::string& path);
    /// Flags that select mold, if it is installed.
    static Strings fastLinker();

private:
    bool usesPlugin(const Header& header) const;
    fs::path plugin() const;
    Strings keyOf(const Unit& unit) const;
    Strings keyOf(const Header& header) const;
    /// Compiles into the folder, and returns the files that were read.
    Strings compile(Strings arguments, const fs::path& folder, const std::string& what) const;

    const Machine& machine_;
    mutable CompileCache cache_;
    std::string path_;
    std::string identity_;
    std::string version_;
};

}  // namespace assay
