#include "toolchain/compiler.hpp"

#include "toolchain/depfile.hpp"
#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay {
namespace {

// The plugin relies on g++'s internals; with 14, the header that it makes crashes the compiler.
constexpr int oldestForPlugin = 11;
constexpr int newestForPlugin = 13;

fs::path pluginSource() { return installation::library("runner/cpp/instantiate_plugin.cpp"); }

}  // namespace

Compiler::Compiler(const Assignment& assignment, const Machine& machine, const std::string& name)
    : machine_(machine),
      cache_(machine.cache(), assignment.root(), assignment.files(), installation::library("")) {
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
    auto version = machine.cache().readNote("version", {identity_});
    if (!version) {
        version =
            split(machine.runTool({path_, "--version"}, path_ + " does not run").output, "\n")[0];
        machine.cache().writeNote("version", {identity_}, *version);
    }
    version_ = *version;
}

int Compiler::majorVersion() const {
    const Match number = Pattern(R"((\d+)\.\d+\.\d+)").search(version_);
    return number ? number.number(1) : 0;
}

Strings Compiler::compile(Strings arguments, const fs::path& folder,
                          const std::string& what) const {
    const fs::path depfile = folder / "inputs.d";
    arguments.insert(arguments.begin(), path_);
    append(arguments, {"-pipe", "-fdiagnostics-color=never", "-MD", "-MT", "it", "-MF", depfile});
    machine_.runTool(arguments, what);
    Strings inputs = parseDepfile(readFile(depfile));
    fs::remove(depfile);
    return inputs;
}

Strings Compiler::keyOf(const Unit& unit) const {
    Strings key = {identity_, unit.source};
    append(key, unit.flags);
    return key;
}

std::optional<Compiled> Compiler::findObject(const Unit& unit) const {
    return cache_.find("object", keyOf(unit));
}

Compiled Compiler::object(const Unit& unit, const std::function<Compiled()>& header) const {
    return cache_.obtain("object", keyOf(unit), [&](const fs::path& folder) {
        const auto compileWith = [&](Strings arguments, Strings inputs) {
            append(arguments, unit.flags);
            append(arguments, languageFlags(unit.source));
            append(arguments, {"-c", unit.source, "-o", folder / objectName});
            const std::string name =
                unit.source.is_absolute() ? unit.source.filename() : unit.source;
            append(inputs, compile(arguments, folder, name + " does not compile"));
            append(inputs, unit.otherInputs);
            return inputs;
        };
        try {
            if (header) {
                const Compiled first = header();
                return compileWith({"-include", first.folder / precompiledName}, first.inputs);
            }
        } catch (const GraderError&) {
            // If the fault is the source's, it shows again below.
        }
        return compileWith({}, {});
    });
}

bool Compiler::usesPlugin(const Header& header) const {
    return header.instantiation == Instantiation::Early && machine_.takes(Shortcut::Plugin) &&
           !isClang() && majorVersion() >= oldestForPlugin && majorVersion() <= newestForPlugin;
}

fs::path Compiler::plugin() const {
    const auto make = [&](const fs::path& folder) {
        machine_.runTool(
            {path_, "-shared", "-fPIC", pluginSource(), "-o", folder / "instantiate.so"},
            "the compiler does not work");
    };
    return machine_.cache().obtain("plugin", {identity_, readFile(pluginSource())}, make) /
           "instantiate.so";
}

Strings Compiler::keyOf(const Header& header) const {
    Strings key = {identity_, header.text, usesPlugin(header) ? readFile(pluginSource()) : ""};
    append(key, header.flags);
    return key;
}

std::optional<Compiled> Compiler::findPrecompiled(const Header& header) const {
    return cache_.find("header", keyOf(header));
}

Compiled Compiler::precompile(const Header& header) const {
    return cache_.obtain("header", keyOf(header), [&](const fs::path& folder) {
        const auto compileWith = [&](Strings arguments, const std::string& ending) {
            writeFile(folder / precompiledName, header.text + ending);
            append(arguments, header.flags);
            append(arguments, {"-x", "c++-header", folder / precompiledName});
            return compile(arguments, folder, "a header could not be precompiled");
        };
        try {
            if (usesPlugin(header)) {
                return compileWith({"-fplugin=" + plugin().string()},
                                   "extern int __assay_end_of_header;\n");
            }
        } catch (const GraderError&) {
            // This g++ was built without support for plugins.
        }
        return compileWith({}, "");
    });
}

Strings Compiler::languageFlags(const std::string& path) {
    const bool isC = isSourceFile(path) && languageOfFile(path)->language == Language::C;
    return {"-x", isC ? "c" : "c++"};
}

Strings Compiler::fastLinker() {
    // -B works with every compiler version; -fuse-ld=mold needs g++ 12.
    if (!fs::exists("/usr/libexec/mold/ld")) return {};
    return {"-B/usr/libexec/mold", "-Wl,--no-fork,--thread-count=1"};
}

}  // namespace assay
