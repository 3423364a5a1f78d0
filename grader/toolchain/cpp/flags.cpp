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

Strings studentFlags(const Compiler& compiler) {
    Strings flags = commonFlags();
    append(flags, split("-gdwarf-4 -g1 -gz=none -fsanitize=undefined -fno-sanitize=vptr "
                        "-fno-sanitize-recover=all -finstrument-functions",
                        " "));
    // Uninitialised variables then hold the same wrong value everywhere.
    if (compiler.isClang() || compiler.majorVersion() >= 12)
        flags.emplace_back("-ftrivial-auto-var-init=pattern");
    if (compiler.isClang()) {
        // Its -Og is -O1, which drops faulty code before the sanitizers see it.
        append(flags,
               {"-O0", "-ferror-limit=5", "-fno-caret-diagnostics", "-fno-sanitize=function"});
        return flags;
    }
    // Dead code stays, or a faulty read, sum or allocation whose value is unused would go unseen.
    append(flags, {"-Og", "-fno-tree-dce"});
    // Nor are values propagated. That would give an uninitialised variable the value that it gets
    // on another branch, and leave no step in a loop whose condition is then known.
    append(flags, {"-fno-tree-ccp", "-fno-tree-copy-prop", "-fno-tree-forwprop", "-fno-tree-fre"});
    // Or the C library would turn functions such as tolower into macros.
    flags.emplace_back("-U__OPTIMIZE__");
    // Optimising would add this check, which only repeats the address sanitizer's, in worse words.
    flags.emplace_back("-fno-sanitize=object-size");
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
