#pragma once

#include <functional>
#include <vector>

#include "assay/arguments.hpp"
#include "assay/codec.hpp"
#include "assay/compare.hpp"
#include "assay/signature_hash.hpp"

namespace assay {
namespace detail {

/// Fails the case unless the student's reply is as good as the reference's.
using Judge = std::function<void(std::string_view actual, std::string_view expected, Tolerance)>;

struct Call {
    std::string function;
    /// {} stands for the arguments, {1} for one, {1...} for the rest, and {new} for `made`.
    std::string spelling;
    std::string arguments;
    /// Text is made only for the call that ends up in a report.
    std::function<std::vector<ShownArgument>(std::string_view)> showArguments;
    /// The result, if there is one, and then the arguments that it could change.
    std::function<std::vector<std::string>(std::string_view)> showResults;
    std::uint64_t signatureHash = 0;
    Judge requireSame;
    std::string callee;  ///< the function's name in C++, where that is not `function`
    std::optional<Handle> made, destroyed;
};

/// Makes the call in the runner and hands its value to `receive`. Any other ending fails the case.
void callStudent(Call call, const std::function<void(wire::Reader&)>& receive);
/// The number that the next object is to have.
Handle nextObject();

/// A temporary comes of a call that has just been made; a variable may hold an earlier result.
enum class Actual { Temporary, Variable };
/// `argument` is which one was compared after the call, from 1; 0 for a result.
[[noreturn]] void failWithValues(const std::function<std::string()>& actual,
                                 const std::function<std::string()>& expected, double tolerance,
                                 Actual kind, std::size_t argument = 0);

template <class T>
void failUnlessSame(const T& actual, const T& expected, Tolerance tolerance, Actual kind,
                    std::size_t argument = 0) {
    if (same(actual, expected, tolerance)) return;
    failWithValues([actual] { return show(actual, Order::Sorted); },
                   [expected] { return show(expected, Order::Sorted); },
                   holds<float, T>() ? tolerance.ofFloat : tolerance.amount, kind, argument);
}

template <class T>
T decoded(wire::Reader& reader) {
    T value{};
    wire::decode(reader, value);
    return value;
}

template <class T>
using OrNothing = std::conditional_t<std::is_void_v<T>, std::tuple<>, T>;

}  // namespace detail

template <class Function>
struct Proxy;

/// The checker's half of a call: it looks like the student's function, which runs elsewhere.
template <class Result, class... Parameters, bool NoExcept>
struct Proxy<Result (*)(Parameters...) noexcept(NoExcept)> {
    template <class T>
    using Argument = typename detail::ArgumentFor<T>::Type;
    using Value = detail::CarriedResult<Result>;

    const char* function;
    const char* spelling;
    const char* callee = "";

    auto operator()(Argument<Parameters>... arguments) const {
        constexpr bool makesObject = detail::passingOf<Result>() == detail::Passing::Object;
        detail::Call call = describe(arguments...);
        [[maybe_unused]] detail::Handle made{};
        if constexpr (makesObject) {
            call.made = made = detail::nextObject();
            wire::Writer writer{std::move(call.arguments)};
            wire::encode(writer, made);
            call.arguments = std::move(writer.bytes);
        }
        detail::OrNothing<Value> result{};
        detail::callStudent(std::move(call), [&](wire::Reader& reader) {
            wire::decode(reader, result);
            (receive<Parameters>(reader, arguments), ...);
        });
        if constexpr (makesObject) {
            return adopt(made);
        } else if constexpr (!std::is_void_v<Value>) {
            return result;
        }
    }

    detail::Call describe(Argument<Parameters>... arguments) const {
        constexpr std::uint64_t signature = shapes::hashOfSignature<Result, Parameters...>();
        wire::Writer writer;
        (wire::encode(writer, detail::ArgumentFor<Parameters>::valueOf(arguments)), ...);
        return {function,      spelling,    std::move(writer.bytes),
                showArguments, showResults, signature,
                requireSame,   callee};
    }

private:
    template <class T>
    static constexpr bool comesBack = detail::isChangeable<T, Result>();

    // A constructor's entry returns a pointer, and wants only the number.
    static auto adopt(detail::Handle made) {
        if constexpr (std::is_pointer_v<Result>) {
            return made;
        } else {
            return typename detail::BoundClass<detail::Plain<Result>>::Student(made);
        }
    }

    template <class Parameter>
    static void receive(wire::Reader& reader, Argument<Parameter> argument) {
        if constexpr (comesBack<Parameter>) {
            detail::ArgumentFor<Parameter>::store(
                argument, detail::decoded<detail::Carried<Parameter>>(reader));
        }
    }

    static std::vector<detail::ShownArgument> showArguments(std::string_view bytes) {
        [[maybe_unused]] wire::Reader reader(bytes);
        return {detail::showArgument<Parameters>(
            detail::decoded<detail::Carried<Parameters>>(reader))...};
    }

    // Calls `visit` with a null pointer to the type of each thing that comes back, and its place.
    template <class Visit>
    static void forEachReturned(Visit visit) {
        if constexpr (!std::is_void_v<Value>) visit(static_cast<Value*>(nullptr), 0);
        [[maybe_unused]] std::size_t place = 0;
        [[maybe_unused]] const auto visitIf = [&]<class T>(T* type, auto travels) {
            ++place;
            if constexpr (travels) visit(type, place);
        };
        (visitIf(static_cast<detail::Carried<Parameters>*>(nullptr),
                 std::bool_constant<comesBack<Parameters>>()),
         ...);
    }

    static std::vector<std::string> showResults(std::string_view bytes) {
        wire::Reader reader(bytes);
        std::vector<std::string> shown;
        forEachReturned([&]<class T>(T* /*type*/, std::size_t /*place*/) {
            shown.push_back(show(detail::decoded<T>(reader), detail::Order::Sorted));
        });
        return shown;
    }

    static void requireSame(std::string_view actual, std::string_view expected,
                            Tolerance tolerance) {
        wire::Reader one(actual), other(expected);
        forEachReturned([&]<class T>(T* /*type*/, std::size_t place) {
            detail::failUnlessSame(detail::decoded<T>(one), detail::decoded<T>(other), tolerance,
                                   detail::Actual::Temporary, place);
        });
    }
};

}  // namespace assay
