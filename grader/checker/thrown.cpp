// The class Thrown of assay/assertions.hpp.

#include <cxxabi.h>

#include "assay/assertions.hpp"
#include "checker/session.hpp"
#include "util/format.hpp"
#include "util/lists.hpp"

namespace assay::detail {

std::string nameOfType(const std::type_info& type) {
    const std::unique_ptr<char, decltype(&std::free)> name(
        abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
    return name ? name.get() : type.name();
}

Thrown::Thrown() {
    // An earlier exception must not be taken for this statement's.
    if (Session::exists() && Session::current().thisCase().failed()) throw CaseFailed();
}

void Thrown::note() {
    try {
        throw;
    } catch (const CaseFailed&) {
        const Case& thisCase = Session::current().thisCase();
        if (thisCase.ending() != Ending::Exception) throw;
        byStudent_ = true;
        type_ = nthLine(thisCase.calls.back().reply.detail, 0);
    } catch (const rc::detail::CaseResult&) {
        throw;
    } catch (...) {
        own_ = std::current_exception();
        type_ = nameOfType(*abi::__cxa_current_exception_type());
    }
}

bool Thrown::isNothing() {
    if (byStudent_) throw CaseFailed();  // The call's own report has the message and the line.
    message_ = "expected no exception, but it threw " + type_;
    return !own_;
}

bool Thrown::isAnything() {
    if (byStudent_) Session::current().thisCase().state = Case::State::Passing;
    message_ = "expected it to throw, but it returned";
    return byStudent_ || own_;
}

bool Thrown::isNamed(const std::string& type) {
    const bool threw = isAnything();
    if (byStudent_) {
        const std::string bases =
            nthLine(Session::current().thisCase().calls.back().reply.detail, 1);
        if (type_ == type || has(split(bases, " "), replaceAll(type, " ", ""))) return true;
    }
    // The check's own exception may yet turn out to be of that type.
    const std::string wanted =
        own_ || !Session::exists() ? type : Session::current().spellException(type);
    message_ =
        format("expected it to throw {}, but it {}", wanted, threw ? "threw " + type_ : "returned");
    return false;
}

}  // namespace assay::detail
