#include "build/compiler.hpp"

#include "build/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {

Compiler::Compiler(const Workshop& workshop, const std::string& name) : workshop_(workshop) {
    const auto found = findProgram(name);
    if (!found) {
        throw GraderError(
            format("the C++ compiler '{}' was not found; install it (sudo apt install g++) "
                   "or name another with --cxx",
                   name));
    }
    // Clang tells C++ from C by the name it is called by, so only its folder is resolved.
    const fs::path real = fs::canonical(*found);
    const fs::path sibling = real.parent_path() / "clang++";
    path_ = real.filename().string().starts_with("clang") && fs::exists(sibling) ? sibling : real;
    if (real.filename() == "ccache") path_ = fs::path("/usr/bin") / found->filename();
    identity_ = path_ + " " + identityOf(path_);
    auto version = workshop.cache.readNote({"version", identity_});
    if (!version) {
        version =
            split(workshop.runTool({path_, "--version"}, path_ + " does not run").output, "\n")[0];
        workshop.cache.writeNote({"version", identity_}, *version);
    }
    version_ = *version;
}

int Compiler::majorVersion() const {
    const Match number = Pattern(R"((\d+)\.\d+\.\d+)").search(version_);
    return number ? number.number(1) : 0;
}

Strings Compiler::key(const std::string& what, const Strings& flags,
                      const std::string& inputsHash) const {
    Strings parts = {identity_, what, inputsHash};
    // Where Assay is installed makes no difference to the result.
    const std::string library = installation::library("");
    for (const std::string& flag : flags) parts.push_back(replaceAll(flag, library, ""));
    return parts;
}

fs::path Compiler::object(const fs::path& source, const Strings& flags,
                          const std::string& inputsHash) const {
    const std::string name = source.is_absolute() ? source.filename() : source;
    const auto make = [&](const fs::path& folder) {
        Strings command = {path_};
        append(command, flags);
        append(command, {"-pipe", "-fdiagnostics-color=never", "-x", "c++", "-c", source, "-o",
                         folder / "file.o"});
        workshop_.runTool(command, name + " does not compile");
    };
    return workshop_.cache.obtain("object", key(name, flags, inputsHash), make) / "file.o";
}

fs::path Compiler::settlePlugin() const {
    const fs::path source = installation::library("runner/cpp/settle_plugin.cpp");
    const auto make = [&](const fs::path& folder) {
        workshop_.runTool({path_, "-shared", "-fPIC", source, "-o", folder / "settle.so"},
                          "the compiler does not work");
    };
    return workshop_.cache.obtain("plugin", {identity_, readFile(source)}, make) / "settle.so";
}

fs::path Compiler::precompile(const std::string& text, const Strings& flags,
                              const std::string& inputsHash) const {
    return workshop_.cache.obtain(
        "header", key(text, flags, inputsHash), [&](const fs::path& folder) {
            writeFile(folder / precompiledName, text + "extern int __assay_end_of_header;\n");
            Strings command = {path_};
            append(command, flags);
            append(command, {"-x", "c++-header", folder / precompiledName});
            Strings settled = command;
            settled.push_back("-fplugin=" + settlePlugin().string());
            try {
                workshop_.runTool(settled, "the plugin failed");
            } catch (const GraderError& error) {
                writeFile(folder / "unsettled.txt", error.what());
                workshop_.runTool(command, "a header could not be precompiled");
            }
        });
}

std::optional<fs::path> Compiler::findPrecompiled(const std::string& text, const Strings& flags,
                                                  const std::string& inputsHash) const {
    return workshop_.cache.find("header", key(text, flags, inputsHash));
}

Strings Compiler::fastLinker() {
    // -B works with every compiler version; -fuse-ld=mold needs g++ 12.
    if (!fs::exists("/usr/libexec/mold/ld")) return {};
    return {"-B/usr/libexec/mold", "-Wl,--no-fork,--thread-count=1"};
}

}  // namespace assay
