#include "toolchain/cpp/flags.hpp"

#include "util/lists.hpp"

namespace assay::cpp {
namespace {

Strings commonFlags() {
    // Ubuntu's compilers fortify by default, which would route copies around the count.
    return split(
        "-std=c++20 -w -fPIC -fno-plt -fno-semantic-interposition -ffunction-sections "
        "-fdata-sections "
        "-fstack-clash-protection -U_FORTIFY_SOURCE -D_GLIBCXX_ASSERTIONS -fsanitize=address "
        "-fsanitize-coverage=trace-pc",
        " ");
}

}  // namespace

Strings studentFlags(const Compiler& compiler) {
    Strings flags = commonFlags();
    append(
        flags,
        split("-O0 -gdwarf-4 -g1 -fsanitize=undefined -fno-sanitize=vptr -fno-sanitize-recover=all "
              "-finstrument-functions",
              " "));
    // Uninitialised variables then hold the same wrong value everywhere.
    if (compiler.isClang() || compiler.majorVersion() >= 12)
        flags.emplace_back("-ftrivial-auto-var-init=pattern");
    if (compiler.isClang()) {
        append(flags, {"-ferror-limit=5", "-fno-caret-diagnostics", "-fno-sanitize=function"});
        return flags;
    }
    append(flags, {"-fmax-errors=5", "-fno-diagnostics-show-caret",
                   "-finstrument-functions-exclude-file-list=/include/c++/"});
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

}  // namespace assay::cpp
