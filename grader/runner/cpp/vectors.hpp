/// The members of the commonest vectors that are slowest to compile. vectors.cpp has them compiled
/// once, with a student's flags. They are declared as specialisations, because g++ would still
/// instantiate an `extern template` for inlining. An answer that needs them in a constant
/// expression fails to compile with this header, and is then compiled as it was written.

#include <vector>

#if __cplusplus >= 201103L && !defined(_GLIBCXX_DEBUG)
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are keywords and types
#define ASSAY_ANY_VECTOR_(prefix, T)                                                    \
    prefix std::vector<T>::vector(size_type, const allocator_type&);                    \
    prefix std::vector<T>::vector(size_type, const value_type&, const allocator_type&); \
    prefix std::vector<T>::vector(const vector&);                                       \
    prefix std::vector<T>::vector::~vector();                                           \
    prefix std::vector<T>& std::vector<T>::operator=(const vector&);
#define ASSAY_VECTOR_(prefix, T)                              \
    ASSAY_ANY_VECTOR_(prefix, T)                              \
    prefix void std::vector<T>::push_back(const value_type&); \
    prefix void std::vector<T>::push_back(value_type&&);
#define ASSAY_VECTORS_(prefix)                    \
    ASSAY_VECTOR_(prefix, int)                    \
    ASSAY_VECTOR_(prefix, long long)              \
    ASSAY_VECTOR_(prefix, char)                   \
    ASSAY_ANY_VECTOR_(prefix, bool)               \
    ASSAY_VECTOR_(prefix, std::vector<int>)       \
    ASSAY_VECTOR_(prefix, std::vector<long long>) \
    ASSAY_VECTOR_(prefix, std::vector<char>)      \
    ASSAY_VECTOR_(prefix, std::vector<bool>)
// NOLINTEND(bugprone-macro-parentheses)

#ifdef ASSAY_DEFINE_VECTORS
ASSAY_VECTORS_(template)
#else
ASSAY_VECTORS_(template <>)
#endif
#endif
