#include "toolchain/cpp/flags.hpp"

#include <functional>

#include "util/lists.hpp"
#include "util/pattern.hpp"

namespace assay::cpp {
namespace {

Strings commonFlags() {
    // Ubuntu's compilers fortify by default, which would route copies around the count.
    return split(
        "-w -fPIC -fno-plt -fno-semantic-interposition -ffunction-sections "
        "-fdata-sections "
        "-fstack-clash-protection -U_FORTIFY_SOURCE -D_GLIBCXX_ASSERTIONS -fsanitize=address "
        "-fsanitize-coverage=trace-pc",
        " ");
}

// Optimising pays by inlining the C++ library. Passes that could hide a fault are switched off.
Strings optimisingFlags(const Compiler& compiler, Optimising optimising) {
    if (optimising == Optimising::None || compiler.isClang()) return {"-O0"};  // Its -Og is -O1.
    return {"-Og",
            // Keeps a faulty read, sum or allocation whose value is unused.
            "-fno-tree-dce",
            // These would give an uninitialised variable the value that it gets on another branch,
            // and leave no step in a loop whose condition they can work out.
            "-fno-tree-ccp", "-fno-tree-copy-prop", "-fno-tree-forwprop", "-fno-tree-fre",
            // Or the C library's headers would define functions that an answer may define too.
            "-U__OPTIMIZE__",
            // Optimising adds this check, which repeats the address sanitizer's in worse words.
            "-fno-sanitize=object-size"};
}

bool isForLinker(const std::string& flag) {
    return flag.starts_with("-l") || flag.starts_with("-L") || flag.starts_with("-Wl,");
}

}  // namespace

Strings dialectFlags(const Compiler& compiler, const CompileOptions& options,
                     const std::string& unit) {
    static const Pattern beforeSdk(R"(.*(?:98|03|11|14))");
    const bool isC = Compiler::languageFlags(unit).back() == "c";
    const auto chosen = options.standards.find(isC ? Language::C : Language::Cpp);
    std::string standard = chosen != options.standards.end() ? chosen->second
                           : isC                             ? "gnu17"
                                                             : "c++20";
    // Only a binding is compiled as a header.
    if (isHeaderFile(unit) && beforeSdk.fullMatch(standard))
        standard.replace(standard.size() - 2, 2, "17");
    Strings flags = {"-std=" + standard};
    if (isC) {
        // Newer compilers refuse these, and a mark must not depend on the version.
        append(flags, split("-Wno-error=implicit-function-declaration -Wno-error=implicit-int "
                            "-Wno-error=int-conversion -Wno-error=incompatible-pointer-types",
                            " "));
        if (!compiler.isClang() && compiler.majorVersion() >= 14)
            flags.emplace_back("-fpermissive");
    }
    for (const std::string& flag : options.flags) {
        // Every folder of a project is on the include path already.
        const bool isOwnFolder = flag.starts_with("-I") && !flag.starts_with("-I/");
        if (!isOwnFolder && !isForLinker(flag)) flags.push_back(flag);
    }
    return flags;
}

Strings libraryFlags(const CompileOptions& options) {
    Strings flags = options.flags;
    std::erase_if(flags, std::not_fn(isForLinker));
    return flags;
}

Optimising optimisingOf(const ProjectFile& unit, const Project& project) {
    // A suite is long and runs briefly, so optimising would not pay. In optimised C, a function
    // that lacks a `return` could be right by luck.
    return project.framework || Compiler::languageFlags(unit.path).back() == "c"
               ? Optimising::None
               : Optimising::Light;
}

Strings studentFlags(const Compiler& compiler, Optimising optimising) {
    Strings flags = commonFlags();
    append(flags, split("-gdwarf-4 -g1 -gz=none -fsanitize=undefined -fno-sanitize=vptr "
                        "-fno-sanitize-recover=all -finstrument-functions",
                        " "));
    append(flags, optimisingFlags(compiler, optimising));
    append(flags, fillingFlags(compiler, Sanitizer::Address));
    if (compiler.isClang()) {
        append(flags, {"-ferror-limit=5", "-fno-caret-diagnostics", "-fno-sanitize=function"});
        return flags;
    }
    // The runner never looks for a use after return, so no function need prepare for that.
    append(flags,
           {"-fmax-errors=5", "-fno-diagnostics-show-caret", "--param=asan-use-after-return=0",
            "-finstrument-functions-exclude-file-list=/include/c++/,support/"});
#ifdef __x86_64__
    flags.emplace_back("-mstringop-strategy=libcall");  // Copies of large structs are counted too.
#endif
    return flags;
}

Strings supportFlags() {
    Strings flags = commonFlags();
    flags.emplace_back("-O1");
    return flags;
}

Strings fillingFlags(const Compiler& compiler, Sanitizer sanitizer) {
    if (!compiler.isClang() && compiler.majorVersion() < 12) return {};
    if (sanitizer != Sanitizer::None) return {"-ftrivial-auto-var-init=pattern"};
    Strings flags = {"-ftrivial-auto-var-init=zero"};
    if (compiler.isClang() && compiler.majorVersion() < 16)
        flags.emplace_back(
            "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang");
    return flags;
}

Strings sanitizerFlags(const Compiler& compiler, Sanitizer sanitizer) {
    if (sanitizer == Sanitizer::Address) return {};
    if (sanitizer == Sanitizer::None) {
        // The address sanitizer stays only for the room that it leaves around each variable.
        Strings flags = split(
            "-fno-sanitize=all -fsanitize=address -fno-sanitize-address-use-after-scope -O0 "
            "-fno-stack-protector -U_GLIBCXX_ASSERTIONS",
            " ");
        append(flags, split(compiler.isClang()
                                ? "-fno-strict-return -mllvm -asan-instrument-reads=0 -mllvm "
                                  "-asan-instrument-writes=0"
                                : "-fno-instrument-functions --param=asan-instrument-reads=0 "
                                  "--param=asan-instrument-writes=0",
                            " "));
        append(flags, fillingFlags(compiler, sanitizer));
        return flags;
    }
    return {"-fno-sanitize=all", "-fsanitize=thread"};
}

Strings inliningFlags([[maybe_unused]] const Compiler& compiler,
                      [[maybe_unused]] const fs::path& macros) {
#ifdef __x86_64__
    // The dash is g++'s own output, which comes through a pipe.
    if (!compiler.isClang()) return {"-Xassembler", macros, "-Xassembler", "-"};
#endif
    return {};
}

Strings compactFlags(const Compiler& compiler) {
    if (compiler.isClang()) return {};
    // A framework's precompiled header fills most of the heap at which g++ would start to collect
    // garbage.
    return {"--param=asan-instrumentation-with-call-threshold=0",
            "--param=ggc-min-heapsize=262144"};
}

}  // namespace assay::cpp
