// How a session keeps the working folder of its calls.

#include "checker/session.hpp"
#include "util/format.hpp"

namespace assay {

void Session::beginCase(const InputFiles& outerFiles) {
    thisCase() = {};
    if (isolation_ == protocol::Isolation::Continue)
        return;  // A program that spans cases keeps its files.
    check_.inputFiles = outerFiles;
    guarded([&] {
        caller_.restoreFiles();
        for (InputFile& file : outerFiles.all()) caller_.putFile(std::move(file), isolation_);
    });
}

void Session::putFile(InputFile file) {
    if (thisCase().failed() || hasFault()) throw CaseFailed();
    check_.inputFiles.add(file);
    check_.bytesSent += file.content.size();
    guarded([&] { caller_.putFile(std::move(file), isolation_); });
}

void Session::prepareRun(const std::vector<InputFile>& files) {
    if (thisCase().failed() || hasFault()) throw CaseFailed();
    guarded([&] {
        if (isolation_ != protocol::Isolation::Continue) {
            caller_.restoreFiles();
            for (const InputFile& file : check_.inputFiles.all()) caller_.putFile(file, isolation_);
        }
        for (const InputFile& file : files) caller_.putFile(file, isolation_);
    });
}

std::optional<std::string> Session::contentOf(const std::string& path) {
    if (check_.reference == nullptr && check_.callCount > 0 && runner_.hasChangedFiles())
        check_.outcome.wroteFiles = true;
    std::optional<std::string> content;
    try {
        guarded([&] { content = runner_.contentOf(path); });
    } catch (const FileTooLarge&) {
        noteFailure(format("{} is larger than {} MiB", path, largestFileMb), {}, FailureKind::Disk);
        throw CaseFailed();
    }
    return content;
}

}  // namespace assay
