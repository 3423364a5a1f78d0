#include "toolchain/java/jdk.hpp"

#include "toolchain/installation.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"
#include "util/pattern.hpp"
#include "util/process.hpp"

namespace assay {
namespace {

constexpr int runnerRelease = 11;

// Short runs start sooner with the simple compiler and collector. Nothing of the JVM's own may
// reach standard output, where the replies go.
constexpr const char* machineFlags =
    "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData "
    "-XX:CICompilerCount=1 -XX:+UseTransparentHugePages "
    "-XX:+DisableAttachMechanism -XX:-UseContainerSupport -XX:ActiveProcessorCount=1 "
    "-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+SuppressFatalErrorMessage -Xshare:auto "
    "-Dfile.encoding=UTF-8 -Duser.language=en -Duser.timezone=UTC";

}  // namespace

int Jdk::versionFor(int release) {
    for (const int version : {runnerRelease, 17, 21, 25}) {
        if (version >= release) return version;
    }
    return release;
}

Jdk::Jdk(int release) : release_(release) {
    const auto javac = findProgram("javac");
    if (!javac) {
        throw GraderError(
            format("there is Java to grade, but no JDK; install one of version {} or later (sudo "
                   "apt install default-jdk-headless)",
                   std::max(release, runnerRelease)));
    }
    bin_ = fs::canonical(*javac).parent_path();
    const Match version = Pattern(R"re(JAVA_VERSION="((\d+)[^"]*)")re")
                              .search(readIfPresent(bin_ / "../release").value_or(""));
    if (!version || version.number(2) < std::max(release, runnerRelease)) {
        throw GraderError(format(
            "{} is {}, too old for this assignment's Java {}; install a JDK of version {} or "
            "later (such as openjdk-{}-jdk-headless), or change java_release in the rubric",
            javac->string(), version ? "version " + version[1] : "of no known version", release,
            std::max(release, runnerRelease), versionFor(release)));
    }
    version_ = format("javac {} --release {}", version[1], release);
    identity_ = bin_.string() + " " + identityOf(bin_ / "../lib/modules");
}

Jdk Jdk::forRunner() const {
    Jdk copy = *this;
    copy.release_ = runnerRelease;
    return copy;
}

Strings Jdk::java(const Strings& arguments) const {
    Strings command = {tool("java")};
    append(command, split(machineFlags, " "));
    append(command, arguments);
    return command;
}

Strings Jdk::javac(Strings machine, const Strings& arguments) const {
    append(machine, {"-m", "jdk.compiler/com.sun.tools.javac.Main"});
    append(machine, compilerArguments(arguments));
    return java(machine);
}

Strings Jdk::compilerArguments(const Strings& arguments) const {
    // Unlike -source, this hides newer library methods too.
    Strings all = {"--release", std::to_string(release_)};
    // Plain string concatenation needs no bootstrap, and its work can be counted.
    append(all,
           split("-g -encoding UTF-8 -proc:none -nowarn -Xmaxerrs 5 -XDstringConcat=inline", " "));
    append(all, arguments);
    return all;
}

}  // namespace assay
