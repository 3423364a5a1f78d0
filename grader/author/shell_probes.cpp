#include "author/shell_probes.hpp"

#include <fcntl.h>
#include <sys/syscall.h>

#include "assay/protocol.hpp"
#include "calls/command_run.hpp"
#include "util/format.hpp"

namespace assay {
namespace {

// It includes nothing and calls neither `open` nor `write`, as a lab may have its own of those.
std::string nativeChooser() {
    return format(R"(
#ifndef ASSAY_PROBES
#define ASSAY_PROBES
long assaySyscall(long, ...) __asm__("syscall");
char* assayGetenv(const char*) __asm__("getenv");
int assayVariant(int site);
__attribute__((weak)) int assayVariant(int site) {{
    static char seen[{0}];
    long folder, file;
    if (seen[site]) return 0;
    seen[site] = 1;
    folder = assaySyscall({1}, {2}, assayGetenv("TMPDIR"), 0);
    file = assaySyscall({1}, folder, "{3}", {4}, 0644);
    assaySyscall({5}, file, &site, 2L);
    assaySyscall({6}, file);
    assaySyscall({6}, folder);
    return 0;
}}
#endif
)",
                  protocol::siteLimit, SYS_openat, AT_FDCWD, sitesFile,
                  O_WRONLY | O_CREAT | O_APPEND, SYS_write, SYS_close);
}

std::string javaChooser() {
    return format(R"(
class AssayVariant@ {{
    static final boolean[] seen = new boolean[{}];
    static int at(int site) {{
        if (seen[site]) return 0;
        seen[site] = true;
        try (java.io.OutputStream file =
                 new java.io.FileOutputStream(System.getenv("TMPDIR") + "/{}", true)) {{
            file.write(new byte[] {{(byte) site, (byte) (site >> 8)}});
        }} catch (java.io.IOException error) {{
            throw new java.io.UncheckedIOException(error);
        }}
        return 0;
    }}
}}
)",
                  protocol::siteLimit, sitesFile);
}

}  // namespace

Dialect dialectForShell(Language language) {
    Dialect dialect = rowOf(language).dialect;
    dialect.chooserDeclaration = language == Language::Java ? javaChooser() : nativeChooser();
    return dialect;
}

std::string withPythonProbes(const std::string& source, const std::map<int, edits::Probe>& sites,
                             std::size_t opening) {
    std::string text = source.substr(0, opening);
    // Tests often replace `open`.
    text += format(R"(
def _assay_reached(site, seen=set(), os=__import__("os")):
    if site not in seen:
        seen.add(site)
        file = os.open(os.environ["TMPDIR"] + "/{}", os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)
        os.write(file, site.to_bytes(2, "little"))
        os.close(file)
)",
                   sitesFile);
    std::size_t copied = opening;
    for (const auto& [site, probe] : sites) {
        text += source.substr(copied, probe.position - copied);
        text += format("_assay_reached({}); ", site);
        copied = probe.position;
    }
    return text + source.substr(copied);
}

}  // namespace assay
