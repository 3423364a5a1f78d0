#pragma once

#include <memory>

#include "assay/operations.hpp"

/// The checker's stand-in for an object of a student's class. See ASSAY_BIND_CLASS.
namespace assay::detail {

/// Makes the call before the next one, or as the case ends: a destructor must not throw.
void destroyLater(Call call) noexcept;

/// What `[]` or `()` gives where the class returns a reference: a value that can be assigned to.
template <class Value>
class Element {
public:
    Element(Value value, std::function<void(const Value&)> assign)
        : value_(std::move(value)), assign_(std::move(assign)) {}
    Element(const Element&) = default;
    ~Element() = default;

    operator const Value&() const { return value_; }
    Element& operator=(const Value& value) {
        assign_(value_ = value);
        return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the student's class is to handle it
    Element& operator=(const Element& other) { return *this = Value(other.value_); }
    friend bool operator==(const Element& left, const Value& right) { return left.value_ == right; }
    friend std::ostream& operator<<(std::ostream& out, const Element& element) {
        return out << show(element.value_);
    }

private:
    Value value_;
    std::function<void(const Value&)> assign_;
};

/// Visits a copy of the elements, which one call fetches.
template <class Value>
class Iterator {
public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = Value;
    using difference_type = std::ptrdiff_t;
    using pointer = const Value*;
    using reference = typename std::vector<Value>::const_reference;

    Iterator() = default;
    explicit Iterator(std::vector<Value> all)
        : all_(std::make_shared<const std::vector<Value>>(std::move(all))), left_(all_->size()) {}

    reference operator*() const { return (*all_)[all_->size() - left_]; }
    pointer operator->() const { return &**this; }
    Iterator& operator++() {
        --left_;
        return *this;
    }
    Iterator operator++(int) { return std::exchange(*this, ++Iterator(*this)); }
    bool operator==(const Iterator& other) const { return left_ == other.left_; }

private:
    std::shared_ptr<const std::vector<Value>> all_;
    std::size_t left_ = 0;
};

template <class Class>
class Object {
public:
    using AssayClass = Class;

    explicit Object(Handle handle) : handle_(handle) {}
    Object() : handle_(make<uses::MakeDefault>()) {}
    Object(const Object& other) : handle_(make<uses::Make, const Class&>(other)) {}
    // NOLINTNEXTLINE(*-noexcept-move-constructor): the student's may fail
    Object(Object&& other) : handle_(make<uses::Make, Class&&>(other)) {}

    template <class First, class... Rest>
    requires(sizeof...(Rest) > 0 ||
             !(std::is_base_of_v<Object, Plain<First>> ||
               std::is_same_v<Plain<First>, Handle>)) explicit Object(First&& first, Rest&&... rest)
        : handle_(
              make<std::conditional_t<
                       std::is_constructible_v<Class, ParameterFor<First>, ParameterFor<Rest>...>,
                       uses::Make, uses::MakeWithBraces>,
                   ParameterFor<First>, ParameterFor<Rest>...>(first, rest...)) {}

    template <class Value>
    requires(!StandsForObject<Value> &&
             std::is_constructible_v<Class, std::initializer_list<Value>>)
        Object(std::initializer_list<Value> values)
        : handle_(makeFromList(values.begin(), values.size())) {}

    ~Object() {
        Call call = Entry<Class, uses::Destroy, void, Class&>::calls().describe(*this);
        call.destroyed = handle_;
        destroyLater(std::move(call));
    }

    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): the student's class is to handle it
    Object& operator=(const Object& other) {
        Entry<Class, uses::Assign, void, Class&, const Class&>::calls()(*this, other);
        return *this;
    }
    // NOLINTNEXTLINE(*-noexcept-move-constructor)
    Object& operator=(Object&& other) {
        Entry<Class, uses::Assign, void, Class&, Class&&>::calls()(*this, other);
        return *this;
    }

    template <class Given>
    auto operator[](Given&& index) const {
        return access<uses::Index, uses::AssignAtIndex>(index);
    }
    template <class... Given>
    auto operator()(Given&&... arguments) const {
        return access<uses::Invoke, uses::AssignAtInvoke>(arguments...);
    }

    template <class Same = Class>
    Iterator<ElementIn<Same>> begin() const {
        return Iterator<ElementIn<Same>>(callsOf<Same, uses::Iterate, Same&>()(*this));
    }
    template <class Same = Class>
    Iterator<ElementIn<Same>> end() const {
        return {};
    }

    friend Handle handleOf(const Object& object) { return object.handle_; }

private:
    template <class Use, class... Parameters, class... Given>
    static Handle make(Given&&... arguments) {
        return Entry<Class, Use, Class*, Parameters...>::calls()(arguments...);
    }

    // A list's length is fixed when it is compiled, so each length has an entry.
    template <class Value, std::size_t... Places>
    static Handle makeFromList(const Value* values, std::size_t count) {
        constexpr std::size_t longest = 8;
        if (count == sizeof...(Places)) {
            return make<uses::MakeWithBraces, ParameterFor<decltype(values[Places])>...>(
                values[Places]...);
        }
        if constexpr (sizeof...(Places) < longest) {
            return makeFromList<Value, Places..., sizeof...(Places)>(values, count);
        } else {
            throw std::invalid_argument("an object's braced list can have 8 values");
        }
    }

    template <class Use, class Assignment, class... Given>
    auto access(const Given&... arguments) const {
        using Result = ResultOfUse<Use, Class&, ParameterFor<const Given&>...>;
        const auto read = callsOf<Class, Use, Class&, ParameterFor<const Given&>...>();
        if constexpr (isVariable<Result> && passingOf<Result>() == Passing::Value) {
            return Element<Plain<Result>>(
                read(*this, arguments...), [this, arguments...](const Plain<Result>& value) {
                    Entry<Class, Assignment, void, Class&, const Plain<Result>&,
                          ParameterFor<const Given&>...>::calls()(*this, value, arguments...);
                });
        } else {
            return read(*this, arguments...);
        }
    }

    Handle handle_;
};

template <class Use, class Left, class... Right>
decltype(auto) useOperator(Left&& left, Right&&... right) {
    using Owner = std::conditional_t<StandsForObject<Left>, Left,
                                     std::tuple_element_t<0, std::tuple<Right..., Left>>>;
    using Class = typename Plain<Owner>::AssayClass;
    const auto use = [&] { return useAsGiven<Class, Use>(left, right...); };
    if constexpr (std::is_void_v<decltype(use())>) {
        use();
        return left;
    } else {
        return use();
    }
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and operators
#define ASSAY_BINARY_OPERATOR_(Name, sign)                                                     \
    template <class Left, class Right>                                                         \
    requires(StandsForObject<Left> || StandsForObject<Right>) &&                               \
        CanUseAsGiven<uses::Name, Left&, Right&> decltype(auto) operator sign(Left&& left,     \
                                                                              Right&& right) { \
        return useOperator<uses::Name>(left, right);                                           \
    }                                                                                          \
    static_assert(true)
ASSAY_FOR_BINARY_OPERATORS_(ASSAY_BINARY_OPERATOR_);

#define ASSAY_UNARY_OPERATOR_(Name, sign, ...)                                   \
    template <StandsForObject Operand>                                           \
    requires CanUseAsGiven<uses::Name, Operand&>                                 \
    decltype(auto) operator sign(Operand&& operand __VA_OPT__(, ) __VA_ARGS__) { \
        return useOperator<uses::Name>(operand);                                 \
    }                                                                            \
    static_assert(true)
ASSAY_UNARY_OPERATOR_(Negate, -);
ASSAY_UNARY_OPERATOR_(Not, !);
ASSAY_UNARY_OPERATOR_(Increment, ++);
ASSAY_UNARY_OPERATOR_(Decrement, --);
ASSAY_UNARY_OPERATOR_(IncrementAfter, ++, int);
ASSAY_UNARY_OPERATOR_(DecrementAfter, --, int);

// A member's use, and the functions that look like it. A braced list takes its parameter's type.
#define ASSAY_MEMBER_(member)                                                                     \
    struct AssayUse_##member {                                                                    \
        static constexpr const char* name = #member;                                              \
        static constexpr const char* spelling = "{0}." #member "({1...})";                        \
        template <class A, class... B>                                                            \
        static auto apply(A&& a, B&&... b) -> decltype(a.member(ASSAY_PASS_(b)...));              \
        template <class C>                                                                        \
        static auto pointer() -> decltype(&C::member);                                            \
        template <class C, class Pick>                                                            \
        static auto overload() -> decltype(Pick::of(&C::member));                                 \
    };                                                                                            \
    template <class Use = AssayUse_##member, class... B>                                          \
    auto assayCall_##member(B&&... b) const {                                                     \
        return ::assay::detail::useMember<Use>(::assay::detail::declarationOf<Use, AssayClass>(), \
                                               *this, ASSAY_PASS_(b)...);                         \
    }                                                                                             \
    template <class Use = AssayUse_##member>                                                      \
    auto member() const {                                                                         \
        return assayCall_##member<Use>();                                                         \
    }                                                                                             \
    template <class Use = AssayUse_##member,                                                      \
              class A = ::assay::detail::Braced<Use, AssayClass, 0>>                              \
    auto member(A&& a) const {                                                                    \
        return assayCall_##member<Use>(ASSAY_PASS_(a));                                           \
    }                                                                                             \
    template <class Use = AssayUse_##member,                                                      \
              class A = ::assay::detail::Braced<Use, AssayClass, 0>,                              \
              class B = ::assay::detail::Braced<Use, AssayClass, 1>, class... C>                  \
    auto member(A&& a, B&& b, C&&... c) const {                                                   \
        return assayCall_##member<Use>(ASSAY_PASS_(a), ASSAY_PASS_(b), ASSAY_PASS_(c)...);        \
    }
#define ASSAY_MEMBER_USE_(member) , AssayUse_##member

// Each level of rescanning lets the list be four times as long: 64 in all.
#define ASSAY_RESCAN_(...) \
    ASSAY_RESCAN_2_(ASSAY_RESCAN_2_(ASSAY_RESCAN_2_(ASSAY_RESCAN_2_(__VA_ARGS__))))
#define ASSAY_RESCAN_2_(...) \
    ASSAY_RESCAN_3_(ASSAY_RESCAN_3_(ASSAY_RESCAN_3_(ASSAY_RESCAN_3_(__VA_ARGS__))))
#define ASSAY_RESCAN_3_(...) \
    ASSAY_RESCAN_4_(ASSAY_RESCAN_4_(ASSAY_RESCAN_4_(ASSAY_RESCAN_4_(__VA_ARGS__))))
#define ASSAY_RESCAN_4_(...) __VA_ARGS__
#define ASSAY_NO_ARGUMENTS_ ()
#define ASSAY_EACH_LATER_() ASSAY_EACH_NOW_
#define ASSAY_EACH_NOW_(DO, first, ...) \
    DO(first) __VA_OPT__(ASSAY_EACH_LATER_ ASSAY_NO_ARGUMENTS_(DO, __VA_ARGS__))
#define ASSAY_EACH_(DO, ...) __VA_OPT__(ASSAY_RESCAN_(ASSAY_EACH_NOW_(DO, __VA_ARGS__)))

#define ASSAY_BIND_CLASS_(shortName, Class, ...)                                           \
    namespace student {                                                                    \
    struct shortName;                                                                      \
    }                                                                                      \
    template <>                                                                            \
    struct assay::detail::BoundClass<::Class> : std::true_type {                           \
        using Student = ::student::shortName;                                              \
        static constexpr const char* name = #shortName;                                    \
        static constexpr const char* typed = #Class;                                       \
    };                                                                                     \
    struct student::shortName : ::assay::detail::Object<::Class> {                         \
        using Object::Object;                                                              \
        ASSAY_EACH_(ASSAY_MEMBER_, __VA_ARGS__)                                            \
        using AssayMembers = std::tuple<void ASSAY_EACH_(ASSAY_MEMBER_USE_, __VA_ARGS__)>; \
    }
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace assay::detail
